package backend

import (
	"errors"
	"fmt"
	"time"

	"github.com/goail/goail/backend/driver"
)

const (
	// lostAfter is the stall at which a device is given up. A Bluetooth speaker may take over a second to wake.
	lostAfter = 2 * time.Second

	// backAfter is how many checks in a row a reopened device must pass. A dead one may still fill its buffer once.
	backAfter = 3

	retryPeriod = time.Second
)

// supervisor owns an Output's stream: it watches it, replaces it, and reports what happens to it.
type supervisor struct {
	*Output
	ticks chan time.Duration // the length of the present stall, at each step of the clock

	stream   driver.Stream // nil while the device is gone
	openedAt time.Time
	passed   int // checks in a row at which the stream was pulling

	lost    bool
	final   bool // the driver must not be reopened
	retryAt time.Time

	base  time.Duration // the latency of the first stream
	sizer sizer

	margin     time.Duration    // of the stream
	rester     driver.Suspender // the stream, while it rests
	busyChecks int              // to go before it may

	panicReported bool
}

// run supervises until the Output is closed, and returns the error of closing the stream.
func (s *supervisor) run() error {
	s.base = s.Status().Latency
	for {
		select {
		case <-s.stop:
			return s.release()
		case <-s.wakes:
			s.wake()
		case stall := <-s.ticks:
			s.step(stall)
		}
	}
}

func (s *supervisor) step(stall time.Duration) {
	if err := s.feed.panicked.Load(); err != nil && !s.panicReported {
		s.panicReported = true
		s.report(s.fault("played silence", *err))
	}
	if s.stream == nil {
		if s.final || time.Now().Before(s.retryAt) {
			return
		}
		if err := s.reopen(); err != nil {
			s.lose(err)
		}
		return
	}

	switch err := s.stream.Err(); {
	case err != nil:
		s.lose(err)
	case min(stall, time.Since(s.openedAt)) >= lostAfter:
		s.lose(errors.New("it stopped asking for sound"))
	case stall > 0:
		s.passed = 0
	case s.lost:
		if s.passed++; s.passed >= backAfter {
			s.setLost(nil)
		}
	default:
		s.resize()
		s.restIfIdle()
	}
}

// resize reopens the stream if its underruns call for another size of buffer.
func (s *supervisor) resize() {
	canGrow := s.base<<s.sizer.doublings < MaxLatency
	silent := !s.feed.audible.Swap(false)
	if !s.sizer.check(time.Now(), int(s.feed.underruns.Load()), canGrow, silent) {
		return
	}
	// A device that jitters may well die now, and hang the driver before any loss has been reported.
	reopened := make(chan error)
	go func() {
		_ = s.release() // only the new stream matters
		reopened <- s.reopen()
	}()
	var err error
	select {
	case err = <-reopened:
	case <-time.After(lostAfter):
		s.setLost(errors.New("it does not answer"))
		err = <-reopened
	}
	if err != nil {
		s.lose(err)
	}
}

func (s *supervisor) reopen() error {
	if s.feed.ended.Load() {
		return nil
	}
	latency := s.config.Latency
	if s.sizer.doublings > 0 {
		latency = min(s.base<<s.sizer.doublings, MaxLatency)
	}
	return s.open(latency)
}

func (s *supervisor) open(latency time.Duration) (err error) {
	// Opening is where a driver parses settings and binds foreign code, and nobody could catch a panic here.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	stream, err := s.config.Driver.Open(latency, s.feed.pull)
	if err != nil {
		return err
	}
	s.stream, s.openedAt, s.passed = stream, time.Now(), 0
	info := stream.Info()
	s.margin = info.Margin
	s.feed.expect(s.margin)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.status.Device, s.status.Latency = info.Device, info.Latency
	return nil
}

func (s *supervisor) release() error {
	stream := s.stream
	if stream == nil {
		return nil
	}
	s.stream, s.rester = nil, nil
	s.feed.resting.Store(false)
	s.feed.expect(0)
	return stream.Close()
}

// lose reports first, since closing a dead device may take any time.
func (s *supervisor) lose(cause error) {
	if !s.lost {
		s.setLost(cause)
	}
	_ = s.release() // the loss says it all
	s.final, s.retryAt = errors.Is(cause, driver.ErrFinal), time.Now().Add(retryPeriod)
}

// setLost records and reports a loss, or with nil its end.
func (s *supervisor) setLost(cause error) {
	var loss error
	if s.lost = cause != nil; s.lost {
		loss = s.fault("lost the sound device", cause)
	}
	s.mu.Lock()
	s.status.Lost = s.lost
	s.mu.Unlock()
	s.report(loss)
}

func (s *supervisor) report(err error) {
	if !s.feed.ended.Load() {
		s.config.Report(err)
	}
}
