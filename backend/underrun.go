package backend

import "time"

const (
	// settleTime is how long a stream that has just started may pull unevenly, while the device adjusts to it.
	settleTime = 500 * time.Millisecond

	// lagDecay is the time constant with which the measured lag decays. Without the decay, the drift between the
	// device's clock and ours would add up to an underrun.
	lagDecay = time.Second

	// The buffer grows after growAfter underruns that it could have cured, each within growWindow of the one before.
	growAfter  = 3
	growWindow = 15 * time.Second

	// latencyPerLag times a lag is a latency that covers three times that lag, since a pull may be late by about half the
	// latency. The rest is for rarer and longer lags than those of the half second that was measured.
	latencyPerLag = 6
)

// lateness sums up the pulls between two checks.
type lateness struct {
	worstLag  time.Duration // This is the furthest that the pulls fell behind real time.
	underruns int           // They fell behind by more than the stream's margin this often.
}

// lagMeter measures how late the pulls are. That also shows the underruns of a device that does not report them.
type lagMeter struct {
	lateness
	settled time.Time     // Pulls before this time are not judged.
	last    time.Time     // This is the time of the last pull.
	lag     time.Duration // This is how far the pulls have fallen behind real time.
}

// record notes a pull of that length.
func (m *lagMeter) record(now time.Time, length, margin time.Duration) {
	m.lag += now.Sub(m.last) - length // A device asks for what it has played since the last pull.
	m.last = now
	if margin == 0 || now.Before(m.settled) {
		m.lag = 0
	}
	m.worstLag = max(m.worstLag, m.lag)
	if m.lag > margin {
		m.lag = 0
		m.underruns++
	}
	m.lag -= time.Duration(float64(m.lag) * min(length.Seconds()/lagDecay.Seconds(), 1))
}

// measure brings the status up to date, and returns how the stream has fared since the last check.
func (s *supervisor) measure() lateness {
	before, late := s.info, s.renderer.takeLateness()
	s.updateInfo()
	switch {
	case s.info.Device != before.Device: // The pulls pause while a stream moves, however large its buffer is.
		return lateness{}
	case s.info.CountsUnderruns:
		late.underruns = s.info.Underruns - before.Underruns
	}
	s.setStatus(func(status *Status) { status.Underruns += late.underruns })
	return late
}

// starves reports whether there are repeated underruns that a larger buffer would cure. It would not cure those of a
// process that was halted for longer than any buffer lasts, or those that happen although the pulls are on time.
func (s *supervisor) starves(late lateness) bool {
	if late.underruns == 0 || late.worstLag >= MaxLatency || late.worstLag < s.info.Margin/2 {
		return false
	}
	if time.Since(s.starvedAt) > growWindow {
		s.streak = 0
	}
	s.streak, s.starvedAt = s.streak+late.underruns, time.Now()
	return s.streak >= growAfter && !s.cannotGrow && max(s.latency, s.info.Latency) < MaxLatency
}

// grow enlarges the buffer enough for that lag in one step, because each step causes a gap.
func (s *supervisor) grow(lag time.Duration) {
	before := s.info.Latency
	s.resize(min(max(2*s.latency, 2*before, latencyPerLag*lag), MaxLatency), "after underruns")
	s.cannotGrow = s.stream != nil && s.info.Latency <= before
}

// shrink reduces a buffer that has grown, if pulls with that lag allow it, and reports whether it did. That causes a gap,
// so it is called only during silence.
func (s *supervisor) shrink(lag time.Duration) bool {
	latency := latencyPerLag * lag
	if lag < s.firstMargin || latency < s.config.Latency {
		latency = s.config.Latency
	} else if latency > s.latency/2 {
		return false
	}
	if latency == s.latency {
		return false
	}
	s.resize(latency, "the underruns have ended")
	return true
}

// resize reopens the stream with another latency, and logs the step.
func (s *supervisor) resize(latency time.Duration, reason string) {
	before := s.info.Latency
	s.latency, s.streak, s.cannotGrow = latency, 0, false
	s.reopen()
	if s.info.Latency != before {
		s.notice("the delay goes from %d to %d ms (%s)", before.Milliseconds(), s.info.Latency.Milliseconds(), reason)
	}
}
