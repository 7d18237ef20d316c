package sdl

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/backend/driver"
)

// shared is the state of the one SDL that a process has.
var shared struct {
	// The mutex guards the fields below, and each stream's handle and quitAt. It is held for every call to SDL, except
	// for those on SDL's audio thread.
	sync.Mutex

	sdl    *library // This is nil until SDL has been loaded.
	lastID uintptr  // The newest stream has this number.
}

// stuckAfter is how long a call to SDL may take before it is given up. SDL has deadlocks of its own, which the loss of
// a device or a sound server can set off.
const stuckAfter = 2 * time.Second

var errStuck = fmt.Errorf("SDL gives %w", driver.ErrNoAnswer)

// stuckCalls counts the calls that were given up and have not returned since.
var stuckCalls atomic.Int32

// withSDL runs f while it holds the lock of shared, and returns its error. If SDL is stuck, it returns errStuck instead,
// and f runs to its end in the background if SDL ever recovers.
func withSDL(f func() error) error {
	done := make(chan error, 1)
	go func() {
		shared.Lock()
		defer shared.Unlock()
		runtime.LockOSThread() // SDL keeps a separate error message for each thread.
		defer runtime.UnlockOSThread()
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
