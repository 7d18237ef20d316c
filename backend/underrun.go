package backend

import (
	"time"
)

const (
	// settleTime is how long a stream that has just started may pull unevenly, while the device adjusts to it.
	settleTime = 500 * time.Millisecond

	// lagDecay is the time constant with which the measured lag decays. Without the decay, the drift between the
	// device's clock and ours would add up to an underrun.
	lagDecay = time.Second

	// The buffer doubles when growAfter checks have found underruns, each within growWindow of the one before.
	growAfter  = 3
	growWindow = 15 * time.Second
)

// underrunDetector infers underruns from the times of the pulls, because most devices do not report them.
type underrunDetector struct {
	settled time.Time     // Pulls before this time are not judged.
	due     time.Time     // The sound of the last pull is used up at this time.
	lag     time.Duration // This is how far the pulls have fallen behind real time.
}

func newUnderrunDetector(now time.Time) underrunDetector {
	return underrunDetector{settled: now.Add(settleTime), due: now}
}

// isLate records a pull of that length, and reports whether the pulls have fallen behind by more than margin.
func (d *underrunDetector) isLate(now time.Time, length, margin time.Duration) bool {
	d.lag += now.Sub(d.due)
	d.due = now.Add(length)
	if margin == 0 || now.Before(d.settled) {
		d.lag = 0
		return false
	}
	if d.lag > margin {
		d.lag = 0
		return true
	}
	d.lag -= time.Duration(float64(d.lag) * min(length.Seconds()/lagDecay.Seconds(), 1))
	return false
}

// underrunHistory tells repeated underruns, which a larger buffer may cure, from isolated ones.
type underrunHistory struct {
	total  int       // This was the number of underruns at the last check.
	latest time.Time // This is when a check last found new underruns.
	streak int       // This many checks have found new underruns, each within growWindow of the one before.
}

// repeated takes the total number of underruns so far, and reports whether it is time to grow the buffer.
func (h *underrunHistory) repeated(now time.Time, total int) bool {
	if total == h.total {
		return false
	}
	if now.Sub(h.latest) > growWindow {
		h.streak = 0
	}
	h.total, h.latest = total, now
	h.streak = (h.streak + 1) % growAfter
	return h.streak == 0
}
