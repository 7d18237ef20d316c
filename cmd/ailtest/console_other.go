//go:build !windows

package main

func enableEscapes(int) (restore func()) { return func() {} }
