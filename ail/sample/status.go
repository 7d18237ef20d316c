package sample

import "time"

// Playing is the state of one sample. It has the fields of the engine's SAMPLE_PLAYING, and a few more.
type Playing struct {
	Handle                         Handle
	User                           uint32
	Pitchbend, Repeat, Volume, Pan int
	Priority                       Priority
	// Stole is the sample whose voice this one took when it started, or 0 if it found a free voice.
	Stole Handle
	// Position is how far the current repeat has come, and Length is how long one repeat is, both at normal pitch.
	Position, Length time.Duration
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
