package core

import (
	"runtime/debug"
	"slices"
	"time"
)

const (
	// LargeSize is the number of bytes above which a sound's memory is worth giving back to the
	// operating system. It is above the largest sound that the game ships.
	LargeSize = 1 << 20
	// ReturnDelay lets several large sounds stop before one garbage collection frees them all.
	ReturnDelay = time.Second
)

func newReturnTimer() *time.Timer {
	timer := time.AfterFunc(time.Hour, debug.FreeOSMemory)
	timer.Stop()
	return timer
}

// ReturnMemory is called when a large sound is no longer needed, and has its memory given back to the operating
// system soon. A game makes little garbage, so the next collection might otherwise be minutes away.
// The audio thread may call it.
func (c *Core) ReturnMemory() { c.returnTimer.Reset(ReturnDelay) }

// Clone is bytes.Clone for data of any size. The runtime cannot interrupt one long copy, so a garbage
// collection that started meanwhile would stop the audio thread until the copy was over.
func Clone(data []byte) []byte {
	copied := make([]byte, 0, len(data))
	for piece := range slices.Chunk(data, 128<<10) {
		copied = appendPiece(copied, piece)
	}
	return copied
}

// appendPiece must stay a real call, because the start of a function is where the runtime can interrupt.
//
//go:noinline
func appendPiece(copied, piece []byte) []byte { return append(copied, piece...) }
