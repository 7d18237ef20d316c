package script

import (
	"slices"
	"sync"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
)

// A meter measures the very output, live and offline alike. The library's own levels are
// taken before the limiter, and are too slow to tell a short silence.
type meter struct {
	mu      sync.Mutex
	recent  [2 * ail.SampleRate / 10]float32 // a ring of magnitudes
	at      int
	highest float32 // since restart
}

func (m *meter) measure(stereo []float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, v := range stereo {
		v = max(v, -v)
		m.recent[m.at], m.at, m.highest = v, (m.at+1)%len(m.recent), max(m.highest, v)
	}
}

func (m *meter) restart() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.highest = 0
}

func (m *meter) level() decibels {
	m.mu.Lock()
	defer m.mu.Unlock()
	return toDecibels(slices.Max(m.recent[:]))
}

func (m *meter) peak() decibels {
	m.mu.Lock()
	defer m.mu.Unlock()
	return toDecibels(m.highest)
}

// A meteredDriver shows a meter all that a driver pulls.
type meteredDriver struct {
	backend.Driver
	meter *meter
}

func (d meteredDriver) Open(latency time.Duration, pull func([]float32)) (driver.Stream, error) {
	return d.Driver.Open(latency, func(stereo []float32) {
		pull(stereo)
		d.meter.measure(stereo)
	})
}
