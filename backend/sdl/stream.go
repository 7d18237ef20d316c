package sdl

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/goail/goail/backend/driver"
)

const (
	// moveTime is how long SDL is given to move a stream from a device that has gone to the new default device.
	moveTime = 50 * time.Millisecond

	// exitGrace is how long a stream does not report SDL_Quit, which is no fault in a program that is about to exit.
	exitGrace = time.Second
)

var (
	errDisconnected = errors.New("it was disconnected")
	errNoBuffer     = errors.New("SDL opened it with a buffer of no frames")
)

// stream is an SDL_AudioStream and its logical device. It is a driver.Suspender.
type stream struct {
	sdl    *library
	id     uintptr   // SDL passes this number to the callbacks.
	handle uintptr   // This points to the SDL_AudioStream. It is 0 once the host has shut SDL down.
	quitAt time.Time // This is when the host shut SDL down.
	device uint32    // This is the stream's own logical device, which SDL moves between physical ones.
	info   atomic.Pointer[driver.Info]
	pull   func(stereo []float32)

	holdsAudio  bool // The stream has a reference to the audio subsystem.
	restoreHint func()

	// Only onDemand uses these fields.
	chunk   [chunkFrames * driver.Channels]float32
	putArgs [maxArguments]uintptr
}

// startAudio loads SDL and takes a reference to its audio subsystem. The caller holds the lock of shared.
func startAudio() (sdl *library, err error) {
	if shared.sdl == nil {
		if shared.sdl, err = load(); err != nil {
			return nil, err
		}
	}
	sdl = shared.sdl
	defer quietALSA()()
	// Audio also starts the event subsystem, which would turn Ctrl-C into an event that nobody reads.
	defer sdl.setHintIfUnset(hintNoSignals, "1")()
	sdl.clearError()
	if !sdl.initSubSystem(initAudio) {
		return nil, sdl.lastError()
	}
	return sdl, nil
}

// open starts SDL's audio subsystem and the stream. The caller holds the lock of shared.
func (s *stream) open(device string, latency time.Duration) (err error) {
	if s.sdl, err = startAudio(); err != nil {
		return err
	}
	defer quietALSA()()
	shared.lastID++
	s.id, s.holdsAudio = shared.lastID, true

	s.restoreHint = s.sdl.setHintIfUnset(hintSampleFrames, strconv.Itoa(bufferFrames(s.sdl.currentDriver(), latency)))

	spec := audioSpec{format: formatFloat32LE, channels: driver.Channels, rate: driver.Rate}
	target, err := s.sdl.target(device, &spec)
	if err != nil {
		return err
	}
	// SDL reads the hint again whenever it moves a stream that follows the default device, so for such a stream it stays
	// set until Close. Otherwise it goes, because new devices would report the same size as ours, and mislead inspect.
	if target != defaultPlayback {
		defer s.restoreHint()
	}
	demand, destroy := callbacks()
	s.handle = s.sdl.openStream(target, &spec, demand, s.id)
	if s.handle == 0 {
		return s.sdl.lastError()
	}
	// SDL calls the cleanup function of a property when it frees the stream. That is how we learn of SDL_Quit.
	if !s.sdl.setProperty(s.sdl.streamProperties(s.handle), "goail.stream", s.id, destroy, s.id) {
		return s.sdl.lastError()
	}
	streams.Store(s.id, s) // This must come after setProperty, which calls onDestroy if it fails.

	s.device = s.sdl.streamDevice(s.handle)
	if !s.refresh() { // SDL pretends to open a default device that has gone.
		return errDisconnected
	}
	// The latency is 0 only if the size of SDL's buffer is 0. SDL's audio thread then spins, and never asks for sound.
	if s.Info().Latency == 0 {
		return errNoBuffer
	}
	if !s.sdl.resumeDevice(s.device) {
		return s.sdl.lastError()
	}
	return nil
}

// refresh updates the description of the stream, and reports whether its device works.
func (s *stream) refresh() bool {
	device, works := s.sdl.inspect(s.device)
	if works {
		buffer := time.Duration(device.frames) * time.Second / time.Duration(device.spec.rate)
		latency, margin := bufferTimes(s.sdl.currentDriver(), buffer)
		s.info.Store(&driver.Info{Driver: Driver{}.Name(), Device: device.name, Latency: latency, Margin: margin})
	}
	return works
}

func (s *stream) Info() driver.Info { return *s.info.Load() }

// Err asks about the device. SDL goes on pulling for one that has gone, and tells only the host's event queue.
func (s *stream) Err() error {
	err := withSDL(s.check)
	if errors.Is(err, errDisconnected) {
		time.Sleep(moveTime)
		err = withSDL(s.check)
	}
	return err
}

// check returns an error if the device has gone, or the host has shut SDL down. The caller holds the lock of shared.
func (s *stream) check() error {
	switch {
	case s.handle == 0 && time.Since(s.quitAt) >= exitGrace:
		return fmt.Errorf("the program shut SDL down; %w", driver.ErrFinal)
	case s.handle != 0 && !s.refresh():
		return errDisconnected
	}
	return nil
}

// Suspend pauses only our logical device. SDL goes on playing silence, but no longer asks this stream for sound.
func (s *stream) Suspend() {
	_ = s.control(s.sdl.pauseDevice) // If SDL is stuck, Err reports that.
}

func (s *stream) Resume() error { return cmp.Or(s.control(s.sdl.resumeDevice), s.Err()) }

// control calls an SDL function on the stream's device, unless the host has shut SDL down.
func (s *stream) control(function func(device uint32) bool) error {
	return withSDL(func() error {
		if s.handle != 0 {
			function(s.device)
		}
		return nil
	})
}

// Close gives no error if SDL is stuck, because the stream is still released if SDL recovers.
func (s *stream) Close() error {
	_ = withSDL(func() error {
		streams.Delete(s.id)
		if !s.holdsAudio {
			return nil
		}
		s.restoreHint()
		// The reference goes first. If it is the last one, SDL frees the stream too, and it wakes its audio thread before
		// that. That thread can miss the death of a PulseAudio server, and destroyStream would then wait for it for ever.
		s.sdl.quitSubSystem(initAudio)
		if s.sdl.currentDriver() != "" {
			s.sdl.destroyStream(s.handle)
		}
		return nil
	})
	return nil
}
