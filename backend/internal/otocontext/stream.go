package otocontext

import (
	"cmp"
	"errors"
	"sync"
	"time"
	"unsafe"

	"github.com/goail/goail/backend/driver"
)

const (
	frameSize = 4 * driver.Channels

	// slack is what the player holds beyond one period. It is therefore empty only if the device wanted more than it had.
	slack = 2 * time.Millisecond

	// longestPeriod is what ALSA may take at a time, whatever it was asked for, when dmix or PipeWire is behind it.
	longestPeriod = 2048 * time.Second / driver.Rate

	// fillTime is how long a device that has just started may take sound in a burst, to fill its queue.
	fillTime = 100 * time.Millisecond
)

// stream is one player of the context.
type stream struct {
	context   *Context
	pull      func(stereo []float32)
	player    otoPlayer // Oto stops a player that nothing refers to.
	suspended bool

	reads   int           // Only Read uses this count, which stops at 2.
	started chan struct{} // This is closed once the device has taken sound.

	mu       sync.Mutex    // mu guards the fields below it, which Read uses on oto's goroutine.
	target   time.Duration // The player is topped up to this length.
	filledAt time.Time     // The device has filled its queue by this time.
}

func (c *Context) openStream(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	deadline := time.After(startTimeout)
	if err := await(c.ready, deadline); err != nil {
		return nil, err
	}
	s := &stream{context: c, pull: pull, started: make(chan struct{}), target: max(latency-c.queue, c.period+slack)}
	if err := s.Resume(); err != nil {
		return nil, err
	}
	s.player = c.oto.NewPlayer(s)
	s.player.SetBufferSize(byteSize(s.target))
	s.player.Play()
	if err := await(s.started, deadline); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// await waits until event is closed. Oto reports no error for a device that never starts.
func await(event <-chan struct{}, deadline <-chan time.Time) error {
	select {
	case <-event:
		return nil
	case <-deadline:
		return errors.New("the device takes no sound")
	}
}

func byteSize(d time.Duration) int { return driver.Frames(d) * frameSize }

// Read tops up the player. Oto offers room for a whole buffer on top of what the player holds, and filling all of that
// would double the delay.
func (s *stream) Read(p []byte) (int, error) {
	p = p[:min(len(p), s.room())]
	switch s.reads {
	case 0: // Oto fills a new player whether or not the device works, so this read is no sign of life.
		s.reads++
		clear(p)
		return len(p), nil
	case 1:
		s.reads++
		close(s.started)
	}
	// The bytes start an allocation, so they are aligned for floats. Oto's systems are all little-endian.
	s.pull(unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(p))), len(p)/4))
	return len(p), nil
}

// room returns how many bytes the player lacks. If the device has emptied the player, oto has padded the sound with
// silence. The player then holds a period more from now on, until it holds all that the device could take at once.
func (s *stream) room() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	buffered := s.player.BufferedSize()
	if buffered == 0 && s.target <= max(s.context.queue, longestPeriod) && time.Now().After(s.filledAt) {
		s.target += s.context.period
		s.player.SetBufferSize(byteSize(s.target))
	}
	return byteSize(s.target) - buffered
}

func (s *stream) Info() driver.Info {
	s.mu.Lock()
	defer s.mu.Unlock()
	// The margin is the device's alone. A player that is too small corrects itself, without reopening the stream.
	return driver.Info{Driver: "oto", Device: "system default", Latency: s.context.queue + s.target, Margin: s.context.queue}
}

func (s *stream) Err() error { return cmp.Or(s.context.oto.Err(), s.context.checkDevice()) }

// Suspend lets the context be suspended. The player stays full of silence, which the device takes first on resuming.
func (s *stream) Suspend() {
	if !s.suspended {
		s.suspended = true
		s.context.release()
	}
}

func (s *stream) Resume() error {
	s.mu.Lock()
	s.filledAt = time.Now().Add(fillTime)
	s.mu.Unlock()
	err := s.context.acquire()
	s.suspended = err != nil
	return err
}

func (s *stream) Close() error {
	s.player.PauseAndStopReading()
	// The player refers to s, and oto frees a player only when nothing refers to it, including s.
	s.player = nil
	s.Suspend()
	return nil
}
