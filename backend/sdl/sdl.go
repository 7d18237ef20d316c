// Package sdl is the driver for SDL3, which it loads at run time: building it needs neither SDL nor a C compiler.
// With the build tag ail_sdl_linked it uses cgo instead, and plays through the SDL3 that the host program links.
//
// In a host that uses SDL3 itself, the driver shares the host's copy and takes one reference to its audio subsystem.
// It installs no signal handler and reads no event. The host may call SDL_Quit at any time; open streams are then lost
// for good.
package sdl

import (
	"errors"
	"time"

	"github.com/goail/goail/backend/driver"
)

// maxOpenAttempts is how many times OpenDevice tries to get a device whose buffer size is not 0. On PipeWire's
// PulseAudio server, SDL 3.2.16 gives a size of 0 in about one attempt in ten, at random.
const maxOpenAttempts = 8

// Driver is the SDL3 driver.
type Driver struct{}

// Name returns "sdl".
func (Driver) Name() string { return "sdl" }

// Open starts a stream on SDL's default playback device, and follows that when it changes.
func (d Driver) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	return d.OpenDevice("", latency, pull)
}

// Devices returns the names of SDL's playback devices.
func (Driver) Devices() ([]string, error) {
	if stuckCalls.Load() > 0 {
		return nil, errStuck
	}
	var names []string
	err := withSDL(func() error {
		sdl, err := startAudio()
		if err != nil {
			return err
		}
		defer sdl.quitSubSystem(initAudio)
		for _, id := range sdl.devices() {
			names = append(names, sdl.deviceName(id))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return names, nil
}

// OpenDevice starts a stream on the first playback device with that name.
func (Driver) OpenDevice(device string, latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	if stuckCalls.Load() > 0 { // Each attempt would leave a goroutine waiting.
		return nil, errStuck
	}
	for attempt := 1; ; attempt++ {
		s := &stream{pull: pull}
		err := withSDL(func() error { return s.open(device, latency) })
		if err == nil {
			return s, nil
		}
		_ = s.Close() // If SDL is stuck and recovers, this releases what has been opened by then.
		if !errors.Is(err, errNoBuffer) || attempt == maxOpenAttempts {
			return nil, err
		}
	}
}
