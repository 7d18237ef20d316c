package script

import (
	"math"
	"sync"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

// A meter measures the frames that go to the device or the file. The library's own levels do not
// serve for that, because they are taken before the limiter.
type meter struct {
	mu      sync.Mutex                       // guards the rest, since a device measures on its own goroutine
	recent  [2 * ail.SampleRate / 10]float32 // the last 100 ms, as a ring buffer
	next    int                              // where in recent the next sample goes
	highest float32                          // the peak since resetPeak
}

func (m *meter) measure(stereo []float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.highest = max(m.highest, peakOf(stereo))
	for len(stereo) > 0 {
		n := copy(m.recent[m.next:], stereo)
		m.next, stereo = (m.next+n)%len(m.recent), stereo[n:]
	}
}

// peakOf returns the highest magnitude. Without their signs, floats are in the same order as their bits,
// and comparing those is several times as fast.
func peakOf(samples []float32) float32 {
	var peak uint32
	for _, v := range samples {
		peak = max(peak, math.Float32bits(v)&^(1<<31))
	}
	return math.Float32frombits(peak)
}

func (m *meter) resetPeak() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.highest = 0
}

// level returns the peak of the last 100 ms or, with sinceReset, the peak since resetPeak.
func (m *meter) level(sinceReset bool) lang.Decibels {
	m.mu.Lock()
	defer m.mu.Unlock()
	if sinceReset {
		return toDecibels(m.highest)
	}
	return toDecibels(peakOf(m.recent[:]))
}

func toDecibels(peak float32) lang.Decibels { return lang.Decibels(20 * math.Log10(float64(peak))) }

// A meteredDriver passes every frame that a driver pulls through a meter.
type meteredDriver struct {
	backend.Driver
	meter *meter
}

func (d meteredDriver) metered(pull func([]float32)) func([]float32) {
	return func(stereo []float32) {
		pull(stereo)
		d.meter.measure(stereo)
	}
}

func (d meteredDriver) Open(latency time.Duration, pull func([]float32)) (driver.Stream, error) {
	return d.Driver.Open(latency, d.metered(pull))
}

func (d meteredDriver) Devices() ([]string, error) { return backend.Devices(d.Driver) }

// OpenDevice is called only for a device that has been listed, so the driver is one that can choose.
func (d meteredDriver) OpenDevice(device string, latency time.Duration, pull func([]float32)) (driver.Stream, error) {
	return d.Driver.(driver.Chooser).OpenDevice(device, latency, d.metered(pull))
}
