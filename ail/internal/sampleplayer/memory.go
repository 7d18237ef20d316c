package sampleplayer

import (
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"
)

const (
	// maxReusedSize is the largest copy that is kept for reuse. It is above the largest sound that the game ships.
	maxReusedSize = 1 << 20
	// returnDelay lets several large samples stop before one garbage collection frees them all.
	returnDelay = time.Second
)

// A fileMemory holds the copies that PlaySample makes of the caller's files.
//
// Fresh memory costs page faults and garbage collections, which take many times as long as the copy,
// so the copies of ended samples are reused. It takes no lock, because samples also end on the audio thread.
type fileMemory struct {
	spare    [8]atomic.Pointer[[]byte]
	next     atomic.Uint32 // It counts recycled copies, to fill the places of spare in turn.
	giveBack *time.Timer
}

func newFileMemory() *fileMemory {
	m := &fileMemory{giveBack: time.AfterFunc(time.Hour, debug.FreeOSMemory)}
	m.giveBack.Stop()
	return m
}

// copyOf returns a copy of file.
func (m *fileMemory) copyOf(file []byte) *[]byte {
	if len(file) > maxReusedSize {
		return new(copyLarge(file))
	}
	for i := range m.spare {
		spare := m.spare[i].Swap(nil)
		if spare != nil && cap(*spare)/2 <= len(file) && len(file) <= cap(*spare) {
			*spare = append((*spare)[:0], file...)
			return spare
		}
		m.spare[i].CompareAndSwap(nil, spare)
	}
	return new(slices.Clone(file))
}

// copyLarge copies in pieces. The runtime cannot interrupt one long copy, so a garbage collection
// that starts meanwhile would stop the audio thread until the copy was over.
func copyLarge(file []byte) []byte {
	copied := make([]byte, 0, len(file))
	for piece := range slices.Chunk(file, 128<<10) {
		copied = appendPiece(copied, piece)
	}
	return copied
}

// appendPiece must stay a real call, because the start of a function is where the runtime can interrupt.
//
//go:noinline
func appendPiece(copied, piece []byte) []byte { return append(copied, piece...) }

// recycle takes back a copy that is no longer read. A large one goes back to the operating system
// soon: a game makes little garbage, so the next collection might otherwise be minutes away.
func (m *fileMemory) recycle(file *[]byte) {
	if cap(*file) > maxReusedSize {
		m.giveBack.Reset(returnDelay)
		return
	}
	m.spare[m.next.Add(1)%uint32(len(m.spare))].Store(file)
}
