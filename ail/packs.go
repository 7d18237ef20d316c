package ail

import (
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/internal/soundpack"
)

// loadPacks replaces the sound packs with those that config names. The caller holds lifecycle.
func (s *System) loadPacks(config *Config) {
	var packs *soundpack.Set
	if config.SoundPacks != "" {
		packs = soundpack.Load(soundpack.Config{
			FS: config.FS, Finder: s.finder, Dir: config.SoundPacks, GameDir: config.GameDir, Offline: s.feeder.Offline(),
			Report: func(err error) { s.sfxLog.fault("sound pack", err) },
		})
	}
	_ = s.packs.Swap(packs).Close(0) // The old packs need not be waited for.
}

// loadSample is [sample.Player.Load], with a pack's replacement if there is one that can be played.
// It sets request.Replacement to the one that it has used, for the log and the recording.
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
