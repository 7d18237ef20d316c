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

// Speak plays the line of a text box in place of any other line, scaled by the player's voice volume. The game
// gives it 127 and [sample.PanCentre]. The music drops to half its volume, and fades back when the line is over.
// A long line is stored in parts, which follow each other with no gap.
//
// An error comes from the [Assets] or from PlaySample. The previous line has stopped all the same.
func (l *Layer) Speak(line Line, volume, pan int) error {
	err := l.speak(line, volume, pan)
	if err == nil {
		l.music.lowered = true
		l.setMusicLevel(min(l.music.level, loweredLevel))
	}
	return err
}

// SpeakAt is like [Layer.Speak], for a line that a character calls out from a position. It leaves the music alone.
// Where an effect would not be heard, the line plays at the centre, with the voice volume applied twice.
func (l *Layer) SpeakAt(line Line, at Position) error {
	pan, volume, heard := l.view.Balance(at.X, at.Y, at.Distance)
	if !heard {
		pan, volume = sample.PanCentre, l.volumes.Voice
	}
	return l.speak(line, volume, pan)
}

func (l *Layer) speak(line Line, volume, pan int) error {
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
func (l *Layer) StopSpeaking() {
	l.Stop(sample.Dialogue)
	l.music.lowered = false
}
