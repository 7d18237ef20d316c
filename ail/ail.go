// Package ail is the sound system of the Little Big Adventure 2 engine. AIL is the Audio Interface
// Library, whose calls the game was written against.
//
// A [System] has every one of those calls as a method of the same name. [Open] plays on a sound device,
// and [OpenOffline] renders on demand, for tests. Systems are independent of each other, and safe for
// concurrent use.
//
// A port of the game will mostly use package hq, the layer that the game's code calls, on top of a System.
// Package audiotest helps to test either.
package ail

import (
	"errors"
	"io/fs"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/internal/musicplayer"
	"github.com/goail/goail/ail/internal/recorder"
	"github.com/goail/goail/ail/internal/sampleplayer"
	"github.com/goail/goail/ail/internal/videoplayer"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/mixer"
)

// SampleRate is the number of frames in a second of output.
const SampleRate = mixer.Rate

// stallTimeout is how long Close waits for a file to be read or written.
const stallTimeout = time.Second

// ErrNoDriver is returned by calls that would start a sound while no driver is open.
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
	// Logger gets faults at the level Warn and, once logging is enabled, commands at the level Info.
	// A fault that a call returns is logged as well. Nil means lines on standard error.
	Logger *slog.Logger
	// Record names a folder to record every command in, with the sounds, so that "ailtest render" can give the
	// same mix again. An existing recording is never overwritten. See docs/recording.md.
	Record string
}

// A System mixes a game's samples, music and cutscene sound, and plays them on a device.
// Its methods are the calls of the engine's headers:
//
//   - Start-up: [System.InitSampleDriver], [System.DriverPlaysSound] and [System.Close].
//   - Sound effects and dialogue: [System.PlaySample], and the other methods with Sample in their names.
//   - Music: [System.PlayStream], and the other methods with Stream in their names.
//   - A disc's audio tracks: [System.PlayCD], and the other methods that end in CD.
//   - Cutscenes: [System.StartVideoAudio], and the other methods with VideoAudio in their names.
//   - Logging: [System.SfxLogEnable] and [System.MusicLogEnable].
//
// Volumes and pans run from 0 to 127 and are clamped. Every method may be called at any time, with any argument.
type System struct {
	config   Config
	core     *core.Core
	samples  *sampleplayer.Player
	music    *musicplayer.Player
	video    *videoplayer.Player
	finder   *install.Finder
	recorder *recorder.Recorder // It is nil unless Config.Record is set.

	sfxLog, musicLog, cdLog logChannel

	output    atomic.Pointer[backend.Output] // It is nil offline, and while the driver is closed.
	lifecycle sync.Mutex                     // It guards the opening and closing of the driver.
	rendering sync.Mutex                     // It is held while the mixer renders. While recording, commands take it too: see betweenChunks.
	focusing  sync.Mutex                     // It guards unfocused, and keeps both players in step with it.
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
	s.core.DriverOpen.Store(true)
	return s
}

// New is [Open] without [System.InitSampleDriver]. Until that is called nothing plays,
// but fades finish and volumes are kept, as in the engine's headless mode.
func New(config Config) *System { return newSystem(config, false) }

// NewOffline is [OpenOffline] without [System.InitSampleDriver].
func NewOffline(config Config) *System { return newSystem(config, true) }

func newSystem(config Config, offline bool) *System {
	c := core.New(config.Resampler, offline)
	s := &System{
		config: config, core: c, finder: install.NewFinder(config.FS),
		music: musicplayer.New(c), video: videoplayer.New(c),
	}
	s.samples = sampleplayer.New(c, s.recordClock)
	if config.Record != "" {
		s.recorder = s.newRecorder()
	}
	s.openLogs()
	c.Mixer.OnChunk(func(frames int) int {
		frames = s.samples.Prepare(frames)
		c.Feeder.Prepare(frames)
		return frames
	})
	return s
}

