package sample

import "time"

// Playing is the state of one sample. It has the fields of the engine's SAMPLE_PLAYING, and a few more.
type Playing struct {
	Handle                         Handle
	User                           uint32
	Pitchbend, Repeat, Volume, Pan int
	Priority                       Priority
	// Started is the game clock at the sample's start.
	Started uint32
	// Stole is the sample whose voice this one took when it started, or 0 if it found a free voice.
	Stole Handle
	// Position is how far the current repeat has come, and Length is how long one repeat is, both at normal pitch.
	// Length is 0 for a replacement whose length only reading the whole file would tell.
	Position, Length time.Duration
}

// Matches reports whether handle is the sample's handle or its user number. The engine passes a user
// number either whole, or cut to the 16 bits that it has taken out of a handle.
func (p Playing) Matches(handle Handle) bool {
	if handle.Sequence() > 0 {
		return handle == p.Handle
	}
	return uint32(handle) == p.User || uint32(handle) == p.Handle.User()
}

// Status is a snapshot of the samples.
type Status struct {
	// Voices has the sample in each slot, or nil where the slot is free.
	Voices [MaxVoices]*Playing
	// Waiting has the endless loops that have no voice, in the order that they will get one.
	Waiting []Playing
	// Steals counts how often a voice has been taken from one sample for another.
	Steals        int
	PausedCount   int
	MasterVolume  int
	InverseStereo bool
	// FadeLevel is 1, or less during and after a fade-out.
	FadeLevel float32
}

// Status returns a snapshot of the samples. Taking one changes nothing.
func (p *Player) Status() Status {
	now := p.replayTime()
	p.mu.Lock()
	defer p.mu.Unlock()
	status := Status{
		Steals: p.voices.steals, PausedCount: p.pauses + p.focusPause, MasterVolume: p.master,
		InverseStereo: p.inverse, FadeLevel: p.fader.currentLevel(),
	}
	slots, waiting := p.voices.previewExpire(now)
	for slot, s := range slots {
		if s.isPlaying(now.replaying) && !s.isOverdue(now) {
			status.Voices[slot] = new(s.status())
		}
	}
	for _, s := range waiting {
		status.Waiting = append(status.Waiting, s.status())
	}
	return status
}
