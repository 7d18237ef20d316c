// Package backend plays rendered sound on a device.
package backend

import (
	"sync"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/null"
)

// Driver is one kind of sound device.
type Driver = driver.Driver

// Default returns the driver that the build chose.
func Default() Driver { return null.Driver{} }

// Config says how to open an Output.
type Config struct {
	// Driver is the kind of device; nil means Default().
	Driver Driver
	// Latency is the delay to aim for; 0 means the driver's default.
	Latency time.Duration
	// Report is told once of each loss, and given nil when sound is back.
	Report func(err error)
}

// Status is a snapshot of an Output.
type Status struct {
	Driver, Device string
	Latency        time.Duration
	Underruns      int
	Lost           bool
}

// Output is an open sound device.
type Output struct {
	name  string
	close func() error
}

// Open starts calling render in real time.
func Open(cfg Config, render func(stereo []float32)) (*Output, error) {
	if cfg.Driver == nil {
		cfg.Driver = Default()
	}
	s, err := cfg.Driver.Open(cfg.Latency, render)
	if err != nil {
		return nil, err
	}
	return &Output{cfg.Driver.Name(), sync.OnceValue(s.Close)}, nil
}

// Status returns the present state.
func (o *Output) Status() Status { return Status{Driver: o.name} }

// Close releases the device. After it returns, render is not called again.
func (o *Output) Close() error { return o.close() }
