package otocontext_test

import (
	"encoding/binary"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/otocontext"
)

const (
	ms        = time.Millisecond
	frameSize = 4 * driver.Channels
)

func byteSize(d time.Duration) int { return driver.Frames(d) * frameSize }

// fakeOto imitates an oto context with one player, as oto's source describes it. Each time that its device takes
// sound, it pads what the player lacks with silence, and then lets the player's source top the player up.
type fakeOto struct {
	// device gives, for the context's BufferSize, the length of the device's queue and how much it takes at a time.
	device func(bufferSize time.Duration) (queue, period time.Duration)
	done   chan struct{}

	reading sync.Mutex // reading is held while the source is read.

	mu    sync.Mutex // mu guards state.
	state fakeState
}

type fakeState struct {
	queue     time.Duration
	suspended bool
	err       error
	unplugged bool
	searched  time.Duration // The context has run for this long without a device.
	late      int           // The device will miss this many periods, and then take them all at once.

	source   io.Reader
	size     int
	buffered []byte

	level float32 // The device last played this sample.
	gaps  int
}

func wasapi(bufferSize time.Duration) (queue, period time.Duration) {
	return max(bufferSize, 22*ms), 10 * ms
}
func winMM(bufferSize time.Duration) (queue, period time.Duration) { return 6 * bufferSize, bufferSize }
func coreAudio(bufferSize time.Duration) (queue, period time.Duration) {
	return bufferSize, bufferSize / 4
}

// change runs edit on the state, and returns a copy of the result.
func (f *fakeOto) change(edit func(*fakeState)) fakeState {
	f.mu.Lock()
	defer f.mu.Unlock()
	edit(&f.state)
	return f.state
}

func (f *fakeOto) peek() fakeState { return f.change(func(*fakeState) {}) }

func (f *fakeOto) create(bufferSize time.Duration) (otocontext.OtoContext, <-chan struct{}, error) {
	queue, period := f.device(bufferSize)
	f.change(func(s *fakeState) { s.queue = queue })
	go func() {
		ticks := time.Tick(period)
		for owed := queue; ; owed += period {
			select {
			case <-f.done:
				return
			case <-ticks:
			}
			f.change(func(s *fakeState) { owed = s.take(min(owed, queue), period) })
			f.topUp()
		}
	}()
	ready := make(chan struct{})
	close(ready)
	return f, ready, nil
}

// take plays the sound that the device is owed, if it can, and returns what it is still owed.
func (s *fakeState) take(owed, period time.Duration) time.Duration {
	switch {
	case s.suspended:
		s.searched = 0
		return owed
	case s.err != nil:
		return owed
	case s.late > 0:
		s.late--
		return owed
	case s.unplugged:
		s.searched += period
		if s.searched > 10*time.Second {
			s.err = errors.New("oto: device not found")
		}
		s.buffered, s.level = nil, 0
		return owed
	}
	n := min(byteSize(owed), len(s.buffered))
	if n < byteSize(owed) && s.level != 0 {
		s.gaps++
	}
	s.level = 0
	if n == byteSize(owed) {
		_, _ = binary.Decode(s.buffered[n-frameSize:], binary.LittleEndian, &s.level)
	}
	s.buffered = s.buffered[n:]
	return 0
}

func (f *fakeOto) topUp() {
	f.reading.Lock()
	defer f.reading.Unlock()
	for s := f.peek(); s.source != nil && len(s.buffered) < s.size; s = f.peek() {
		data := make([]byte, s.size)
		n, _ := s.source.Read(data)
		f.change(func(s *fakeState) { s.buffered = append(s.buffered, data[:n]...) })
	}
}

// delay returns how long new sound takes to be played.
func (f *fakeOto) delay() time.Duration {
	s := f.peek()
	return s.queue + driver.Duration(len(s.buffered)/frameSize)
}

func (f *fakeOto) checkDevice() error {
	if f.peek().unplugged {
		return errors.New("no playback device")
	}
	return nil
}

func (f *fakeOto) NewPlayer(source io.Reader) otocontext.OtoPlayer {
	f.change(func(s *fakeState) { s.source, s.size, s.buffered = source, 0, nil })
	return f
}

func (f *fakeOto) PauseAndStopReading() {
	f.reading.Lock()
	defer f.reading.Unlock()
	f.change(func(s *fakeState) { s.source, s.buffered, s.level = nil, nil, 0 })
}

func (f *fakeOto) Suspend() error          { return f.change(func(s *fakeState) { s.suspended = true }).err }
func (f *fakeOto) Resume() error           { return f.change(func(s *fakeState) { s.suspended = false }).err }
func (f *fakeOto) Err() error              { return f.peek().err }
func (f *fakeOto) Play()                   { f.topUp() }
func (f *fakeOto) SetBufferSize(bytes int) { f.change(func(s *fakeState) { s.size = bytes }) }
func (f *fakeOto) BufferedSize() int       { return len(f.peek().buffered) }
