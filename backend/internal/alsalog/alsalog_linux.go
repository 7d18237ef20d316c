//go:build !android

package alsalog

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

var (
	// mu is held while ALSA is muted, so that each caller restores the program's own handler.
	mu sync.Mutex

	// silentHandler is made once, because a callback can never be freed.
	silentHandler = sync.OnceValue(func() uintptr { return purego.NewCallback(func() {}) })
)

// Mute replaces ALSA's error handler until restore is called.
func Mute() (restore func()) {
	library, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY)
	if err != nil {
		return func() {}
	}
	address, err := purego.Dlsym(library, "snd_lib_error") // This variable holds the handler.
	if err != nil {
		return func() {}
	}
	mu.Lock()
	handler := *(**uintptr)(unsafe.Pointer(&address))
	saved := *handler
	*handler = silentHandler()
	return func() {
		*handler = saved
		mu.Unlock()
	}
}
