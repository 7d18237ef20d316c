// Package null is the driver without a device. It pulls sound in real time and drops it, so that sounds start and end
// when they would on a sound card.
package null

import (
	"sync"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/pace"
)

// quietPeriod is how long the stream sleeps through silence. Waking up is nearly all that it costs.
const quietPeriod = 5 * pace.Period

// Driver is the null driver.
type Driver struct{}

// Name returns "null".
func (Driver) Name() string { return "null" }

// Open starts pulling. It ignores the latency, and never fails.
func (Driver) Open(_ time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	s := &stream{stop: make(chan struct{})}
	s.running.Go(func() { s.run(pull) })
	return s, nil
}

type stream struct {
	stop    chan struct{}
	running sync.WaitGroup
}

func (s *stream) run(pull func(stereo []float32)) {
	opened := time.Now()
	pacer := pace.Pacer{Until: opened}
	var heard bool
	listen := func(stereo []float32) {
		pull(stereo)
		heard = heard || pace.Audible(stereo)
	}
	timer := time.NewTimer(pace.Period)
	defer timer.Stop()
	for {
		select {
		case <-s.stop:
			return
		case <-timer.C:
		}
		now := time.Now()
		heard = false
		pacer.Advance(now, listen)
		// Silence is pulled ahead, not caught up with, so that a sound that starts meanwhile is late, not cut short.
		// Keeping to a beat from the opening lets the supervisor's checks share these wake-ups.
		wake := now.Add(quietPeriod - now.Sub(opened)%quietPeriod)
		for until := now.Add(pace.Period); !heard && until.Before(wake.Add(pace.Period)); until = until.Add(pace.Period) {
			pacer.Advance(until, listen)
		}
		if heard {
			wake = now.Add(pace.Period)
		}
		timer.Reset(time.Until(wake))
	}
}

func (*stream) Info() driver.Info { return driver.Info{Device: "none"} }
func (*stream) Err() error        { return nil }

func (s *stream) Close() error {
	close(s.stop)
	s.running.Wait()
	return nil
}
