//go:build !ail_null && !ail_sdl && !ail_oto && ail_pulse

package backend

import "github.com/goail/goail/backend/pulse"

var built = []Driver{pulse.Driver{}}
