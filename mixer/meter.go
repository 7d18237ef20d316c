package mixer

import "github.com/goail/goail/mixer/internal/kernel"

// Levels tells how loud the mix is before the limiter, where 1 is full scale.
type Levels struct {
	// Peak is the highest magnitude, on the left and the right, of the frames that the last
	// call of Render mixed. Nothing is held over from earlier calls.
	Peak [2]float32
	// Highest is the highest magnitude so far.
	Highest float32
	// LimiterGain is 1, or less while the limiter turns the mix down.
	LimiterGain float32
}

// A meter measures the peaks of the mix.
type meter struct {
	running  [2]float32 // The peaks of the Render that is under way.
	finished [2]float32 // The peaks of the last Render that has ended.
	highest  float32
}

// measure takes in a chunk and returns its peak. The last chunk of a Render publishes the result.
func (m *meter) measure(chunk stereo, last bool) float32 {
	left, right := kernel.Peak(chunk.left()), kernel.Peak(chunk.right())
	m.running = [2]float32{max(m.running[0], left), max(m.running[1], right)}
	m.highest = max(m.highest, left, right)
	if last {
		m.finished, m.running = m.running, [2]float32{}
	}
	return max(left, right)
}
