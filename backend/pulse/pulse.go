// Package pulse is the driver for a PulseAudio server, or for PipeWire's replacement for one. It speaks the server's
// protocol itself, so it needs no C library. It works on Linux only.
//
// It finds the server as other programs do, from PULSE_SERVER, client.conf and the usual sockets. It plays on the sink
// that PULSE_SINK or client.conf names. If there is no such sink it plays on the default one, and follows that.
package pulse

import (
	"errors"
	"time"

	"github.com/goail/goail/backend/driver"
)

var errNoServer = errors.New("no PulseAudio server")

// Driver is the PulseAudio driver.
type Driver struct{}

// Name returns "pulse".
func (Driver) Name() string { return "pulse" }

// Open starts a stream on the default sink.
func (d Driver) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	return d.OpenDevice("", latency, pull)
}
