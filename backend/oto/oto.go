// Package oto is the default driver. It needs no C compiler and no library to be installed: it plays through
// PulseAudio or ALSA, WASAPI or Core Audio, by way of github.com/ebitengine/oto.
//
// Oto allows a process one context for ever, which can neither reconnect nor change the size of its buffer. Where
// that is not enough and there is a PulseAudio server, the driver opens a stream on the server itself.
package oto

import (
	"cmp"
	"errors"
	"runtime"
	"time"
	"unsafe"

	"github.com/ebitengine/oto/v3"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/pulse"
)

const (
	defaultLatency = 33 * time.Millisecond
	startTimeout   = 2 * time.Second
	frameSize      = 4 * driver.Channels
)

// Driver is the oto driver.
type Driver struct{}

// Name returns "oto".
func (Driver) Name() string { return "oto" }

// Open starts a stream on the system's default device.
func (Driver) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	latency = cmp.Or(latency, defaultLatency)
	buffer := latency * 2 / 3
	if s, err := pulse.Open(latency, pull); !errors.Is(err, pulse.ErrNoServer) {
		return s, err
	}

	deadline := time.After(startTimeout)
	if err := shared.acquire(buffer, deadline); err != nil {
		return nil, err
	}
	// The player must hold the most that the device takes at once, or oto pads it with silence. PulseAudio and ALSA
	// take at most three quarters of their buffer, and the rest of it is no part of the delay; others may take it all.
	reach := shared.buffer
	if runtime.GOOS == "linux" {
		reach = reach * 3 / 4
	}
	held := max(latency-reach, reach)
	s := &stream{
		info:    driver.Info{Device: "system default", Latency: reach + held, Margin: reach * 2 / 3},
		pull:    pull,
		size:    driver.Frames(held) * frameSize,
		started: make(chan struct{}),
	}
	s.player = shared.context.NewPlayer(s)
	s.player.SetBufferSize(s.size)
	s.player.Play()
	select {
	case <-s.started:
		return s, nil
	case <-deadline:
		shared.markDeaf()
		return nil, errors.Join(errors.New("the device takes no sound"), s.Close())
	}
}

type stream struct {
	info    driver.Info
	pull    func(stereo []float32)
	player  *oto.Player // oto stops a player that nothing refers to
	size    int         // of the player's buffer, in bytes
	started chan struct{}
	resting bool
	reads   int // counted up to 2, by Read alone
}

// Read tops up the player's buffer. Oto offers room for a whole buffer more, which would double the delay.
func (s *stream) Read(p []byte) (int, error) {
	p = p[:min(len(p), s.size-s.player.BufferedSize())]
	switch s.reads {
	case 0: // oto fills the buffer whether or not the device is alive, so this is no sign of life
		s.reads++
		clear(p)
		return len(p), nil
	case 1:
		s.reads++
		close(s.started)
	}
	s.pull(samples(p))
	return len(p), nil
}

func (s *stream) Info() driver.Info { return s.info }
func (*stream) Err() error          { return shared.context.Err() }

func (s *stream) Close() error {
	s.player.PauseAndStopReading()
	// The player refers to s, and oto frees a player only once nothing, s included, refers to it.
	s.player = nil
	s.Suspend()
	return nil
}

// Suspend lets the context be suspended. The player stays full of silence, which is what the device takes first on waking.
func (s *stream) Suspend() {
	if !s.resting {
		s.resting = true
		shared.release()
	}
}

func (s *stream) Resume() error {
	err := shared.acquire(shared.buffer, time.After(startTimeout))
	s.resting = err != nil
	return err
}

// samples views p, which starts an allocation and so is aligned, as floats. Only little-endian machines are supported.
func samples(p []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(p))), len(p)/4)
}
