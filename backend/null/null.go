// Package null is the driver without a device.
package null

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

// Driver pulls sound in real time and drops it.
type Driver struct{}

// Name returns "null".
func (Driver) Name() string { return "null" }

// Open starts pulling.
func (Driver) Open(_ time.Duration, pull func([]float32)) (driver.Stream, error) {
	s := &stream{make(chan struct{}), make(chan struct{})}
	go func() {
		defer close(s.done)
		buf := make([]float32, 441*driver.Channels)
		tick := time.NewTicker(10 * time.Millisecond)
		defer tick.Stop()
		for {
			select {
			case <-s.stop:
				return
			case <-tick.C:
				pull(buf)
			}
		}
	}()
	return s, nil
}

type stream struct{ stop, done chan struct{} }

func (s *stream) Close() error {
	close(s.stop)
	<-s.done
	return nil
}
