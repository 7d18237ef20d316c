// Package oto is the driver that plays through github.com/ebitengine/oto. It needs no C compiler, except on Android, iOS
// and FreeBSD, and no library has to be installed for it.
//
// Oto allows a process one context for ever. So a program that also uses oto, directly or through Ebitengine or beep,
// must use package pull instead, and a context that has failed stays silent until the program restarts.
package oto

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

// Driver is the oto driver.
type Driver struct{}

// Name returns "oto".
func (Driver) Name() string { return "oto" }

// Open starts a stream on the system's default device.
func (Driver) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	return open(latency, pull)
}
