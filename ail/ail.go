// Package ail is the sound system of the Little Big Adventure 2 engine.
//
// A [System] has every call of the engine's AIL headers as a method of the same name,
// through the four packages that it embeds: sample, stream, cd and videoaudio.
// [Open] plays on a sound device, and [OpenOffline] renders on demand, for tests.
// Systems are independent of each other, and safe for concurrent use.
package ail

import (
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/ail/cd"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/internal/deck"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/mixer"
)

// SampleRate is the output's frames a second.
const SampleRate = mixer.Rate

// ErrNoDriver is the answer of calls that would start a sound while no driver is open.
var ErrNoDriver = core.ErrNoDriver

// Config holds the settings of a System. The zero Config is right for a game.
type Config struct {
	// Backend is the kind of sound device. Nil means [backend.Default].
	Backend backend.Driver
	// Latency is the delay to ask the device for. 0 means the backend's default.
	Latency time.Duration
	// Resampler is [mixer.BandLimited] unless set.
	Resampler mixer.Resampler
	// FS is where music and discs are looked for. Nil means the operating system's files.
	FS fs.FS
	// Logger gets faults at the level Warn, and commands, once enabled, at Info. A fault
	// that a call returns is logged as well. Nil means lines on standard error.
	Logger *slog.Logger
}

// A System is one mixer with its samples, music and cutscene sound, and the device they play on.
type System struct {
	*sample.Samples
	*stream.Stream
	*cd.CD
	*videoaudio.VideoAudio

	config    Config
	core      *core.Core
	output    atomic.Pointer[backend.Output] // nil offline, and while closed
	lifecycle sync.Mutex                     // held while the driver opens or closes
	rendering sync.Mutex                     // held by Render
	focus     sync.Mutex                     // guards unfocused
	unfocused bool
}

// Open returns a System that plays on a sound device. If there is none, the error says why
// within 3 s, and the System is still safe to use: nothing plays, as after [New].
func Open(config Config) (*System, error) {
	s := New(config)
	return s, s.InitSampleDriver()
}

// OpenOffline returns a System with no device, whose time passes only in [System.Render].
// The same calls always give the same output.
func OpenOffline(config Config) *System {
	s := NewOffline(config)
	s.core.Open()
	return s
}

// New is [Open] without [System.InitSampleDriver]. Until that is called nothing plays,
// but fades finish and volumes are kept, as in the engine's headless mode.
func New(config Config) *System { return newSystem(config, false) }

// NewOffline is [OpenOffline] without [System.InitSampleDriver].
func NewOffline(config Config) *System { return newSystem(config, true) }

func newSystem(config Config, offline bool) *System {
	if config.Logger == nil {
		config.Logger = NewLineLogger(func(line string) { fmt.Fprintln(os.Stderr, line) })
	}
	c := core.New(config.Resampler, offline, config.Logger)
	music := deck.New(c, install.NewFinder(config.FS))
	return &System{
		Samples: sample.New(c), Stream: stream.New(music), CD: cd.New(music), VideoAudio: videoaudio.New(c),
		config: config, core: c,
	}
}

// InitSampleDriver opens the device, unless it is open. It may be tried again after a failure or a Close.
func (s *System) InitSampleDriver() error {
	err := s.openDriver()
	if err != nil {
		s.core.SFX.Fault("InitSampleDriver", err)
	} else {
		s.core.SFX.Command("InitSampleDriver")
	}
	return err
}

func (s *System) openDriver() error {
	s.lifecycle.Lock()
	defer s.lifecycle.Unlock()
	if !s.core.Offline && !s.core.IsOpen() {
		config := backend.Config{Driver: s.config.Backend, Latency: s.config.Latency, Report: s.reportDevice, Idle: s.core.Mixer.Idle}
		output, err := backend.Open(config, s.core.Render)
		if err != nil {
			return err
		}
		s.output.Store(output)
		s.core.Mixer.OnWake(output.Wake)
	}
	s.core.Open()
	return nil
}

func (s *System) reportDevice(err error) {
	if err != nil {
		s.core.SFX.Fault("device", err)
	} else {
		s.core.SFX.Notice("device is back")
	}
}

// DriverPlaysSound reports whether the driver is open.
func (s *System) DriverPlaysSound() bool { return s.core.IsOpen() }

// Close stops every sound, and releases the device, files and goroutines. Later calls are safe, and play nothing.
func (s *System) Close() error {
	s.lifecycle.Lock()
	defer s.lifecycle.Unlock()
	s.core.Close()
	if output := s.output.Swap(nil); output != nil {
		return output.Close()
	}
	return nil
}

// Render fills stereo with the next frames of an offline System, left and right interleaved.
// The output trails the calls by [mixer.Delay] frames. A System that has a device gives silence.
func (s *System) Render(stereo []float32) {
	if !s.core.Offline {
		clear(stereo)
		return
	}
	s.rendering.Lock()
	defer s.rendering.Unlock()
	s.core.Render(stereo)
}

// SetFocus pauses the samples and suspends the music when the window loses focus,
// and undoes both when it regains it. Repeats of the same edge are ignored.
func (s *System) SetFocus(focused bool) {
	s.focus.Lock()
	defer s.focus.Unlock()
	if s.unfocused != focused {
		return
	}
	if s.unfocused = !focused; s.unfocused {
		s.PauseSamples()
		s.SuspendStreamOutput()
	} else {
		s.ResumeSamples()
		s.ResumeStreamOutput()
	}
}
