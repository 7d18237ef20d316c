package sampleplayer

import (
	"sync/atomic"

	"github.com/goail/goail/ail/internal/core"
)

// A fileMemory holds the copies that PlaySample makes of the caller's files.
//
// Fresh memory costs page faults and garbage collections, which take many times as long as the copy,
// so the copies of ended samples are reused. It takes no lock, because samples also end on the audio thread.
type fileMemory struct {
	core  *core.Core
	spare [8]atomic.Pointer[[]byte]
	next  atomic.Uint32 // It counts recycled copies, to fill the places of spare in turn.
}

// copyOf returns a copy of file. It reuses a spare copy if that is large enough, and at most twice the size.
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

// recycle takes back a copy that is no longer read. A large one is not kept.
func (m *fileMemory) recycle(file *[]byte) {
	if cap(*file) > core.LargeSize {
		m.core.ReturnMemory()
		return
	}
	m.spare[m.next.Add(1)%uint32(len(m.spare))].Store(file)
}
