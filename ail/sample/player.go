package sample

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/goail/goail/ail/internal/volume"
	"github.com/goail/goail/mixer"
	"github.com/goail/goail/mixer/feed"
)

// A Player plays samples on one bus of a mixer. It implements [Interface], which documents the header's calls.
type Player struct {
	bus        *mixer.Bus
	feeder     *feed.Feeder
	files      fileCache
	clock      atomic.Pointer[gameClock]
	fader      fader
	logEnabled atomic.Bool
	pauseFrame atomic.Int64 // The frame of the output at which a delayed pause takes hold, or 0. It changes under mu.

	// mu guards the fields below. The audio thread only tries it. It is never held while the game clock
	// is read, because that calls the host.
	mu         sync.Mutex
	voices     voices
	priorities map[uint16]Priority // The priorities that the game has set, by user number.
	master     int
	inverse    bool
	pauses     int  // The number of PauseSamples calls that have not been undone.
	unfocused  bool // The window has no focus, which holds the samples whatever pauses says.
	// focusPause is what the loss of focus adds to the pause count that the game sees. It is 1 at first,
	// and 0 once StopSamples or a ResumeSamples has taken it away.
	focusPause int
}

var _ Interface = (*Player)(nil)

// NewPlayer returns a Player with no samples. The bus must belong to the feeder's mixer.
func NewPlayer(bus *mixer.Bus, feeder *feed.Feeder) *Player {
	p := &Player{bus: bus, feeder: feeder, fader: fader{bus: bus, feeder: feeder}, priorities: map[uint16]Priority{}, master: MaxVolume}
	p.SetGameClock(nil, nil)
	feeder.Mixer().OnChunk(p.prepare)
	return p
}

// lock takes mu and brings the voices up to date, so that no new sample takes a voice that a waiting loop is owed.
func (p *Player) lock(now gameTime) {
	p.mu.Lock()
	p.voices.expire(now)
	p.voices.startWaiting()
}

// prepare does what must happen with no call from the game: it gives voices that have come free to waiting loops, and
// lets a delayed pause take hold. The audio thread calls it before each chunk, and it returns how many of the chunk's
// frames may be mixed. It acts at every 256th frame of the output, which keeps the result independent of the size of the chunks.
func (p *Player) prepare(frames int) int {
	const interval = 256
	if !p.voices.anyWaiting.Load() && p.pauseFrame.Load() == 0 {
		return frames
	}
	rendered := p.feeder.Mixer().Rendered()
	if rendered%interval == 0 && p.lockForChunk() {
		if frame := p.pauseFrame.Load(); frame != 0 && rendered >= frame {
			p.pauseFrame.Store(0)
			p.applyHold()
		}
		p.voices.startWaiting()
		p.mu.Unlock()
	}
	return min(frames, interval-int(rendered%interval))
}

// lockForChunk takes mu for prepare, and reports whether it could. A device's thread may neither wait nor call the host.
func (p *Player) lockForChunk() bool {
	if !p.feeder.Offline() {
		return p.mu.TryLock()
	}
	p.lock(p.replayTime())
	return true
}

// PlaySample implements [Interface].
func (p *Player) PlaySample(data []byte, user uint32, pitchbend, repeat, volume, pan int) (Handle, error) {
	start, err := p.Load(Request{Parts: [][]byte{data}, User: user, Pitchbend: pitchbend, Repeat: repeat, Volume: volume, Pan: pan})
	if err != nil {
		return NoHandle, err
	}
	playing, err := start()
	return playing.Handle, err
}

// start gives a loaded sample a voice, or a place among the waiting loops. A failure disturbs no voice.
func (p *Player) start(s *playback) (Playing, error) {
	now := p.now()
	p.lock(now)
	defer p.mu.Unlock()
	priority, isSet := p.priorities[uint16(s.User)]
	if !isSet {
		priority = defaultPriority(uint16(s.User), s.Repeat == Forever)
	}
	s.Priority, s.Started = priority, now.millis
	if s.isFiller {
		p.voices.takeOverExpired(s)
	}
	if err := p.voices.admit(s); err != nil {
		s.stop()
		return s.Playing, err
	}
	// A sample that lasts 0 ms in a replay ends here, so that no later getter can change what is heard.
	p.voices.expire(now)
	return s.Playing, nil
}

