package backend

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/goail/goail/backend/driver"
)

const (
	// lostAfter is how long a device may ask for no sound before it counts as lost. A Bluetooth speaker may take over
	// a second to wake.
	lostAfter = 2 * time.Second

	// backAfter is how long after its reopening a lost device must be pulling to count as working again. A dead device
	// may still fill its buffer once when it is opened.
	backAfter = 750 * time.Millisecond

	// retryPeriod is the pause between attempts to reopen a lost device.
	retryPeriod = 300 * time.Millisecond
)

// supervisor owns the stream of an Output. It checks it, replaces it when it fails or its buffer is too small, and
// reports what happens to it. Only the Output's own goroutine uses it.
type supervisor struct {
	*Output

	stream   driver.Stream // This is nil while the device is gone.
	info     driver.Info   // The stream last described itself like this.
	openedAt time.Time

	latency     time.Duration // The driver is asked for this latency.
	firstMargin time.Duration // This was the margin with the latency of the Config.
	streak      int           // There have been this many underruns that call for a larger buffer,
	starvedAt   time.Time     // and the last of them was at this time.
	cannotGrow  bool          // The device has ignored a request for a larger buffer.

	chosenListed bool // The driver listed the device of the Config when it was last asked.
	onDefault    bool // The default device plays in place of that one.

	lost    bool
	retryAt time.Time // The lost device is not reopened before this time.
	final   bool      // The driver has said that it must not be reopened.

	suspendedStream driver.Suspender // This is the stream while it is suspended, and otherwise nil.
	idleChecks      int              // This many checks in a row have found nothing to play,
	idleLag         time.Duration    // and this was the worst lag during them.

	panicReported bool
}

// run supervises the stream until the Output is closed, and returns the error from closing the stream.
func (s *supervisor) run(stalls <-chan time.Duration) error {
	for {
		select {
		case <-s.stop:
			return s.closeStream()
		case <-s.wakes:
			s.resume()
		case stall := <-stalls:
			s.reportPanic()
			s.check(stall)
		}
		s.reopenIfDue()
	}
}

func (s *supervisor) reportPanic() {
	if err := s.renderer.panicked.Load(); err != nil && !s.panicReported {
		s.panicReported = true
		s.report(s.wrapError("played silence", *err))
	}
}

// check acts on the state of the stream. The device has asked for no sound for the length of stall.
func (s *supervisor) check(stall time.Duration) {
	if s.stream == nil {
		return
	}
	switch err := s.stream.Err(); {
	case err != nil:
		s.lose(err)
	case stall >= lostAfter && s.info.Passive:
		// The stream stays open, so that sound is back with the very next pull.
		s.markLost(errors.New("nothing reads its sound"))
	case stall >= lostAfter && time.Since(s.openedAt) >= lostAfter:
		s.lose(errors.New("it stopped asking for sound"))
	case stall > 0:
		// The device may yet recover by itself.
	case s.lost:
		if time.Since(s.openedAt) >= backAfter {
			s.setLost(nil)
		}
	default:
		s.tend()
	}
}

// tend adjusts a stream that works.
func (s *supervisor) tend() {
	switch late := s.measure(); {
	case s.starves(late):
		s.grow(late.worstLag)
	case s.chosenReturns():
		s.reopen()
	case s.staysIdle(late.worstLag):
		if !s.shrink(s.idleLag) {
			s.suspend()
		}
	}
}

// reopen replaces a stream that works.
func (s *supervisor) reopen() {
	_ = s.closeStream() // Only the new stream matters.
	if err := s.openStream(); err != nil {
		s.lose(err)
	}
}

func (s *supervisor) reopenIfDue() {
	if s.stream != nil || s.final || time.Now().Before(s.retryAt) {
		return
	}
	// A dead device may pull once each time that it is opened, which would keep the timer from ever taking over.
	s.renderer.catchUp()
	s.reopen()
}

func (s *supervisor) openStream() (err error) {
	if s.renderer.closed.Load() {
		return errors.New("the output is closed")
	}
	// A driver parses settings and binds foreign code as it opens, and the program could not recover a panic on
	// this goroutine.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	stream, err := s.openChosen()
	if err != nil {
		return err
	}
	s.stream, s.openedAt, s.idleChecks, s.idleLag = stream, time.Now(), 0, 0
	s.renderer.restart()
	s.updateInfo()
	return nil
}

// updateInfo asks the stream to describe itself, since a server may move it or resize its buffer at any time.
func (s *supervisor) updateInfo() {
	s.info = s.stream.Info()
	s.renderer.setInfo(s.info)
	s.setStatus(func(status *Status) {
		status.Driver, status.Device, status.Latency = cmp.Or(s.info.Driver, s.config.Driver.Name()), s.info.Device, s.info.Latency
	})
}

func (s *supervisor) closeStream() error {
	stream := s.stream
	if stream == nil {
		return nil
	}
	s.stream, s.suspendedStream = nil, nil
	s.renderer.suspended.Store(false)
	s.renderer.setInfo(driver.Info{})
	return stream.Close()
}

// lose gives up the stream. The first attempt to reopen follows at once, because the device may be back already. It
// reports before it closes, because closing a dead device may take any length of time.
func (s *supervisor) lose(cause error) {
	wasLost := s.lost
	s.markLost(cause)
	_ = s.closeStream() // The loss has been reported, and this error would add nothing.
	s.final = errors.Is(cause, driver.ErrFinal)
	if wasLost {
		s.retryAt = time.Now().Add(retryPeriod)
	}
}

// markLost reports a loss, unless the device is already known to be lost.
func (s *supervisor) markLost(cause error) {
	if !s.lost {
		s.setLost(cause)
	}
}

// setLost records and reports a loss of the device or, if cause is nil, its return.
func (s *supervisor) setLost(cause error) {
	s.lost = cause != nil
	s.setStatus(func(status *Status) { status.Lost = s.lost })
	if s.lost {
		cause = s.wrapError("lost the sound device", cause)
	}
	s.report(cause)
}

func (s *supervisor) report(err error) {
	if s.config.Report != nil && !s.renderer.closed.Load() {
		s.config.Report(err)
	}
}

func (s *supervisor) notice(format string, args ...any) {
	if s.config.Notice != nil && !s.renderer.closed.Load() {
		s.config.Notice(fmt.Sprintf(format, args...))
	}
}
