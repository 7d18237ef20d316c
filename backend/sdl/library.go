package sdl

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"structs"
	"unsafe"

	"github.com/ebitengine/purego"
)

// From SDL3's headers.
const (
	initAudio       = 0x10
	defaultPlayback = 0xFFFFFFFF
	formatFloat32LE = 0x8120

	hintDriver       = "SDL_AUDIO_DRIVER"
	hintSampleFrames = "SDL_AUDIO_DEVICE_SAMPLE_FRAMES"
	hintNoSignals    = "SDL_NO_SIGNAL_HANDLERS"

	// markerSymbol is in SDL3 and not in SDL2.
	markerSymbol = "SDL_OpenAudioDeviceStream"
)

type audioSpec struct {
	_                      structs.HostLayout
	format, channels, rate int32
}

// library is the part of SDL3 that the driver calls.
type library struct {
	initSubSystem func(flags uint32) bool
	quitSubSystem func(flags uint32)
	getError      func() string
	clearError    func() bool
	free          func(memory *uint32)

	getHint   func(name string) string
	setHint   func(name, value string) bool
	resetHint func(name string) bool

	currentDriver   func() string
	playbackDevices func(count *int32) *uint32
	deviceName      func(device uint32) string
	deviceFormat    func(device uint32, spec *audioSpec, frames *int32) bool
	pauseDevice     func(device uint32) bool
	resumeDevice    func(device uint32) bool

	openStream       func(device uint32, spec *audioSpec, callback, userData uintptr) uintptr
	destroyStream    func(stream uintptr)
	streamDevice     func(stream uintptr) uint32
	streamProperties func(stream uintptr) uint32
	setProperty      func(properties uint32, name string, value, cleanup, userData uintptr) bool

	// putStreamData is called by address, because a bound function allocates at each call.
	putStreamData uintptr
}

// load binds the SDL3 that the process already has or, failing that, the first of names that loads.
func load(names []string) (*library, error) {
	handle, err := find(names)
	if err != nil {
		return nil, fmt.Errorf("SDL3 is not installed, or not on the library path: %w", err)
	}
	l := new(library)
	for name, function := range map[string]any{
		"SDL_InitSubSystem":                 &l.initSubSystem,
		"SDL_QuitSubSystem":                 &l.quitSubSystem,
		"SDL_GetError":                      &l.getError,
		"SDL_ClearError":                    &l.clearError,
		"SDL_free":                          &l.free,
		"SDL_GetHint":                       &l.getHint,
		"SDL_SetHint":                       &l.setHint,
		"SDL_ResetHint":                     &l.resetHint,
		"SDL_GetCurrentAudioDriver":         &l.currentDriver,
		"SDL_GetAudioPlaybackDevices":       &l.playbackDevices,
		"SDL_GetAudioDeviceName":            &l.deviceName,
		"SDL_GetAudioDeviceFormat":          &l.deviceFormat,
		"SDL_PauseAudioDevice":              &l.pauseDevice,
		"SDL_ResumeAudioDevice":             &l.resumeDevice,
		"SDL_OpenAudioDeviceStream":         &l.openStream,
		"SDL_DestroyAudioStream":            &l.destroyStream,
		"SDL_GetAudioStreamDevice":          &l.streamDevice,
		"SDL_GetAudioStreamProperties":      &l.streamProperties,
		"SDL_SetPointerPropertyWithCleanup": &l.setProperty,
		"SDL_PutAudioStreamData":            &l.putStreamData,
	} {
		address, err := lookUp(handle, name)
		if err != nil {
			return nil, fmt.Errorf("the SDL3 that was found lacks %s: %w", name, err)
		}
		if raw, ok := function.(*uintptr); ok {
			*raw = address
		} else {
			purego.RegisterFunc(function, address)
		}
	}
	return l, nil
}

func find(names []string) (uintptr, error) {
	runtime.LockOSThread() // the loader keeps its errors by thread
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

// lastError returns the error of the last call on this thread.
func (l *library) lastError() error {
	return errors.New(cmp.Or(l.getError(), "no audio device"))
}

// suggest sets a hint until restore is called, unless the host or the environment has set it.
func (l *library) suggest(hint, value string) (restore func()) {
	if l.getHint(hint) != "" {
		return func() {}
	}
	l.setHint(hint, value)
	return func() { l.resetHint(hint) }
}

// connected reports whether the device is among those that SDL knows to work.
func (l *library) connected(device uint32) bool {
	var count int32
	devices := l.playbackDevices(&count)
	defer l.free(devices)
	// A stream's device is a logical one, and its name is all that ties it to the physical one.
	name := l.deviceName(device)
	for _, physical := range unsafe.Slice(devices, count) {
		if l.deviceName(physical) == name {
			return true
		}
	}
	return false
}
