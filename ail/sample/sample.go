// Package sample has the types and constants of the calls that play sound effects and dialogue,
// which the engine declares in SAMPLE.H. The calls themselves are methods of ail.System.
//
// Volumes and pans run from 0 to 127 and are clamped. A pitchbend is a speed times 4096.
package sample

import "errors"

const (
	// MaxVoices is how many samples sound at once.
	MaxVoices = 12
	// MaxWaiting is how many endless loops may wait for a voice.
	MaxWaiting = 32
	// PitchbendNormal plays a sample at its own rate.
	PitchbendNormal = 4096
	// MaxPitchbend plays it eight times as fast.
	MaxPitchbend = 8 * PitchbendNormal
	// MaxVolume is full volume.
	MaxVolume = 127
	// PanCentre gives both sides the same gain. A pan of 0 is left, and 127 is right.
	PanCentre = 64
	// Forever is the repeat count of an endless loop.
	Forever = 0
	// Dialogue is the user number that the engine plays speech with.
	Dialogue = 0x1234
)

// ErrNoVoice means that every voice is taken by a sample of higher priority.
var ErrNoVoice = errors.New("every voice has a sample of higher priority")
