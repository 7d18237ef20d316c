package sdl

import (
	"cmp"
	"errors"
	"reflect"
	"structs"
	"sync"
	"unsafe"
)

// These values are from SDL3's headers.
const (
	initAudio       = 0x10
	defaultPlayback = 0xFFFFFFFF
	formatFloat32LE = 0x8120

	version3_2_14 = 3_002_014
	version3_4_0  = 3_004_000

	hintSampleFrames = "SDL_AUDIO_DEVICE_SAMPLE_FRAMES"
	hintNoSignals    = "SDL_NO_SIGNAL_HANDLERS"
)

// audioSpec is an SDL_AudioSpec.
type audioSpec struct {
	_                      structs.HostLayout
	format, channels, rate int32
}

// library is the part of SDL3 that the driver calls. The function load fills it in one of two ways: dynamic.go loads
// SDL3 at run time, and linked.go uses the SDL3 that the host program links.
//
// To add a function, add a field here and its name at the same place in glue/functions.c. It may take up to maxArguments
// arguments. These and its result are integers, booleans, pointers or strings, but not floating-point numbers.
type library struct {
	version       func() int32            `sdl:"SDL_GetVersion"`
	initSubSystem func(flags uint32) bool `sdl:"SDL_InitSubSystem"`
	quitSubSystem func(flags uint32)      `sdl:"SDL_QuitSubSystem"`
	getError      func() string           `sdl:"SDL_GetError"`
	clearError    func() bool             `sdl:"SDL_ClearError"`
	free          func(memory *uint32)    `sdl:"SDL_free"`

	getHint   func(name string) string      `sdl:"SDL_GetHint"`
	setHint   func(name, value string) bool `sdl:"SDL_SetHint"`
	resetHint func(name string) bool        `sdl:"SDL_ResetHint"`

	currentDriver   func() string                                            `sdl:"SDL_GetCurrentAudioDriver"`
	playbackDevices func(count *int32) *uint32                               `sdl:"SDL_GetAudioPlaybackDevices"`
	deviceName      func(device uint32) string                               `sdl:"SDL_GetAudioDeviceName"`
	deviceFormat    func(device uint32, spec *audioSpec, frames *int32) bool `sdl:"SDL_GetAudioDeviceFormat"`
	openDevice      func(device uint32, spec *audioSpec) uint32              `sdl:"SDL_OpenAudioDevice"`
	closeDevice     func(device uint32)                                      `sdl:"SDL_CloseAudioDevice"`
	pauseDevice     func(device uint32) bool                                 `sdl:"SDL_PauseAudioDevice"`
	resumeDevice    func(device uint32) bool                                 `sdl:"SDL_ResumeAudioDevice"`

	openStream       func(device uint32, spec *audioSpec, callback, userData uintptr) uintptr    `sdl:"SDL_OpenAudioDeviceStream"`
	destroyStream    func(stream uintptr)                                                        `sdl:"SDL_DestroyAudioStream"`
	streamDevice     func(stream uintptr) uint32                                                 `sdl:"SDL_GetAudioStreamDevice"`
	streamProperties func(stream uintptr) uint32                                                 `sdl:"SDL_GetAudioStreamProperties"`
	setProperty      func(properties uint32, name string, value, cleanup, userData uintptr) bool `sdl:"SDL_SetPointerPropertyWithCleanup"`

	// putStreamData is called by address, because a bound function allocates at each call.
	putStreamData uintptr `sdl:"SDL_PutAudioStreamData"`
}

// maxArguments is the largest number of arguments that a function of the library may take.
const maxArguments = 6

// newLibrary binds each field to the address that addressOf gives for the field's index and its name in SDL.
func newLibrary(addressOf func(index int, name string) (uintptr, error)) (*library, error) {
	l := new(library)
	for field := range reflect.TypeFor[library]().Fields() {
		address, err := addressOf(field.Index[0], field.Tag.Get("sdl"))
		if err != nil {
			return nil, err
		}
		// The fields are not exported, so reflect can set them only through a pointer of our own making.
		pointer := reflect.NewAt(field.Type, unsafe.Add(unsafe.Pointer(l), field.Offset)).Interface()
		if raw, ok := pointer.(*uintptr); ok {
			*raw = address
		} else {
			bind(pointer, address)
		}
	}
	return l, nil
}

// lastError returns the error of the last call on this thread.
func (l *library) lastError() error {
	return errors.New(cmp.Or(l.getError(), "no audio device"))
}

// setHintIfUnset sets a hint until restore is called, unless the host or the environment has set it.
func (l *library) setHintIfUnset(hint, value string) (restore func()) {
	if l.getHint(hint) != "" {
		return func() {}
	}
	l.setHint(hint, value)
	return sync.OnceFunc(func() { l.resetHint(hint) })
}
