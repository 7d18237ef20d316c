// Package sampleplayer plays sound effects and dialogue on 12 voices. It decides which samples get a
// voice, gives them their handles, and runs the fades. The methods of ail.System document its rules.
package sampleplayer

import (
	"sync"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/mixer"
)

// A Player is safe for concurrent use.
type Player struct {
	Clock Clock
	Fader Fader

	core  *core.Core
	bus   *mixer.Bus
	files *fileCache

	// mu guards the fields below. The audio thread only tries it. Reading the game clock calls
	// the host, which must not happen under a lock, so the methods that need the time are given it.
	mu         sync.Mutex
	voices     voices
	priorities map[uint16]sample.Priority // The priorities that the game has set, by user number.
	master     int
	inverse    bool
	pauses     int  // The number of Pause calls that have not been undone.
	unfocused  bool // The window has no focus, which holds the samples whatever pauses says.
	// focusPause is what the loss of focus adds to the pause count that the game sees. It is 1 at first,
	// and 0 once StopAll or a Resume has taken it away.
	focusPause int
}

// New returns a Player with no samples. It calls recordClock, with its lock held, for each reading of the game
// clock that starts a replay, ends one, or ends a sample. Those are the readings that a recording needs.
func New(c *core.Core, recordClock func(Time)) *Player {
	p := &Player{
		Clock: Clock{core: c}, Fader: Fader{core: c}, core: c, bus: c.Mixer.Samples, files: &fileCache{core: c},
		priorities: map[uint16]sample.Priority{}, master: sample.MaxVolume,
	}
	p.voices.recordClock = recordClock
	p.Clock.Set(nil, nil)
	return p
}

// A Started says how a sample got its voice.
type Started struct {
	Handle sample.Handle
	Victim sample.Handle // The sample whose voice it took, or 0.
}

// Start gives a loaded sample a voice, or a place among the waiting loops. A failure disturbs no voice.
func (p *Player) Start(now Time, s *Playback) (Started, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.update(now)
	s.priority, s.startTime = p.priorityOf(uint16(s.user), s.repeat == sample.Forever), now.Millis

	err := core.ErrNoDriver
	if p.core.DriverOpen.Load() {
		err = p.voices.admit(s)
	}
	if err != nil {
		s.stop()
		return Started{Handle: sample.NoHandle}, err
	}
	// A sample that lasts 0 ms in a replay ends here, so that no later getter can change what is heard.
	p.voices.expire(now)
	return s.Started, nil
}

// SetPriority sets the priority of later plays of a user number.
func (p *Player) SetPriority(user uint32, priority sample.Priority) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.priorities[uint16(user)] = min(max(priority, sample.Flavour), sample.Critical)
}

// priorityOf returns the priority that the game has set for a user number, or else its default. The caller holds mu.
func (p *Player) priorityOf(user uint16, endless bool) sample.Priority {
	if priority, isSet := p.priorities[user]; isSet {
		return priority
	}
	switch user {
	case sample.Dialogue,
		110, 111, 112, 113, 114, 115, // the previews of the voices
		2, 3, 6, 11, 15: // the user interface
		return sample.Critical
	case 5, 90, 91, 109: // the player's loops and alarms
		return sample.Effect
	case 4: // the escalator
		return sample.Flavour
	}
	if endless {
		return sample.Ambience
	}
	return sample.Effect
}

// AnyWaiting reports whether a loop waits for a voice. It takes no lock.
func (p *Player) AnyWaiting() bool { return p.voices.anyWaiting.Load() }

// Prepare gives voices that have come free to waiting loops, so that those need no call from the game.
// The audio thread calls it before each chunk, and it returns how many of the chunk's frames may be mixed.
// It acts at every 256th frame of the output, which keeps the result independent of the size of the chunks.
func (p *Player) Prepare(frames int) int {
	const interval = 256
	if !p.AnyWaiting() {
		return frames
	}
	intoInterval := int(p.core.Mixer.Rendered() % interval)
	if intoInterval == 0 && p.core.Offline {
		now := p.Clock.NowIfReplaying()
		p.mu.Lock()
		p.voices.update(now)
		p.mu.Unlock()
	} else if intoInterval == 0 && p.mu.TryLock() {
		// The audio thread may neither wait for the lock nor call the host. If the lock is taken, it tries again soon.
		p.voices.startWaiting()
		p.mu.Unlock()
	}
	return min(frames, interval-intoInterval)
}

// SetPitchbend changes a sample's speed, unless pitchbend is 0 or less.
func (p *Player) SetPitchbend(now Time, handle sample.Handle, pitchbend int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.update(now)
	if s := p.voices.find(handle); s != nil && pitchbend > 0 {
		s.setPitchbend(pitchbend)
	}
}

// SetVolumePan changes a sample's volume and pan.
func (p *Player) SetVolumePan(now Time, handle sample.Handle, volume, pan int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.update(now)
	if s := p.voices.find(handle); s != nil {
		s.setVolumePan(volume, pan)
	}
}

// Stop stops one sample.
func (p *Player) Stop(now Time, handle sample.Handle) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.update(now)
	p.voices.stop(handle)
}

// StopAll stops every sample and sets the pause count to 0.
func (p *Player) StopAll() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.bus.SetHeld(true) // Holding the bus first makes all the samples stop at the same frame.
	p.voices.stopAll()
	p.pauses, p.focusPause = 0, 0
	p.applyHold()
}

// Pause adds one to the pause count.
func (p *Player) Pause(now Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.update(now)
	p.pauses++
	p.applyHold()
}

// Resume takes one from the pause count, unless that is 0.
func (p *Player) Resume(now Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.update(now)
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
func (p *Player) applyHold() { p.bus.SetHeld(p.pauses > 0 || p.unfocused) }

// PausedCount returns the pause count.
func (p *Player) PausedCount() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.pauses + p.focusPause
}

// StartTime returns the game clock at a sample's start, 1 if that was 0, or 0 if the sample is not playing.
func (p *Player) StartTime(now Time, handle sample.Handle) uint32 {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.expire(now)
	if s := p.voices.find(handle); s != nil {
		return max(s.startTime, 1)
	}
	return 0
}

// SetMasterVolume scales all samples.
func (p *Player) SetMasterVolume(volume int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.master = core.ClampVolume(volume)
	p.bus.SetGain(core.Gain(p.master))
}

// SetInverseStereo swaps the samples' left and right, or stops doing so.
func (p *Player) SetInverseStereo(inverse bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inverse = inverse
	p.bus.SetSwapped(inverse)
}

// Status returns a snapshot of the samples.
func (p *Player) Status(now Time) sample.Status {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.expire(now)
	status := sample.Status{
		Steals: p.voices.steals, PausedCount: p.pauses + p.focusPause, MasterVolume: p.master,
		InverseStereo: p.inverse, FadeLevel: p.Fader.currentLevel(),
	}
	for slot, s := range p.voices.slots {
		if p.voices.isPlaying(s) {
			status.Voices[slot] = new(s.status())
		}
	}
	for _, s := range p.voices.waiting {
		status.Waiting = append(status.Waiting, s.status())
	}
	return status
}
