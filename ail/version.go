package ail

import (
	"runtime/debug"
)

// Version returns the version of goail that the program was built with, as the Go toolchain recorded it.
// A build in a Git clone has a tag, or else a date and a commit. Where nothing was recorded it is "(devel)".
func Version() string {
	const module = "github.com/goail/goail"
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(build.Deps, &build.Main) {
			if m.Path == module && m.Replace == nil && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}
