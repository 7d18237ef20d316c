//go:build !ail_sdl_linked && !ail_pulse && !ail_null

package main

import _ "embed"

// apacheNotices is for oto and purego, which the engine's build does not have.
//
//go:embed notices/apache.txt
var apacheNotices string

func init() { notices += apacheNotices }
