//go:build !linux

package pulse

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

func open(time.Duration, func([]float32)) (driver.Stream, error) { return nil, errNoServer }
