//go:build !ail_sdl_linked

package sdl

import (
	"fmt"

	"golang.org/x/sys/windows"
)

func libraryNames() []string { return []string{"SDL3.dll"} }

// process returns the handle for the symbols that the executable exports.
func process() uintptr {
	var executable windows.Handle
	_ = windows.GetModuleHandleEx(0, nil, &executable) // This cannot fail when no name is given.
	return uintptr(executable)
}

func openLibrary(name string) (uintptr, error) {
	handle, err := windows.LoadLibrary(name)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return uintptr(handle), nil
}

func lookUp(handle uintptr, symbol string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(handle), symbol)
}
