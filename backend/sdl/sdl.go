// Package sdl is the driver for SDL3, which it loads at run time: building it needs neither SDL nor a C compiler.
// With the build tag ail_sdl_linked it uses cgo instead, and plays through the SDL3 that the host program links.
//
// In a host that uses SDL3 itself, the driver shares the host's copy and takes one reference to its audio subsystem.
// It installs no signal handler, reads no event and leaves no hint set. The host may call SDL_Quit at any time; open
// streams are then lost for good.
package sdl

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/pulse"
)

const (
	defaultLatency = 16 * time.Millisecond
	chunkFrames    = 1024

	// minPulseLatency leaves a margin of 4 ms: one tick of many a Linux scheduler, which a wake-up may have to wait.
	minPulseLatency = 6 * time.Millisecond

	// exitGrace is how long a stream keeps quiet about SDL_Quit, which is no fault in a program that is about to exit.
	exitGrace = time.Second
)

var (
	// calls guards loaded, lastID and each stream's handle and quitAt, and is held for every call to SDL outside its audio thread.
	calls  sync.Mutex
	loaded *library
	lastID uintptr
)

// Driver is the SDL3 driver.
type Driver struct{}

// Name returns "sdl".
func (Driver) Name() string { return "sdl" }

// Open starts a stream on SDL's default playback device.
func (Driver) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	calls.Lock()
	defer calls.Unlock()
	runtime.LockOSThread() // SDL keeps its errors by thread
	defer runtime.UnlockOSThread()

	if loaded == nil {
		var err error
		if loaded, err = load(); err != nil {
			return nil, err
		}
	}
	defer quietALSA()()
	if err := startAudio(loaded); err != nil {
		return nil, err
	}
	s := &stream{sdl: loaded, pull: pull}
	if err := s.start(cmp.Or(latency, defaultLatency)); err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

func startAudio(sdl *library) error {
	// SDL crashes on a PulseAudio server with no sink, and waits half a minute for one that does not answer.
	system := strings.ToLower(cmp.Or(sdl.currentDriver(), sdl.getHint(hintDriver)))
	if system == "" || strings.Contains(system, "pulse") {
		if err := pulse.Check(); err != nil {
			return err
		}
	}
	// Audio brings up the event subsystem, which would turn Ctrl-C into an event that nobody reads.
	defer sdl.suggest(hintNoSignals, "1")()
	sdl.clearError()
	if !sdl.initSubSystem(initAudio) {
		return sdl.lastError()
	}
	return nil
}

type stream struct {
	sdl     *library
	id      uintptr
	handle  uintptr // the SDL_AudioStream; 0 once the host has shut SDL down
	quitAt  time.Time
	device  uint32
	info    driver.Info
	missing bool // whether the last poll missed the device

	// For the audio thread alone.
	pull    func(stereo []float32)
	chunk   [chunkFrames * driver.Channels]float32
	putArgs [maxArguments]uintptr
}

func (s *stream) start(latency time.Duration) error {
	system := s.sdl.currentDriver()
	if system == "pulseaudio" {
		latency = max(latency, minPulseLatency) * 4 / 3 // the server grants three quarters of what is asked
	}
	defer s.sdl.suggest(hintSampleFrames, strconv.Itoa(driver.Frames(latency)))()
	demand, destroy := callbacks()
	lastID++
	s.id = lastID
	spec := audioSpec{format: formatFloat32LE, channels: driver.Channels, rate: driver.Rate}
	if s.handle = s.sdl.openStream(defaultPlayback, &spec, demand, s.id); s.handle == 0 {
		return s.sdl.lastError()
	}
	if !s.sdl.setProperty(s.sdl.streamProperties(s.handle), "goail.stream", s.id, destroy, s.id) {
		return s.sdl.lastError()
	}
	s.register() // no sooner: setProperty calls onDestroy if it fails

	s.device = s.sdl.streamDevice(s.handle)
	var frames int32
	if !s.sdl.deviceFormat(s.device, &spec, &frames) || !s.sdl.resumeDevice(s.device) {
		return s.sdl.lastError()
	}
	buffer := time.Duration(frames) * time.Second / time.Duration(spec.rate)
	s.info = driver.Info{Device: fmt.Sprintf("%s (%s)", s.sdl.deviceName(s.device), system), Latency: buffer, Margin: buffer * 2 / 3}
	return nil
}

func (s *stream) Info() driver.Info { return s.info }

// Err looks the device up, because SDL goes on pulling for a dead one and tells only the host's event queue.
func (s *stream) Err() error {
	if !calls.TryLock() { // another stream may be stuck in SDL
		return nil
	}
	defer calls.Unlock()
	if s.handle == 0 {
		if time.Since(s.quitAt) < exitGrace {
			return nil
		}
		return fmt.Errorf("the program shut SDL down; %w", driver.ErrFinal)
	}
	// One miss may be SDL moving the stream to a new default device.
	missedBefore := s.missing
	if s.missing = !s.sdl.connected(s.device); s.missing && missedBefore {
		return errors.New("it was disconnected")
	}
	return nil
}

// Suspend pauses our logical device alone. SDL goes on playing silence, but no longer calls into Go.
func (s *stream) Suspend() { s.control(s.sdl.pauseDevice) }

// Resume leaves a failure for Err to find.
func (s *stream) Resume() error {
	s.control(s.sdl.resumeDevice)
	return nil
}

func (s *stream) control(call func(device uint32) bool) {
	calls.Lock()
	defer calls.Unlock()
	if s.handle != 0 {
		call(s.device)
	}
}

func (s *stream) Close() error {
	calls.Lock()
	defer calls.Unlock()
	if s.handle == 0 { // SDL_Quit took the stream and our reference with it
		s.unregister()
	} else {
		s.release()
	}
	return nil
}

// release gives up the subsystem first, which frees the stream too unless someone else uses audio. SDL's audio thread
// can miss the death of a PulseAudio server and sleep for ever; quitting wakes it, where destroying the stream hangs.
func (s *stream) release() {
	s.unregister()
	s.sdl.quitSubSystem(initAudio)
	if s.sdl.currentDriver() != "" {
		s.sdl.destroyStream(s.handle)
	}
}
