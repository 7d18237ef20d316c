//go:build !ail_null

package main

import (
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/sdl"
)

// moreDrivers are the choices for --backend besides the default and null. SDL is offered because
// the engine's build plays through it.
var moreDrivers = []backend.Driver{sdl.Driver{}}
