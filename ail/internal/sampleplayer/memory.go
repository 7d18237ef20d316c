package sampleplayer

import (
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/goail/goail/ail/internal/core"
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
	for i := range m.spare {
		spare := m.spare[i].Swap(nil)
		if spare != nil && cap(*spare)/2 <= len(file) && len(file) <= cap(*spare) {
			*spare = append((*spare)[:0], file...)
			return spare
		}
		m.spare[i].CompareAndSwap(nil, spare)
	}
	return new(core.Clone(file))
}

// recycle takes back a copy that is no longer read. A large one goes back to the operating system
// soon: a game makes little garbage, so the next collection might otherwise be minutes away.
func (m *fileMemory) recycle(file *[]byte) {
	if cap(*file) > maxReusedSize {
		m.giveBack.Reset(returnDelay)
		return
	}
	m.spare[m.next.Add(1)%uint32(len(m.spare))].Store(file)
}
