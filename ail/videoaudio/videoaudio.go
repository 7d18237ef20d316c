// Package videoaudio has the types and limits of the calls that play a cutscene's soundtrack,
// which the engine declares in VIDEO_AUDIO.H. The calls themselves are methods of ail.System.
package videoaudio

import (
	"errors"
	"time"
)

// MaxQueued is the most pushed bytes that may wait to be played.
const MaxQueued = 64 << 20

// ErrQueueFull means that a push was dropped because of [MaxQueued].
var ErrQueueFull = errors.New("the soundtrack's queue would pass 64 MiB")

// Status is a snapshot of the soundtrack.
type Status struct {
	// Started is true while there is a soundtrack, and Playing is true while it is not paused.
	Started, Playing bool
	// Position is how much of it has been heard.
	Position time.Duration
	// Queued is how much of it has been pushed and waits to be mixed.
	Queued time.Duration
}
