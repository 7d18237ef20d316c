package main

import "golang.org/x/sys/windows"

// enableEscapes has the console obey the codes that line editing is made of.
func enableEscapes(fd int) (restore func()) {
	var mode uint32
	if windows.GetConsoleMode(windows.Handle(fd), &mode) != nil {
		return func() {}
	}
	_ = windows.SetConsoleMode(windows.Handle(fd), mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(windows.Handle(fd), mode) }
}
