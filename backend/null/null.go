// Package null is the driver without a device. It pulls sound in real time and discards it, so that sounds start and end
// when they would on a sound card.
package null

import (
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
	s := &stream{pull: pull}
	return s, s.Resume()
}

type stream struct {
	pull          func(stereo []float32)
	stop, stopped chan struct{} // These are nil while the stream is suspended.
}

func (s *stream) Resume() error {
	s.stop, s.stopped = make(chan struct{}), make(chan struct{})
	go s.run(&pace.Pacer{Until: time.Now()})
	return nil
}

func (s *stream) run(pacer *pace.Pacer) {
	defer close(s.stopped)
	ticker := time.NewTicker(pace.Period)
	defer ticker.Stop()
	for {
		select {
		case <-s.stop:
			return
		case <-ticker.C:
			pacer.Advance(time.Now(), s.pull)
		}
	}
}

func (s *stream) Suspend() {
	if s.stop != nil {
		close(s.stop)
		<-s.stopped
		s.stop, s.stopped = nil, nil
	}
}

func (*stream) Info() driver.Info { return driver.Info{Device: "none"} }
func (*stream) Err() error        { return nil }

func (s *stream) Close() error {
	s.Suspend()
	return nil
}
