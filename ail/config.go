package ail

import (
	"io/fs"
	"log/slog"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/mixer"
)

// Config holds the settings of a System. The zero Config is right for a game.
type Config struct {
	// Backend is the kind of sound device. Nil means [backend.Default].
	Backend backend.Driver
	// Device names the device to play on, as the system's own settings show it. "" means the default one.
	Device string
	// Latency is the delay to ask the device for. 0 means the backend's default.
	Latency time.Duration
	// Resampler is [mixer.BandLimited] unless set.
	Resampler mixer.Resampler
	// Mono gives both sides the mean of left and right.
	Mono bool
	// FS is where music, discs and sound packs are looked for. Nil means the operating system's files.
	FS fs.FS
	// SoundPacks names the folder of sound packs, which is normally "soundpacks" in the game's data folder.
	// "" means none, and so does a folder that is not there. See docs/modding.md.
	SoundPacks string
	// GameDir is the game's data folder, whose archives tell which sounds a pack replaces.
	// "" means the folder that holds SoundPacks.
	GameDir string
	// Log switches the logging of commands on from the start, as [System.SfxLogEnable] does.
	Log bool
	// Logger gets faults at the level Warn and, once logging is enabled, commands at the level Info.
	// A fault that a call returns is logged as well. Nil means lines on standard error.
	Logger *slog.Logger
	// Record names a folder to record every command in, with the sounds, so that "ailtest render" can give the
	// same mix again. An existing recording is never overwritten. See docs/recording.md.
	Record string
}

// Configure changes the settings, for a program that learns of them after it has made its System. Sounds, volumes and
// the rest of the state stay. Backend, Device and Latency apply when the driver is next opened. FS and Logger
// cannot be changed, and a log or a recording that is on stays on.
func (s *System) Configure(config Config) {
	s.lifecycle.Lock()
	defer s.lifecycle.Unlock()
	before := s.config.Load()
	config.FS = before.FS
	s.config.Store(&config)
	s.mixer.SetResampler(config.Resampler)
	s.mixer.SetMono(config.Mono)
	if config.Record != "" && s.recorder.Load() == nil {
		s.recorder.Store(s.newRecorder(config.Record))
	}
	if config.Log && !s.SfxLogIsEnabled() {
		s.SfxLogEnable(true)
	}
	if config.SoundPacks != before.SoundPacks || config.GameDir != before.GameDir {
		s.loadPacks(&config)
	}
}
