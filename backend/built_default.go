//go:build !ail_null && !ail_sdl && !ail_oto && !ail_pulse && !ail_sdl_linked

package backend

import (
	"github.com/goail/goail/backend/oto"
	"github.com/goail/goail/backend/pulse"
)

var built = []Driver{pulse.Driver{}, oto.Driver{}}
