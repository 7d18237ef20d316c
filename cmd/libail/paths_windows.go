//go:build cgo

package main

import "golang.org/x/sys/windows"

// decodePath converts a path from the process's ANSI code page, in which fopen takes it too, to UTF-8.
// For a host whose manifest sets activeCodePage to UTF-8, that code page is UTF-8.
func decodePath(path string) string {
	const ansiCodePage = 0
	ansi := append([]byte(path), 0)
	wide := make([]uint16, len(ansi))
	// This cannot fail: no byte becomes more than one UTF-16 unit, and invalid bytes are replaced.
	_, _ = windows.MultiByteToWideChar(ansiCodePage, 0, &ansi[0], int32(len(ansi)), &wide[0], int32(len(wide)))
	return windows.UTF16ToString(wide)
}
