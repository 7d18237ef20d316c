//go:build cgo && !windows

package main

// decodePath changes nothing, because these systems take a path as plain bytes.
func decodePath(path string) string { return path }
