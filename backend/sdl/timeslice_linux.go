package sdl

import (
	"time"

	"golang.org/x/sys/unix"
)

// shortTimeSlice is the shortest that Linux allows.
const shortTimeSlice = 100 * time.Microsecond

// shortenTimeSlice gives the calling thread a short time slice until restore is called, so that the threads which SDL
// starts inherit one. When all cores are busy, Linux 6.12 and later run such a thread as soon as it wakes. Unlike a
// higher priority, this needs no privilege and takes no more CPU time from others. Older kernels ignore it.
func shortenTimeSlice() (restore func()) {
	const thisThread = 0
	before, err := unix.SchedGetAttr(thisThread, 0)
	if err != nil || before.Policy != unix.SCHED_NORMAL {
		return func() {}
	}
	short := *before
	short.Runtime = uint64(shortTimeSlice)
	_ = unix.SchedSetAttr(thisThread, &short, 0) // Sound also plays without it.
	return func() { _ = unix.SchedSetAttr(thisThread, before, 0) }
}
