package backend

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

// suspendAfter is how many checks in a row must find nothing to play before the stream is suspended. They take a second.
const suspendAfter = 3

// Wake resumes an Output that is suspended because it had nothing to play. Call it after anything that makes
// Config.Idle return false. It never blocks, and the render function may call it.
func (o *Output) Wake() {
	o.woken.Store(true)
	wasSuspended := o.renderer.suspended.Swap(false)
	if wasSuspended {
		select {
		case o.wakes <- struct{}{}:
		default:
		}
	}
}

// staysIdle reports whether a stream that is running has had nothing to play for a while. It is given the worst lag since
// the last check.
func (s *supervisor) staysIdle(lag time.Duration) bool {
	if s.config.Idle == nil || s.suspendedStream != nil {
		return false
	}
	if woken := s.woken.Swap(false); woken || !s.config.Idle() {
		s.idleChecks, s.idleLag = 0, 0
		return false
	}
	s.idleChecks, s.idleLag = s.idleChecks+1, max(s.idleLag, lag)
	return s.idleChecks >= suspendAfter
}

// suspend stops the pulls, if the stream can. Most of the CPU time of a silent Output goes into waking up for the device.
func (s *supervisor) suspend() {
	s.idleChecks, s.idleLag = 0, 0
	stream, ok := s.stream.(driver.Suspender)
	if !ok {
		return
	}
	// No call of Wake is missed. One that comes before this store has set woken, and one that comes after it finds
	// the renderer suspended.
	s.renderer.suspended.Store(true)
	if s.woken.Load() {
		s.renderer.suspended.Store(false)
		return
	}
	stream.Suspend()
	s.suspendedStream = stream
}

// resume restarts the stream after Wake.
func (s *supervisor) resume() {
	stream := s.suspendedStream
	if stream == nil || s.renderer.suspended.Load() {
		return
	}
	s.suspendedStream = nil
	s.renderer.restart()
	if err := stream.Resume(); err != nil {
		s.lose(err)
	}
}