// InitSampleDriver opens the device, unless it is open. It may be tried again after a failure or a Close.
func (s *System) InitSampleDriver() error {
	if err := s.openDriver(); err != nil {
		s.sfxLog.fault("InitSampleDriver", err)
		return err
	}
	s.command(&s.sfxLog, "InitSampleDriver", func() {})
	return nil
}

func (s *System) openDriver() error {
	s.lifecycle.Lock()
	defer s.lifecycle.Unlock()
	if !s.core.Offline && !s.core.DriverOpen.Load() {
		config := backend.Config{Driver: s.config.Backend, Latency: s.config.Latency, Report: s.reportDevice}
		if s.recorder == nil {
			// While recording, the output never rests, so that the times in the recording are those that the player saw.
			config.Idle = s.idle
		}
		output, err := backend.Open(config, s.render)
		if err != nil {
			return err
		}
		s.output.Store(output)
		s.core.Mixer.OnWake(output.Wake)
	}
	s.core.DriverOpen.Store(true)
	return nil
}

// idle reports whether the device may rest. It may not while a loop waits, because it is
// the audio thread that notices a free voice.
func (s *System) idle() bool { return s.core.Mixer.Idle() && !s.samples.AnyWaiting() }

// reportDevice logs the loss of the device or, if err is nil, its return.
func (s *System) reportDevice(err error) {
	if err != nil {
		s.sfxLog.fault("device", err)
	} else {
		s.sfxLog.notice("device is back")
	}
}

// DriverPlaysSound reports whether the driver is open. In C it is Sample_DriverPlaysSound.
func (s *System) DriverPlaysSound() bool { return s.core.DriverOpen.Load() }

// Close stops every sound, and releases the device, files and goroutines. Later calls are safe, and play nothing.
// If a file or the device has stalled, Close gives up on it after a second and returns an error.
func (s *System) Close() error {
	s.lifecycle.Lock()
	defer s.lifecycle.Unlock()
	s.core.DriverOpen.Store(false)
	s.recorder.CallClose()
	s.samples.StopAll()
	s.music.Reset()
	s.video.Stop()
	s.finder.Forget()
	var deviceErr error
	output := s.output.Swap(nil)
	if output != nil {
		deviceErr = output.Close()
	}
	return errors.Join(deviceErr, s.core.Feeder.Wait(stallTimeout), s.recorder.Close(stallTimeout))
}

// Render fills stereo with the next frames of an offline System, left and right interleaved.
// The output trails the calls by [mixer.Delay] frames. A System that has a device gives silence.
func (s *System) Render(stereo []float32) {
	if !s.core.Offline {
		clear(stereo)
		return
	}
	s.render(stereo)
	s.recorder.Flush()
}

func (s *System) render(stereo []float32) {
	s.rendering.Lock()
	defer s.rendering.Unlock()
	s.core.Mixer.Render(stereo)
}

// command carries out one of the contract's commands by calling effect, and then records and logs it.
func (s *System) command(log *logChannel, name string, effect func(), args ...slog.Attr) {
	s.betweenChunks(func() {
		effect()
		s.recorder.Call(name, args...)
	})
	log.command(name, args...)
}

// SetFocus holds the samples and the music still while the game's window has no focus, including those
// that start meanwhile. Only SetFocus(true) ends that hold, and it undoes no pause or suspension that
// another call made. The loss of focus adds one to [System.GetSamplesPausedCount], as it does in the engine.
// Calling it twice with the same value does nothing more, so a game may call it every frame.
func (s *System) SetFocus(focused bool) {
	s.focusing.Lock()
	defer s.focusing.Unlock()
	if s.unfocused == !focused {
		return
	}
	s.unfocused = !focused
	effect := func() {
		s.samples.SetFocus(focused)
		s.music.SetFocus(focused)
	}
	s.command(&s.sfxLog, "SetFocus", effect, slog.Bool("focused", focused))
}
