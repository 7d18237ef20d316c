// Package ail is the sound system of the Little Big Adventure 2 engine. AIL is the Audio Interface
// Library, whose calls the game was written against.
//
// Each of the engine's four headers has a package below this one, with the header's calls and their rules.
// A [System] joins the four to a sound device, a log and a recorder, and has every call as a method.
// [Open] plays on a sound device, and [OpenOffline] renders on demand, for tests. Systems are independent
// of each other, and safe for concurrent use.
//
// A port of the game will mostly use package hq, the layer that the game's code calls, on top of a System.
// Package audiotest helps to test either.
package ail

import (
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/ail/cd"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/recorder"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/internal/soundpack"
	"github.com/goail/goail/mixer"
	"github.com/goail/goail/mixer/feed"
)

// SampleRate is the number of frames in a second of output.
const SampleRate = mixer.Rate

// stallTimeout is how long Close waits for a file to be read or written.
const stallTimeout = time.Second

// ErrNoDriver is returned by calls that would start a sound while no driver is open.
var ErrNoDriver = errors.New("no sound driver is open")

// A System mixes a game's samples, music and cutscene sound, and plays them on a device. It has the calls of the
// engine's headers, whose rules are in [sample.Interface], [stream.Interface], [cd.Interface] and [videoaudio.Interface].
//
// It logs and records each call. While no driver is open, the calls that would start a sound fail with [ErrNoDriver].
// Every method may be called at any time, with any argument.
type System struct {
	mixer   *mixer.Mixer
	feeder  *feed.Feeder
	finder  *install.Finder
	samples *sample.Player
	music   *stream.Player
	cd      *cd.Player
	video   *videoaudio.Player

	silentVideo silentVideo

	sfxLog, musicLog, cdLog logChannel

	config     atomic.Pointer[Config]
	recorder   atomic.Pointer[recorder.Recorder] // It is nil unless Config.Record is set.
	output     atomic.Pointer[backend.Output]    // It is nil offline, and while the driver is closed.
	packs      atomic.Pointer[soundpack.Set]     // It is nil if there are none.
	driverOpen atomic.Bool

	fadeAnswer, fadeRepeats atomic.Int64 // What the last poll of a fade returned, and how often that has been repeated.

	lifecycle sync.Mutex // It guards wasClosed, the opening and closing of the driver, and Configure.
	rendering sync.Mutex // It is held while the mixer renders. While recording, commands take it too: see betweenChunks.
	focusing  sync.Mutex // It guards unfocused, and keeps the players in step with it.
	unfocused bool
	wasClosed bool // Close has been called since the driver was last opened.
}

var _ interface {
	sample.Interface
	stream.Interface
	cd.Interface
	videoaudio.Interface
} = (*System)(nil)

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
	s.driverOpen.Store(true)
	return s
}

// New is [Open] without [System.InitSampleDriver]. Until that is called nothing plays,
// but fades finish and volumes are kept, as in the engine's headless mode.
func New(config Config) *System { return newSystem(config, feed.NewFeeder) }

// NewOffline is [OpenOffline] without [System.InitSampleDriver].
func NewOffline(config Config) *System { return newSystem(config, feed.NewOfflineFeeder) }

func newSystem(config Config, newFeeder func(*mixer.Mixer) *feed.Feeder) *System {
	m := mixer.New(config.Resampler)
	s := &System{mixer: m, feeder: newFeeder(m), finder: install.NewFinder(config.FS), video: videoaudio.NewPlayer(m.Video)}
	s.samples = sample.NewPlayer(m.Samples, s.feeder)
	s.music = stream.NewPlayer(m.Music, s.feeder, s.finder)
	s.cd = cd.NewPlayer(s.music, s.finder)
	s.samples.OnClock(s.recordClock)
	s.openLogs(config.Logger)
	s.config.Store(&Config{FS: config.FS})
	s.Configure(config)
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
	if s.driverOpen.Load() {
		return nil
	}
	if s.wasClosed {
		s.wasClosed = false
		s.mixer.DropPending() // Close cut the rendering short.
		s.loadPacks(s.config.Load())
	}
	if !s.feeder.Offline() {
		config := s.config.Load()
		output, err := backend.Open(backend.Config{
			Driver: config.Backend, Device: config.Device, Latency: config.Latency,
			Report: s.reportDevice, Notice: s.sfxLog.notice, Idle: s.idle,
		}, s.render)
		if err != nil {
			return err
		}
		s.output.Store(output)
		s.mixer.OnWake(output.Wake)
	}
	s.driverOpen.Store(true)
	return nil
}

