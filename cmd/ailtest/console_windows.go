package main

import "golang.org/x/sys/windows"

// enableEscapes makes the Windows console obey the escape codes that line editing uses.
func enableEscapes(fd int) (restore func()) {
	var mode uint32
	if windows.GetConsoleMode(windows.Handle(fd), &mode) != nil {
		return func() {}
	}
	_ = windows.SetConsoleMode(windows.Handle(fd), mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(windows.Handle(fd), mode) }
}
