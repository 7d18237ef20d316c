package ail

import (
	"errors"
	"time"

	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/internal/soundpack"
)

// loadPacks lists the sound packs that config names. It returns nil if there are none.
func (s *System) loadPacks(config Config) *soundpack.Set {
	if config.SoundPacks == "" {
		return nil
	}
	return soundpack.Load(soundpack.Config{
		FS: config.FS, Finder: s.finder, Dir: config.SoundPacks, GameDir: config.GameDir,
		Report: func(err error) { s.sfxLog.fault("sound pack", err) },
	})
}

// loadSample is [sample.Player.Load], with a pack's replacement if there is one that can be played. It then adds that to request.
func (s *System) loadSample(request *sample.Request) (start func() (sample.Playing, error), err error) {
	if len(request.Replacement) > 0 || len(request.Parts) == 0 {
		return s.samples.Load(*request)
	}
	replaced := *request
	if replaced.Replacement, replaced.Report = s.packs.Load().Sample(request.User, request.Parts[0]); replaced.Replacement == nil {
		return s.samples.Load(*request)
	}
	start, cause := s.samples.Load(replaced)
	if cause == nil {
		*request = replaced
		return start, nil
	}
	// The cause may lie in the original, and the replacement is then not to blame.
	if start, err = s.samples.Load(*request); err == nil {
		replaced.Report(cause)
	}
	return start, err
}

// awaitPacks waits until the packs no longer read the game's archives.
func (s *System) awaitPacks(timeout time.Duration) error {
	packs := s.packs.Load()
	if packs == nil {
		return nil
	}
	select {
	case <-packs.Indexed():
		return nil
	case <-time.After(timeout):
		return errors.New("the game's dialogue is still being read for a sound pack")
	}
}
