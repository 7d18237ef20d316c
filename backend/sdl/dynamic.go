//go:build !ail_sdl_linked

package sdl

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"

	"github.com/ebitengine/purego"

	"github.com/goail/goail/backend/internal/alsalog"
)

// This file loads SDL3 at run time, without cgo. linked.go defines the same functions for an SDL3 that the host links.

// markerSymbol is in SDL3 and not in SDL2.
const markerSymbol = "SDL_OpenAudioDeviceStream"

func load() (*library, error) { return loadNamed(libraryNames()) }

// loadNamed binds the SDL3 that the process already has or, failing that, the first of names that loads.
func loadNamed(names []string) (*library, error) {
	handle, err := find(names)
	if err != nil {
		return nil, fmt.Errorf("SDL3 is not installed, or not on the library path: %w", err)
	}
	return newLibrary(func(_ int, name string) (uintptr, error) {
		address, err := lookUp(handle, name)
		if err != nil {
			return 0, fmt.Errorf("the SDL3 that was found lacks %s: %w", name, err)
		}
		return address, nil
	})
}

func find(names []string) (uintptr, error) {
	runtime.LockOSThread() // The loader keeps a separate error message for each thread.
	defer runtime.UnlockOSThread()
	if _, err := lookUp(process(), markerSymbol); err == nil {
		return process(), nil
	}
	// The system's loader gives back a copy that is already loaded under the same name, whatever its path.
	var first error
	for _, name := range names {
		handle, err := openLibrary(name)
		if err == nil {
			return handle, nil
		}
		first = cmp.Or(first, err)
	}
	return 0, first
}

// bind sets the function variable that pointer points to, so that it calls the C function at address.
func bind(pointer any, address uintptr) { purego.RegisterFunc(pointer, address) }

// call calls the C function at address without allocating. The function ignores any arguments beyond its own.
func call(address uintptr, arguments *[maxArguments]uintptr) uintptr {
	result, _, _ := purego.SyscallN(address, arguments[:]...)
	return result
}

// callbacks returns C pointers to onDemand and onDestroy. They are made once, since they can never be freed.
// Windows needs every callback to have a result.
var callbacks = sync.OnceValues(func() (demand, destroy uintptr) {
	demand = purego.NewCallback(func(_ purego.CDecl, id, handle uintptr, size, _ int32) uintptr {
		onDemand(id, handle, size)
		return 0
	})
	destroy = purego.NewCallback(func(_ purego.CDecl, id, _ uintptr) uintptr {
		onDestroy(id)
		return 0
	})
	return demand, destroy
})

// quietALSA keeps ALSA from printing its complaints about missing devices, until restore is called.
func quietALSA() (restore func()) { return alsalog.Mute() }
