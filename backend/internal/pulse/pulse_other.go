//go:build !linux

package pulse

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

// Open returns ErrNoServer.
func Open(time.Duration, func([]float32)) (driver.Stream, error) { return nil, ErrNoServer }

// KeepSink does nothing, because there is no server to ask on this system.
func KeepSink() (undo func(), err error) { return nil, nil }
