//go:build !cgo && (android || ios || freebsd)

package oto

import (
	"errors"
	"runtime"
	"time"

	"github.com/goail/goail/backend/driver"
)

// open fails, because oto does not compile without cgo on these systems. Programs that use another driver still build.
func open(time.Duration, func([]float32)) (driver.Stream, error) {
	return nil, errors.New("on " + runtime.GOOS + " this backend needs cgo: build with CGO_ENABLED=1, or use backend/pull")
}
