//go:build !ail_null && !ail_sdl && ail_oto

package backend

import "github.com/goail/goail/backend/oto"

var built = []Driver{oto.Driver{}}
