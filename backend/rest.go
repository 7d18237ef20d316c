package backend

import "github.com/goail/goail/backend/driver"

// restAfter is how many checks in a row must find nothing to render: a second's worth.
const restAfter = 5

// Wake ends a rest. Call it after anything that makes Config.Idle false. It never blocks,
// and render may call it.
func (o *Output) Wake() {
	o.woken.Store(true)
	if o.feed.resting.CompareAndSwap(true, false) {
		select {
		case o.wakes <- struct{}{}:
		default:
		}
	}
}

// restIfIdle stops the pulls of a stream that has long had nothing to play. Waking up for
// them is nearly all the time that an output takes.
func (s *supervisor) restIfIdle() {
	stream, able := s.stream.(driver.Suspender)
	if old, ok := s.stream.(driver.Rester); ok {
		stream, able = rester{old}, true
	}
	if !able || s.config.Idle == nil || s.rester != nil {
		return
	}
	if s.woken.Swap(false) || !s.config.Idle() {
		s.busyChecks = restAfter
		return
	}
	if s.busyChecks = max(s.busyChecks-1, 0); s.busyChecks > 0 {
		return
	}
	// A Wake either comes before this store, and is seen after it, or comes after it and sees it.
	if s.feed.resting.Store(true); s.woken.Load() {
		s.feed.resting.Store(false)
		return
	}
	s.feed.expect(0)
	stream.Suspend()
	s.rester = stream
}

func (s *supervisor) wake() {
	if s.rester == nil || s.feed.resting.Load() {
		return
	}
	s.feed.expect(s.margin)
	err := s.rester.Resume()
	if s.rester = nil; err != nil {
		s.lose(err)
	}
}

type rester struct{ driver.Rester }

func (r rester) Suspend()      { r.Rest() }
func (r rester) Resume() error { return r.Wake() }
