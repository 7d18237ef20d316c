//go:build (ail_sdl || ail_sdl_linked) && !ail_null

package backend

import "github.com/goail/goail/backend/sdl"

type defaultDriver = sdl.Driver