// SetPriority sets the priority, clamped, of later plays of a user number.
func (p *Player) SetPriority(user uint32, priority Priority) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.priorities[uint16(user)] = min(max(priority, Flavour), Critical)
}

// ChangePitchbendSample implements [Interface].
func (p *Player) ChangePitchbendSample(handle Handle, pitchbend int) {
	p.lock(p.replayTime())
	defer p.mu.Unlock()
	if s := p.voices.find(handle); s != nil && pitchbend > 0 {
		s.setPitchbend(pitchbend)
	}
}

// ChangeVolumePanSample implements [Interface].
func (p *Player) ChangeVolumePanSample(handle Handle, volume, pan int) {
	p.lock(p.replayTime())
	defer p.mu.Unlock()
	if s := p.voices.find(handle); s != nil {
		s.setVolumePan(volume, pan)
	}
}

// StopOneSample implements [Interface].
func (p *Player) StopOneSample(handle Handle) {
	p.lock(p.replayTime())
	defer p.mu.Unlock()
	p.voices.stop(handle)
}

// StopSamples implements [Interface].
func (p *Player) StopSamples() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.bus.SetHeld(true) // Holding the bus first makes all the samples stop at the same frame.
	p.voices.stopAll()
	p.pauses, p.focusPause = 0, 0
	p.applyHold()
}

// PauseSamples implements [Interface].
func (p *Player) PauseSamples() { p.PauseSamplesAfter(0) }

// PauseSamplesAfter is PauseSamples, but the samples go on for delay more milliseconds unless they are paused already.
// The pause is counted at once. It lets a game fade out and pause without waiting for the fade.
func (p *Player) PauseSamplesAfter(delay int) {
	p.lock(p.replayTime())
	defer p.mu.Unlock()
	if p.pauses == 0 {
		p.pauseFrame.Store(0)
		if delay > 0 {
			p.pauseFrame.Store(p.feeder.Mixer().Rendered() + int64(min(delay, math.MaxInt32))*mixer.Rate/1000)
		}
	}
	p.pauses++
	p.applyHold()
}

// ResumeSamples implements [Interface].
func (p *Player) ResumeSamples() {
	p.lock(p.replayTime())
	defer p.mu.Unlock()
	if p.pauses > 0 {
		p.pauses--
	} else {
		p.focusPause = 0 // The samples stay held, but a game that resumes until the count is 0 does not hang.
	}
	p.applyHold()
}

// SetFocus holds the samples while the window has no focus. No other call ends that hold.
func (p *Player) SetFocus(focused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unfocused, p.focusPause = !focused, 0
	if p.unfocused {
		p.focusPause = 1
	}
	p.applyHold()
}

// applyHold tells the mixer whether the samples stand still. The caller holds mu.
func (p *Player) applyHold() {
	isDelayed := p.pauses == 1 && p.pauseFrame.Load() != 0
	p.bus.SetHeld(p.pauses > 0 && !isDelayed || p.unfocused)
}

// GetSamplesPausedCount implements [Interface].
func (p *Player) GetSamplesPausedCount() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.pauses + p.focusPause
}

// IsSamplePlaying implements [Interface].
func (p *Player) IsSamplePlaying(handle Handle) bool { return p.SampleStartTime(handle) != 0 }

// SampleStartTime implements [Interface].
func (p *Player) SampleStartTime(handle Handle) uint32 {
	now := p.replayTime()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.expire(now)
	if s := p.voices.find(handle); s != nil {
		return max(s.Started, 1)
	}
	return 0
}

// SetMasterVolumeSample implements [Interface].
func (p *Player) SetMasterVolumeSample(master int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.master = volume.Clamp(master)
	p.bus.SetGain(volume.Gain(p.master))
}

// InverseStereoSample implements [Interface].
func (p *Player) InverseStereoSample(inverse bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inverse = inverse
	p.bus.SetSwapped(inverse)
}

// SfxLogEnable implements [Interface].
func (p *Player) SfxLogEnable(enable bool) { p.logEnabled.Store(enable) }

// SfxLogIsEnabled implements [Interface].
func (p *Player) SfxLogIsEnabled() bool { return p.logEnabled.Load() }
