// Package null is the driver without a device. It pulls sound in real time and drops it, so that sounds start and end
// when they would on a sound card.
package null

import (
	"sync"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/pace"
)

// Driver is the null driver.
type Driver struct{}

// Name returns "null".
func (Driver) Name() string { return "null" }

// Open starts pulling. It ignores the latency, and never fails.
func (Driver) Open(_ time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	s := &stream{stop: make(chan struct{})}
	pacer := &pace.Pacer{Until: time.Now()}
	s.running.Go(func() {
		ticker := time.NewTicker(pace.Period)
		defer ticker.Stop()
		for {
			select {
			case <-s.stop:
				return
			case <-ticker.C:
				pacer.Advance(time.Now(), pull)
			}
		}
	})
	return s, nil
}

type stream struct {
	stop    chan struct{}
	running sync.WaitGroup
}

func (*stream) Info() driver.Info { return driver.Info{Device: "none"} }
func (*stream) Err() error        { return nil }

func (s *stream) Close() error {
	close(s.stop)
	s.running.Wait()
	return nil
}
