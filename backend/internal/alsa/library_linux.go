//go:build !android

package alsa

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// library holds the functions of libasound that this package calls.
type library struct {
	open       func(pcm *uintptr, name string, direction, mode int32) int32
	setParams  func(pcm uintptr, format, access int32, channels, rate uint32, resample int32, microseconds uint32) int32
	getParams  func(pcm uintptr, bufferFrames, periodFrames *uint) int32
	wait       func(pcm uintptr, milliseconds int32) int32
	available  func(pcm uintptr) int
	write      func(pcm uintptr, samples *float32, frames uint) int
	recover    func(pcm uintptr, code, silent int32) int32
	close      func(pcm uintptr) int32
	errorText  func(code int32) string
	setHandler func(handler uintptr) int32

	handler      *uintptr // This is the library's variable that holds its current error handler.
	quietHandler uintptr  // This error handler prints nothing.

	mu           sync.Mutex // mu guards the fields below it.
	suppressions int        // This many calls of SuppressErrors have not been undone.
	savedHandler uintptr
}

// load returns nil if ALSA is not installed.
var load = sync.OnceValue(func() *library {
	handle, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY)
	if err != nil {
		return nil
	}
	lib := &library{handler: new(uintptr), quietHandler: purego.NewCallback(func() {})}
	if address, err := purego.Dlsym(handle, "snd_lib_error"); err == nil {
		lib.handler = *(**uintptr)(unsafe.Pointer(&address))
	}
	for name, function := range map[string]any{
		"snd_pcm_open": &lib.open, "snd_pcm_set_params": &lib.setParams, "snd_pcm_get_params": &lib.getParams,
		"snd_pcm_wait": &lib.wait, "snd_pcm_avail_update": &lib.available, "snd_pcm_writei": &lib.write,
		"snd_pcm_recover": &lib.recover, "snd_pcm_close": &lib.close, "snd_strerror": &lib.errorText,
		"snd_lib_error_set_handler": &lib.setHandler,
	} {
		purego.RegisterLibFunc(function, handle, name)
	}
	return lib
})

// check turns a negative result of the library into an error.
func (lib *library) check(result int32) error {
	if result < 0 {
		return fmt.Errorf("ALSA: %s", lib.errorText(result))
	}
	return nil
}

// SuppressErrors keeps ALSA from printing its dozens of lines about missing devices, until restore is called.
func SuppressErrors() (restore func()) {
	lib := load()
	if lib == nil {
		return func() {}
	}
	lib.mu.Lock()
	defer lib.mu.Unlock()
	if lib.suppressions == 0 {
		lib.savedHandler = *lib.handler
		lib.setHandler(lib.quietHandler)
	}
	lib.suppressions++
	return func() {
		lib.mu.Lock()
		defer lib.mu.Unlock()
		lib.suppressions--
		if lib.suppressions == 0 {
			lib.setHandler(lib.savedHandler)
		}
	}
}
