// Package videoaudio is the engine's VIDEO_AUDIO.H: the calls that play a cutscene's soundtrack, which the game pushes
// as it decodes the video. [Interface] has the calls and their rules, and [Player] carries them out on a bus of a mixer.
package videoaudio

import (
	"errors"
	"time"
)

// MaxQueued is the most pushed bytes that may wait to be played.
const MaxQueued = 64 << 20

// ErrQueueFull means that a push was dropped because of [MaxQueued].
var ErrQueueFull = errors.New("the soundtrack's queue would pass 64 MiB")

// Interface has the calls of VIDEO_AUDIO.H. [Player] and ail.System implement it.
// Every call is safe from any goroutine, in any order, with any argument.
type Interface interface {
	// StartVideoAudio drops the previous soundtrack, even if it then fails, and starts a paused, empty one. Its samples
	// are signed 16-bit little-endian or unsigned 8-bit, and it is stereo if channels is 2 or more.
	// It fails with sound.ErrUnsupported for a rate outside 1,000 to 192,000 Hz.
	StartVideoAudio(rate, channels int, is16Bit bool) error

	// PushVideoAudio copies data to the end of the soundtrack, and never waits for it to play. The data may end in
	// the middle of a frame. With no soundtrack it is ignored. It fails only with [ErrQueueFull].
	PushVideoAudio(data []byte) error

	// ResumeVideoAudio lets the soundtrack play. If it runs dry there is silence until the next push, and nothing is lost.
	ResumeVideoAudio()

	// PauseVideoAudio holds the soundtrack where it is.
	PauseVideoAudio()

	// StopVideoAudio drops the soundtrack.
	StopVideoAudio()
}

// Status is a snapshot of the soundtrack.
type Status struct {
	// Started is true while there is a soundtrack, and Playing is true while it is not paused.
	Started, Playing bool
	// Position is how much of it has been heard.
	Position time.Duration
	// Queued is how much of it has been pushed and waits to be mixed.
	Queued time.Duration
}