// idle reports whether the device may be suspended. It never is while recording, so that the times in the
// recording are those that passed for the player.
func (s *System) idle() bool { return s.recorder.Load() == nil && s.mixer.Idle() }

// reportDevice logs the loss of the device or, if err is nil, its return.
func (s *System) reportDevice(err error) {
	if err != nil {
		s.sfxLog.fault("device", err)
	} else {
		s.sfxLog.notice("device is back")
	}
}

// DriverPlaysSound reports whether the driver is open. In C it is Sample_DriverPlaysSound.
func (s *System) DriverPlaysSound() bool { return s.driverOpen.Load() }

// Close stops every sound, and releases the device, files and goroutines. Later calls are safe, and play nothing.
// If a file or the device has stalled, Close gives up on it after a second and returns an error.
func (s *System) Close() error {
	s.lifecycle.Lock()
	defer s.lifecycle.Unlock()
	s.driverOpen.Store(false)
	s.wasClosed = true
	s.recorder.Load().CallClose()
	s.stopAll()
	var deviceErr error
	output := s.output.Swap(nil)
	if output != nil {
		deviceErr = output.Close()
	}
	return errors.Join(deviceErr, s.feeder.Wait(stallTimeout), s.packs.Swap(nil).Close(stallTimeout), s.recorder.Load().Close(stallTimeout))
}

func (s *System) stopAll() {
	s.samples.StopSamples()
	s.music.OpenStream()
	s.video.StopVideoAudio()
}

// startSound is betweenChunks for a call that starts a sound. If Close has come since the caller found the
// driver open, it stops that sound again and returns ErrNoDriver.
func (s *System) startSound(start func()) error {
	s.betweenChunks(start)
	if !s.driverOpen.Load() {
		s.stopAll()
		return ErrNoDriver
	}
	return nil
}

// Render fills stereo with the next frames of an offline System, left and right interleaved.
// The output trails the calls by [mixer.Delay] frames. A System that has a device gives silence.
func (s *System) Render(stereo []float32) {
	if !s.feeder.Offline() {
		clear(stereo)
		return
	}
	s.render(stereo)
	s.recorder.Load().Flush()
}

func (s *System) render(stereo []float32) {
	s.rendering.Lock()
	defer s.rendering.Unlock()
	s.mixer.Render(stereo)
}

// command carries out one of the contract's commands by calling effect, and then records and logs it.
func (s *System) command(log *logChannel, name string, effect func(), args ...slog.Attr) {
	s.betweenChunks(func() {
		effect()
		s.recorder.Load().Call(name, args...)
	})
	log.command(name, args...)
}

// SetFocus holds the samples, the music and a cutscene's sound still while the game's window has no focus,
// including those that start meanwhile. Only SetFocus(true) ends that hold, and it undoes no pause or suspension that
// another call made. The loss of focus adds one to [System.GetSamplesPausedCount], as it does in the engine.
// Calling it twice with the same value does nothing more, so a game may call it every frame.
func (s *System) SetFocus(focused bool) {
	s.focusing.Lock()
	defer s.focusing.Unlock()
	if s.unfocused == !focused {
		return
	}
	s.unfocused = !focused
	s.silentVideo.update(func(v *silentVideo) { v.unfocused = !focused })
	effect := func() {
		s.samples.SetFocus(focused)
		s.music.SetFocus(focused)
		s.mixer.Video.SetHeld(!focused)
	}
	s.command(&s.sfxLog, "SetFocus", effect, slog.Bool("focused", focused))
}
