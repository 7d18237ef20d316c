package hq

import (
	"fmt"

	"github.com/goail/goail/ail/sample"
)

// A Line is one line of spoken dialogue.
type Line struct {
	// Bank is the name of its archive in the game's VOX folder, without the extension, such as "EN_000".
	Bank string
	// Number is its entry in that archive.
	Number int
}

// Speak plays a line of dialogue in place of any other, scaled by the player's voice volume.
// A long line is stored in parts, which follow each other with no gap. For a speaker in the
// scene, take the volume and the pan from [View.Balance].
//
// An error comes from the [Assets] or from PlaySample. The previous line has stopped all the same.
func (l *Layer) Speak(line Line, volume, pan int) error {
	l.StopSpeaking()
	parts, err := l.assets.Dialogue(line)
	if err == nil {
		_, err = l.sys.PlaySampleParts(parts, sample.Dialogue, sample.PitchbendNormal, 1, scale(l.volumes.Voice, volume), pan)
	}
	if err != nil {
		return fmt.Errorf("line %d of %s: %w", line.Number, line.Bank, err)
	}
	return nil
}

// IsSpeaking reports whether a line of dialogue is playing or paused.
func (l *Layer) IsSpeaking() bool { return l.IsPlaying(sample.Dialogue) }

// StopSpeaking stops the dialogue.
func (l *Layer) StopSpeaking() { l.Stop(sample.Dialogue) }
