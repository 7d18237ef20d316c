//go:build !android

package oto

import (
	"cmp"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/alsa"
	"github.com/goail/goail/backend/internal/pulse"
)

// These are the default latencies.
const (
	// A server enlarges this buffer by itself if its sink takes more at a time.
	pulseLatency = 26 * time.Millisecond

	// ALSA does not tell how much a sound server behind it takes at a time. This is enough for 2048 frames.
	alsaLatency = 66 * time.Millisecond
)

// serverSeen is set once the process has reached a sound server. From then on the sound cards are left alone, because
// a server that is restarting could not use a card that this process has opened.
var serverSeen atomic.Bool

func open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	stream, err := pulse.Open(cmp.Or(latency, pulseLatency), pull)
	if !errors.Is(err, pulse.ErrNoServer) {
		serverSeen.Store(true)
	}
	// ALSA's default device usually leads to the server too, and would hang on one that does not answer.
	if err == nil || errors.Is(err, pulse.ErrNoAnswer) {
		return stream, err
	}
	devices := alsa.Defaults()
	if !serverSeen.Load() {
		devices = append(devices, alsa.Cards()...)
	}
	stream, alsaErr := alsa.Open(devices, cmp.Or(latency, alsaLatency), pull)
	if alsaErr != nil {
		return nil, fmt.Errorf("%w, and %w", err, alsaErr)
	}
	return stream, nil
}
