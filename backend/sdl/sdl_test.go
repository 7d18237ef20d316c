//go:build !ail_sdl_linked

package sdl

import (
	"errors"
	"testing"
)

// fakeSDL has one device, whose buffer has no frames the first few times that it is opened.
type fakeSDL struct {
	badOpens      int // This many opens give a buffer size of 0.
	opens, closes int
}

func (f *fakeSDL) install(t *testing.T) {
	const device = 1
	shared.sdl = &library{
		version:          func() int32 { return version3_4_0 },
		initSubSystem:    func(uint32) bool { return true },
		quitSubSystem:    func(uint32) {},
		clearError:       func() bool { return true },
		free:             func(*uint32) {},
		getHint:          func(string) string { return "set" },
		currentDriver:    func() string { return "pulseaudio" },
		playbackDevices:  func(count *int32) *uint32 { *count = 1; return new(uint32(device)) },
		deviceName:       func(uint32) string { return "sink" },
		openDevice:       func(uint32, *audioSpec) uint32 { return device },
		closeDevice:      func(uint32) {},
		resumeDevice:     func(uint32) bool { return true },
		openStream:       func(uint32, *audioSpec, uintptr, uintptr) uintptr { f.opens++; return 1 },
		destroyStream:    func(uintptr) { f.closes++ },
		streamDevice:     func(uintptr) uint32 { return device },
		streamProperties: func(uintptr) uint32 { return 1 },
		setProperty:      func(uint32, string, uintptr, uintptr, uintptr) bool { return true },
		deviceFormat: func(_ uint32, spec *audioSpec, frames *int32) bool {
			spec.rate, *frames = 48000, 960
			if f.opens <= f.badOpens {
				*frames = 0
			}
			return true
		},
	}
	t.Cleanup(func() { shared.sdl = nil })
}

func TestADeviceWithABufferSizeOfZeroIsOpenedAgain(t *testing.T) {
	for _, c := range []struct {
		badOpens, wantOpens int
		wantErr             error
	}{{0, 1, nil}, {2, 3, nil}, {100, maxOpenAttempts, errNoBuffer}} {
		sdl := &fakeSDL{badOpens: c.badOpens}
		sdl.install(t)
		stream, err := Driver{}.Open(0, func([]float32) {})
		if err == nil {
			err = stream.Close()
		}
		if !errors.Is(err, c.wantErr) || sdl.opens != c.wantOpens || sdl.closes != sdl.opens {
			t.Errorf("got %+v and the error %v; want %d opens and %v", *sdl, err, c.wantOpens, c.wantErr)
		}
	}
}
