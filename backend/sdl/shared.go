package sdl

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// shared is the state of the one SDL that a process has.
var shared struct {
	// The mutex guards the fields below, and each stream's handle and quitAt. It is held for every call to SDL, except
	// for those on SDL's audio thread.
	sync.Mutex

	sdl         *library // This is nil until SDL has been loaded.
	lastID      uintptr  // The newest stream has this number.
	streamCount int

	// undoKeepSink, if not nil, is called when the last stream closes.
	undoKeepSink func()
}

// stuckAfter is how long a call to SDL may take before it is given up. SDL has deadlocks of its own, which the loss of
// a device or a sound server can set off.
const stuckAfter = 2 * time.Second

var errStuck = errors.New("SDL does not answer")

// stuckCalls counts the calls that were given up and have not returned since.
var stuckCalls atomic.Int32

// withSDL runs f while it holds the lock of shared, and returns its error. If SDL is stuck, it returns errStuck instead,
// and f runs to its end in the background if SDL ever recovers.
func withSDL(f func() error) error {
	done := make(chan error, 1)
	go func() {
		shared.Lock()
		defer shared.Unlock()
		done <- f()
	}()
	if stuckCalls.Load() > 0 {
		return errStuck
	}
	select {
	case err := <-done:
		return err
	case <-time.After(stuckAfter):
		stuckCalls.Add(1)
		go func() {
			<-done
			stuckCalls.Add(-1)
		}()
		return errStuck
	}
}
