package sample

import (
	"time"

	"github.com/goail/goail/mixer"
)

// Playing is the state of one sample: the header's SAMPLE_PLAYING, and a little more.
type Playing struct {
	Handle                         Handle
	User                           uint32
	Pitchbend, Repeat, Volume, Pan int
	Priority                       Priority
	// Stole is the sample whose voice this one took when it started, or 0.
	Stole Handle
	// Position is how far the current repeat has come, and Length how long one is, both at normal pitch.
	Position, Length time.Duration
}

// Status is a snapshot of the samples.
type Status struct {
	// Voices has the sample in each slot, or nil where the slot is free.
	Voices [MaxVoices]*Playing
	// Waiting has the endless loops that have no voice, in the order that they will get one.
	Waiting []Playing
	// Steals counts the voices ever taken from one sample for another.
	Steals        int
	PausedCount   int
	MasterVolume  int
	InverseStereo bool
	// FadeLevel is 1, or less during and after a fade out.
	FadeLevel float32
}

// SampleStatus returns a snapshot of the samples. Taking one changes nothing that is heard.
func (s *Samples) SampleStatus() Status {
	s.observe()
	defer s.unlock()
	status := Status{
		Steals: s.voices.steals, PausedCount: s.pauses, MasterVolume: s.master,
		InverseStereo: s.inverse, FadeLevel: s.fader.currentLevel(),
	}
	for slot, p := range s.voices.slots {
		if s.voices.isLive(p) {
			status.Voices[slot] = new(p.status())
		}
	}
	for _, p := range s.voices.waiting {
		status.Waiting = append(status.Waiting, p.status())
	}
	return status
}

func (p *play) status() Playing {
	frames, rate := int64(p.clip.Len()), p.clip.Rate()
	return Playing{
		Handle: p.handle, User: p.user, Priority: p.priority, Stole: p.victim,
		Pitchbend: p.pitchbend, Repeat: p.repeat, Volume: p.volume, Pan: p.pan,
		Position: mixer.Duration(p.voice.Position()%frames, rate), Length: mixer.Duration(frames, rate),
	}
}
