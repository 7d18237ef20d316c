package mixer

import "github.com/goail/goail/mixer/internal/kernel"

// Levels tells how loud the mix is before the limiter, where 1 is full scale.
type Levels struct {
	// Peak is the highest magnitude of the last half second or so, on the left and the right.
	Peak [2]float32
	// Highest is the highest magnitude so far.
	Highest float32
	// LimiterGain is 1, or less while the limiter turns the mix down.
	LimiterGain float32
}

// A meter keeps the peaks of two windows, so that a reading covers at least one whole.
type meter struct {
	current, previous [2]float32
	frames            int // in current
	highest           float32
}

const meterWindow = Rate / 3

// measure takes in a chunk and returns its peak.
func (m *meter) measure(chunk stereo) float32 {
	if m.frames >= meterWindow {
		*m = meter{previous: m.current, highest: m.highest}
	}
	left, right := kernel.Peak(chunk.left()), kernel.Peak(chunk.right())
	m.current = [2]float32{max(m.current[0], left), max(m.current[1], right)}
	m.frames += chunk.len()
	m.highest = max(m.highest, left, right)
	return max(left, right)
}

func (m *meter) levels(limiterGain float32) Levels {
	peak := [2]float32{max(m.current[0], m.previous[0]), max(m.current[1], m.previous[1])}
	return Levels{Peak: peak, Highest: m.highest, LimiterGain: limiterGain}
}
