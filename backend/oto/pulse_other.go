//go:build !linux

package oto

import (
	"errors"
	"time"

	"github.com/goail/goail/backend/driver"
)

func openPulse(time.Duration, func([]float32)) (driver.Stream, error) {
	return nil, errors.ErrUnsupported
}
