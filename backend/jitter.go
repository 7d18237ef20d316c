package backend

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

const (
	// settleTime is how long a new stream may pull unevenly while the device adjusts to it.
	settleTime = 500 * time.Millisecond

	// lagMemory is how slowly a lag is forgiven. Forgiving it absorbs the drift between the device's clock and ours.
	lagMemory = time.Second

	// The buffer doubles after growAfter checks that found underruns, none further than strikeMemory from the last.
	growAfter    = 3
	strikeMemory = 15 * time.Second

	// shrinkAfter is how long a grown buffer must go without an underrun before it is halved.
	shrinkAfter = time.Minute
)

// meter infers underruns from the times of the pulls, since neither oto nor SDL tells of them. The zero meter finds
// none.
type meter struct {
	margin  time.Duration // the lag at which the device runs dry
	settled time.Time
	due     time.Time     // when the sound of the last pull is used up
	lag     time.Duration // how far the pulls have fallen behind real time
}

func newMeter(margin time.Duration, now time.Time) meter {
	return meter{margin: margin, settled: now.Add(settleTime), due: now}
}

// ranDry notes a pull, and reports whether it came too late.
func (m *meter) ranDry(now time.Time, frames int) bool {
	length := driver.Duration(frames)
	m.lag += now.Sub(m.due)
	m.due = now.Add(length)
	if m.margin == 0 || now.Before(m.settled) {
		m.lag = 0
		return false
	}
	if m.lag > m.margin {
		m.lag = 0
		return true
	}
	m.lag -= time.Duration(float64(m.lag) * min(length.Seconds()/lagMemory.Seconds(), 1))
	return false
}

// sizer decides how large the buffer should be.
type sizer struct {
	doublings int // of the latency that the Output began with
	underruns int // the count at the last check
	strikes   int
	calmSince time.Time
}

// check reports whether doublings has changed. Resizing breaks the sound for a moment, so shrinking waits for silence.
func (s *sizer) check(now time.Time, underruns int, canGrow, silent bool) bool {
	calm := now.Sub(s.calmSince)
	if underruns == s.underruns {
		if s.doublings == 0 || calm < shrinkAfter || !silent {
			return false
		}
		s.doublings--
		s.strikes, s.calmSince = 0, now
		return true
	}

	if calm > strikeMemory {
		s.strikes = 0
	}
	s.underruns, s.calmSince = underruns, now
	if s.strikes++; s.strikes < growAfter || !canGrow {
		return false
	}
	s.doublings++
	s.strikes = 0
	return true
}
