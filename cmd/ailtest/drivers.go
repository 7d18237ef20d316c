//go:build !ail_null

package main

import (
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/sdl"
)

// moreDrivers are offered beside the default and null. SDL is what the engine's build plays through.
var moreDrivers = []backend.Driver{sdl.Driver{}}
