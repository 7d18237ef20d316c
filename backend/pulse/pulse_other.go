//go:build !linux

package pulse

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

// OpenDevice fails on this system.
func (Driver) OpenDevice(string, time.Duration, func([]float32)) (driver.Stream, error) {
	return nil, errNoServer
}

// Devices fails on this system.
func (Driver) Devices() ([]string, error) { return nil, errNoServer }
