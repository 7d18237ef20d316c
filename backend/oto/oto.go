// Package oto is the default driver. It needs no C compiler, and no library has to be installed for it.
//
// On Windows, macOS and most other systems it plays through github.com/ebitengine/oto. That library allows a process
// one context, so a program that also uses it, directly or through Ebitengine or beep, must use package pull instead.
//
// On Linux it plays on the PulseAudio or PipeWire server, or else through ALSA. It opens those itself, because oto's
// context can neither reconnect to a server nor learn how much sound a device takes at a time.
package oto

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

// Driver is the default driver.
type Driver struct{}

// Name returns "oto".
func (Driver) Name() string { return "oto" }

// Open starts a stream on the system's default device.
func (Driver) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	return open(latency, pull)
}
