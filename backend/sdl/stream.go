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
	// minPulseLatency leaves a margin of 4 ms. That is one tick of many Linux schedulers, and a thread that wakes may
	// have to wait that long to run.
	minPulseLatency = 6 * time.Millisecond

	// moveTime is how long SDL is given to move a stream from a device that has gone to the new default device.
	moveTime = 50 * time.Millisecond

	// exitGrace is how long a stream does not report SDL_Quit, which is no fault in a program that is about to exit.
	exitGrace = time.Second
)

var errDisconnected = errors.New("it was disconnected")

// stream is an SDL_AudioStream and its logical device. It is a driver.Suspender.
type stream struct {
	sdl    *library
	id     uintptr   // SDL passes this number to the callbacks.
	handle uintptr   // This points to the SDL_AudioStream. It is 0 once the host has shut SDL down.
	quitAt time.Time // This is when the host shut SDL down.
	device uint32    // This is the stream's own logical device, which SDL moves between physical ones.
	info   atomic.Pointer[driver.Info]
	pull   func(stereo []float32)

	// Only onDemand uses these fields.
	chunk   chunk
	putArgs [maxArguments]uintptr
}

// openStream starts SDL's audio subsystem and a stream. The caller holds the lock of shared and is locked to its thread.
func openStream(sdl *library, latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	defer quietALSA()()
	defer shortenTimeSlice()()
	shared.lastID++
	shared.streamCount++
	s := &stream{sdl: sdl, id: shared.lastID, pull: pull}
	if err := startAudio(sdl); err != nil {
		s.forget()
		return nil, err
	}
	if err := s.start(latency); err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

// startAudio takes a reference to SDL's audio subsystem.
func startAudio(sdl *library) error {
	// Audio also starts the event subsystem, which would turn Ctrl-C into an event that nobody reads.
	defer sdl.setHintIfUnset(hintNoSignals, "1")()

	// Starting audio starts a thread that watches PulseAudio's devices. It takes the audio thread's lock for every block
	// of sound, yet gives itself the lowest priority, which causes gaps when all cores are busy. With this hint it
	// asks for the lowest real-time priority instead, and stays as it is if the system refuses.
	if mayUse(sdl, "pulse") {
		defer sdl.setHintIfUnset(hintThreadPolicy, "rr")()
	}

	sdl.clearError()
	if !sdl.initSubSystem(initAudio) {
		return sdl.lastError()
	}
	return nil
}

func (s *stream) start(latency time.Duration) error {
	if s.sdl.currentDriver() == "pulseaudio" {
		latency = max(latency, minPulseLatency) * 4 / 3 // The server grants three quarters of what SDL asks for.
	}
	defer s.sdl.setHintIfUnset(hintSampleFrames, strconv.Itoa(driver.Frames(latency)))()

	spec := audioSpec{format: formatFloat32LE, channels: driver.Channels, rate: driver.Rate}
	target := uint32(defaultPlayback)

	// SDL 3.2 often deadlocks as it moves a stream away from a PulseAudio sink that has gone. It moves only streams on
	// the default device, so ours names the physical device instead. The server itself moves it to a new default sink.
	if s.sdl.currentDriver() == "pulseaudio" && s.sdl.version() < version3_4_0 {
		logical := s.sdl.openDevice(defaultPlayback, &spec)
		if logical == 0 {
			return s.sdl.lastError()
		}
		defer s.sdl.closeDevice(logical)
		physical, _ := s.sdl.inspect(logical)
		target = cmp.Or(physical.id, target)
	}

	demand, err := demandCallback(s.sdl)
	if err != nil {
		return err
	}
	s.handle = s.sdl.openStream(target, &spec, demand, s.id)
	if s.handle == 0 {
		return s.sdl.lastError()
	}
	// SDL calls the cleanup function of a property when it frees the stream. That is how we learn of SDL_Quit.
	_, destroy := callbacks()
	if !s.sdl.setProperty(s.sdl.streamProperties(s.handle), "goail.stream", s.id, destroy, s.id) {
		return s.sdl.lastError()
	}
	s.register() // This must come after setProperty, which calls onDestroy if it fails.

	s.device = s.sdl.streamDevice(s.handle)
	if !s.refresh() { // SDL pretends to open a default device that has gone.
		return errDisconnected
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
		name := fmt.Sprintf("%s (%s)", device.name, s.sdl.currentDriver())
		s.info.Store(&driver.Info{Device: name, Latency: buffer, Margin: buffer * 2 / 3})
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

func (s *stream) Resume() error {
	if err := s.control(s.sdl.resumeDevice); err != nil {
		return err
	}
	return s.Err()
}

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
		if s.handle == 0 { // SDL_Quit has freed the stream and dropped our reference.
			s.forget()
		} else {
			s.release()
		}
		return nil
	})
	return nil
}

// release frees the stream and drops its reference to the audio subsystem.
func (s *stream) release() {
	s.unregister()
	// The reference goes first. If it is the last one, SDL frees the stream too, and it wakes its audio thread before
	// that. That thread can miss the death of a PulseAudio server, and destroyStream would then wait for it for ever.
	s.sdl.quitSubSystem(initAudio)
	if s.sdl.currentDriver() != "" {
		s.sdl.destroyStream(s.handle)
	}
	s.forget()
}

// forget removes the stream from the driver's own records.
func (s *stream) forget() {
	s.unregister()
	shared.streamCount--
	if shared.streamCount == 0 {
		releaseSink()
	}
}
