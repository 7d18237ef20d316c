//go:build !android

package alsa

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// library is the little of libasound that is needed here.
type library struct {
	open       func(pcm *uintptr, name string, stream, mode int32) int32
	close      func(pcm uintptr) int32
	setHandler func(handler uintptr) int32
	handler    *uintptr // the library's variable that holds the present error handler
	ignore     uintptr  // a handler that prints nothing

	mu       sync.Mutex // guards the rest
	hushed   int
	previous uintptr
}

// loadALSA returns nil where ALSA is not installed.
var loadALSA = sync.OnceValue(func() *library {
	lib, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY)
	if err != nil {
		return nil
	}
	handler, err := purego.Dlsym(lib, "snd_lib_error")
	if err != nil {
		return nil
	}
	a := &library{handler: *(**uintptr)(unsafe.Pointer(&handler)), ignore: purego.NewCallback(func() {})}
	purego.RegisterLibFunc(&a.open, lib, "snd_pcm_open")
	purego.RegisterLibFunc(&a.close, lib, "snd_pcm_close")
	purego.RegisterLibFunc(&a.setHandler, lib, "snd_lib_error_set_handler")
	return a
})

// Hush keeps ALSA from printing its dozens of lines about missing devices, until restore is called.
func Hush() (restore func()) {
	a := loadALSA()
	if a == nil {
		return func() {}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.hushed++; a.hushed == 1 {
		a.previous = *a.handler
		a.setHandler(a.ignore)
	}
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.hushed--; a.hushed == 0 {
			a.setHandler(a.previous)
		}
	}
}

// Check returns nil if the default device or any card opens for playback.
func Check() error {
	const playback, nonBlocking, cards = 0, 1, 8
	a := loadALSA()
	if a == nil {
		return errors.New("no ALSA library")
	}
	defer Hush()()
	names := []string{"default"}
	for card := range cards {
		names = append(names, fmt.Sprintf("plughw:%d", card), fmt.Sprintf("hdmi:%d", card))
	}
	for _, name := range names {
		var pcm uintptr
		if a.open(&pcm, name, playback, nonBlocking) == 0 {
			a.close(pcm)
			return nil
		}
	}
	return errors.New("no ALSA device")
}
