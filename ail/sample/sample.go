// Package sample is SAMPLE.H: sound effects and dialogue, on 12 voices.
//
// Volumes and pans run from 0 to 127 and are clamped. A pitchbend is a speed times 4096.
package sample

import (
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/mixer"
)

const (
	// MaxVoices is how many samples sound at once.
	MaxVoices = 12
	// MaxWaiting is how many endless loops may wait for a voice.
	MaxWaiting = 32
	// PitchbendNormal plays a sample at its own rate.
	PitchbendNormal = 4096
	// MaxPitchbend is eight times as fast.
	MaxPitchbend = 8 * PitchbendNormal
	// MaxVolume is full volume.
	MaxVolume = core.MaxVolume
	// PanCentre is the same gain on both sides. 0 is left, and 127 is right.
	PanCentre = 64
	// Forever is the repeat of an endless loop.
	Forever = 0
)

// Samples has the calls of SAMPLE.H. They are safe from any goroutine.
type Samples struct {
	core *core.Core
	bus  *mixer.Bus
	log  *core.Channel

	clock   atomic.Pointer[gameClock]
	crowded atomic.Bool // loops are waiting
	fader   fader
	pool    sound.Pool

	// mu guards the rest. Taking it through observe or lock brings the voices up to date.
	mu         sync.Mutex
	voices     voices
	priorities map[uint16]Priority
	pauses     int
	master     int
	inverse    bool
}

// New is for package ail, whose System embeds the result.
func New(c *core.Core) *Samples {
	s := &Samples{core: c, bus: c.Mixer.Samples, log: &c.SFX, priorities: map[uint16]Priority{}, master: MaxVolume}
	s.fader.core = c
	s.SetGameClock(nil, nil)
	c.Add(core.Part{Prepare: s.prepare, Stop: s.stopAll})
	return s
}

// observe takes the lock for a getter. It asks the game clock first, since that calls the host.
func (s *Samples) observe() {
	now := s.clock.Load().simulatedTime()
	s.mu.Lock()
	s.voices.settle(now)
}

// lock takes the lock for a command, which finds no voice free while a loop waits.
func (s *Samples) lock() {
	s.observe()
	s.voices.refill()
}

func (s *Samples) unlock() {
	if crowded := len(s.voices.waiting) > 0; crowded != s.crowded.Load() {
		s.crowded.Store(crowded)
	}
	s.mu.Unlock()
}

// prepare hands voices that have come free to waiting loops, with no call from the game.
// It does so at fixed frames, so that the size of the chunks changes nothing.
func (s *Samples) prepare(frames int) int {
	const interval = 256
	if !s.crowded.Load() {
		return frames
	}
	past := int(s.core.Mixer.Rendered() % interval)
	switch {
	case past > 0:
	case s.core.Offline:
		s.lock()
		s.unlock()
	case s.mu.TryLock(): // the audio thread does not wait: it comes again soon
		s.voices.refill()
		s.unlock()
	}
	return min(frames, interval-past)
}

// ChangePitchbendSample changes a sample's speed. A pitchbend of 0 or less is ignored.
func (s *Samples) ChangePitchbendSample(sample Handle, pitchbend int) {
	s.log.Command("ChangePitchbendSample", sample.attr(), slog.Int("pitchbend", pitchbend))
	s.lock()
	defer s.unlock()
	if p := s.voices.find(sample); p != nil && pitchbend > 0 {
		p.setPitchbend(pitchbend)
	}
}

// ChangeVolumePanSample changes a sample's volume and pan.
func (s *Samples) ChangeVolumePanSample(sample Handle, volume, pan int) {
	s.log.Command("ChangeVolumePanSample", sample.attr(), slog.Int("volume", volume), slog.Int("pan", pan))
	s.lock()
	defer s.unlock()
	if p := s.voices.find(sample); p != nil {
		p.setVolumePan(volume, pan)
	}
}

// StopOneSample stops a sample.
func (s *Samples) StopOneSample(sample Handle) {
	s.log.Command("StopOneSample", sample.attr())
	s.lock()
	defer s.unlock()
	s.voices.stop(sample)
}

// StopSamples stops every sample, ends the pause, and starts handles from 1 again. A fade stays as it is.
func (s *Samples) StopSamples() {
	s.log.Command("StopSamples")
	s.stopAll()
}

func (s *Samples) stopAll() {
	s.mu.Lock()
	defer s.unlock()
	s.bus.SetHeld(true) // so that they all stop at the same frame
	s.voices.stopAll()
	s.setPauses(0)
}

// PauseSamples holds all samples, and those started meanwhile, until as many calls of ResumeSamples.
func (s *Samples) PauseSamples() {
	s.log.Command("PauseSamples")
	s.lock()
	defer s.unlock()
	s.setPauses(s.pauses + 1)
}

// ResumeSamples undoes one PauseSamples, if there is one.
func (s *Samples) ResumeSamples() {
	s.log.Command("ResumeSamples")
	s.lock()
	defer s.unlock()
	s.setPauses(max(s.pauses-1, 0))
}

func (s *Samples) setPauses(count int) {
	s.pauses = count
	s.bus.SetHeld(count > 0)
}

// GetSamplesPausedCount returns how many calls of PauseSamples are in force.
func (s *Samples) GetSamplesPausedCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pauses
}

// IsSamplePlaying reports whether a sample sounds, is paused, or waits for a voice.
func (s *Samples) IsSamplePlaying(sample Handle) bool { return s.SampleStartTime(sample) != 0 }

// SampleStartTime returns the game clock at a sample's start, 1 if that was 0, or 0 if
// the sample is not playing. It is what IsSamplePlaying returns in C.
func (s *Samples) SampleStartTime(sample Handle) uint32 {
	s.observe()
	defer s.unlock()
	if p := s.voices.find(sample); p != nil {
		return max(p.started, 1)
	}
	return 0
}

// SetMasterVolumeSample scales all samples, and nothing else.
func (s *Samples) SetMasterVolumeSample(volume int) {
	s.log.Command("SetMasterVolumeSample", slog.Int("volume", volume))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.master = core.ClampVolume(volume)
	s.bus.SetGain(core.Gain(s.master))
}

// InverseStereoSample swaps the samples' left and right, or stops doing so.
func (s *Samples) InverseStereoSample(inverse bool) {
	s.log.Command("InverseStereoSample", slog.Bool("inverse", inverse))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inverse = inverse
	s.bus.SetSwapped(inverse)
}

// SfxLogEnable switches all the logs: [SFX], [MUSIC] and [CD].
func (s *Samples) SfxLogEnable(enable bool) {
	s.log.Enable(enable)
	s.core.Music.Enable(enable)
	s.log.Command("SfxLogEnable", slog.Bool("enable", enable))
}

// SfxLogIsEnabled reports whether the [SFX] log is on.
func (s *Samples) SfxLogIsEnabled() bool { return s.log.Enabled() }
