//go:build ail_null

package main

import "github.com/goail/goail/backend"

// moreDrivers is empty, so that this build loads no library.
var moreDrivers []backend.Driver
