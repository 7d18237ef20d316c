//go:build !ail_null && ail_sdl

package backend

import "github.com/goail/goail/backend/sdl"

var built = []Driver{sdl.Driver{}}
