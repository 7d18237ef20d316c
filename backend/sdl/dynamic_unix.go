//go:build unix && !ail_sdl_linked

package sdl

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func libraryNames() []string {
	if runtime.GOOS == "darwin" {
		return []string{
			"libSDL3.0.dylib",
			"@executable_path/../Frameworks/SDL3.framework/SDL3",
			"/Library/Frameworks/SDL3.framework/SDL3",
			"/opt/homebrew/lib/libSDL3.0.dylib",
			"/usr/local/lib/libSDL3.0.dylib",
		}
	}
	return []string{"libSDL3.so.0"}
}

// process returns the handle for the symbols that the process has already.
func process() uintptr { return purego.RTLD_DEFAULT }

// openLibrary does not make the symbols global, because they would clash with those of a host that uses SDL2.
func openLibrary(name string) (uintptr, error) {
	return purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func lookUp(handle uintptr, symbol string) (uintptr, error) { return purego.Dlsym(handle, symbol) }
