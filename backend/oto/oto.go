// Package oto is the default driver. It needs no C compiler and no library to be installed: it plays through
// PulseAudio or ALSA, WASAPI or Core Audio, by way of github.com/ebitengine/oto.
//
// Oto allows a process one context for ever. The first stream therefore fixes the size of the device's buffer, and a
// sound server that has died is not connected to again.
package oto

import (
	"cmp"
	"errors"
	"runtime"
	"time"
	"unsafe"

	"github.com/ebitengine/oto/v3"

	"github.com/goail/goail/backend/driver"
)

const (
	defaultLatency = 32 * time.Millisecond
	startTimeout   = 2 * time.Second
	frameSize      = 4 * driver.Channels
)

// Driver is the oto driver.
type Driver struct{}

// Name returns "oto".
func (Driver) Name() string { return "oto" }

// Open starts a stream on the system's default device, and returns once that has taken some sound.
func (Driver) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	// The latency is split between the device's buffer and the player's, which must hold the most that the device
	// takes at once. On Linux that is about half of the device's buffer; elsewhere it may be the whole.
	latency = cmp.Or(latency, defaultLatency)
	deviceShare, playerShare := time.Duration(5), time.Duration(5)
	if runtime.GOOS == "linux" {
		playerShare = 3
	}
	deadline := time.After(startTimeout)
	if err := shared.acquire(latency*deviceShare/(deviceShare+playerShare), deadline); err != nil {
		return nil, err
	}

	s := &stream{
		pull:    pull,
		frames:  driver.Frames(max(latency-shared.buffer, shared.buffer*playerShare/deviceShare)),
		started: make(chan struct{}),
	}
	s.player = shared.context.NewPlayer(s)
	s.player.SetBufferSize(s.frames * frameSize)
	s.player.Play()
	select {
	case <-s.started:
		return s, nil
	case <-deadline: // a context whose sink has gone shows no error
		return nil, errors.Join(errors.New("the device takes no sound"), s.Close())
	}
}

type stream struct {
	pull    func(stereo []float32)
	player  *oto.Player // oto stops a player that nothing refers to
	frames  int         // the size of the player's buffer
	started chan struct{}
	reads   int // counted up to 2, by Read alone
}

// Read tops up the player's buffer. Oto offers room for a whole buffer more, which would double the delay.
func (s *stream) Read(p []byte) (int, error) {
	p = p[:min(len(p), s.frames*frameSize-s.player.BufferedSize())]
	switch s.reads {
	case 0: // oto fills the buffer whether or not the device is alive, so this is no sign of life
		s.reads++
		clear(p)
		return len(p), nil
	case 1:
		s.reads++
		close(s.started)
	}
	// Oto's buffers are whole allocations, so aligned, and every system that it plays on is little-endian.
	s.pull(unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(p))), len(p)/4))
	return len(p), nil
}

func (*stream) Device() string           { return "system default" }
func (s *stream) Latency() time.Duration { return shared.buffer + driver.Duration(s.frames) }
func (*stream) Err() error               { return shared.err() }

func (s *stream) Close() error {
	s.player.PauseAndStopReading()
	// The player refers to s, and oto frees a player only once nothing, s included, refers to it.
	s.player = nil
	shared.release()
	return nil
}
