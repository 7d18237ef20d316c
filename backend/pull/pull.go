// Package pull is the driver for a program that already has an audio output, such as Ebitengine's audio package, beep
// or oto. It opens no device. The program reads the sound from it, and hands that to its own output:
//
//	out := pull.New()
//	snd, err := ail.Open(ail.Config{Backend: out})
//	...
//	player, err := audio.NewContext(ail.SampleRate).NewPlayerF32(out)
//	...
//	player.SetBufferSize(50 * time.Millisecond)
//	player.Play()
//
// The reader's buffer sets the delay, and Config.Latency is ignored. Ebitengine and oto buffer half a second or more
// unless they are told otherwise.
//
// The package is plain Go, and builds for every platform.
package pull

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/goail/goail/backend/driver"
)

const (
	sampleSize = 4
	frameSize  = sampleSize * driver.Channels

	// chunkFrames is the most that is rendered at a time.
	chunkFrames = 1024
)

// Driver is both a backend for ail.Config and the io.Reader that gives its sound. It is safe for concurrent use.
type Driver struct {
	mu           sync.Mutex // mu guards all fields, and is held for the whole of a Read.
	streams      []*stream
	mix, scratch [chunkFrames * driver.Channels]float32
	encoded      [chunkFrames * frameSize]byte
	unread       []byte // This is the end of encoded, when a Read has stopped in the middle of a frame.
}

// New returns a Driver that gives silence until it is opened.
func New() *Driver { return new(Driver) }

// Read fills p with the next sound, as little-endian float32 stereo at 44.1 kHz. It renders that sound at once, and
// never waits for real time. It always returns len(p) and nil, and gives silence while no output is open. The length
// of p need not be a whole number of frames or samples.
//
// The reader may read up to two seconds ahead. If it has read nothing more shortly after that sound would have ended,
// the device counts as stalled: sounds go on in real time, unheard, until the next Read.
func (d *Driver) Read(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for rest := p; len(rest) > 0; {
		if len(d.unread) == 0 {
			frames := (len(rest)-1)/frameSize + 1
			d.unread = d.render(min(frames, chunkFrames))
		}
		n := copy(rest, d.unread)
		rest, d.unread = rest[n:], d.unread[n:]
	}
	return len(p), nil
}

// render returns that many frames of the sum of all open streams. The caller holds d.mu.
func (d *Driver) render(frames int) []byte {
	mix, scratch := d.mix[:frames*driver.Channels], d.scratch[:frames*driver.Channels]
	if len(d.streams) == 0 {
		clear(mix)
	}
	for i, s := range d.streams {
		if i == 0 {
			s.pull(mix)
			continue
		}
		s.pull(scratch)
		for j, sample := range scratch {
			mix[j] += sample
		}
	}
	encoded := d.encoded[:0]
	for _, sample := range mix {
		encoded = binary.LittleEndian.AppendUint32(encoded, math.Float32bits(sample))
	}
	return encoded
}

// Name returns "pull".
func (*Driver) Name() string { return "pull" }

// Open is called by package backend. It adds a stream to what Read gives, and never fails.
func (d *Driver) Open(_ time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s := &stream{driver: d, pull: pull}
	d.streams = append(d.streams, s)
	return s, nil
}

type stream struct {
	driver *Driver
	pull   func(stereo []float32)
}

func (*stream) Info() driver.Info { return driver.Info{Device: "the program's reader", Passive: true} }
func (*stream) Err() error        { return nil }

func (s *stream) Close() error {
	d := s.driver
	d.mu.Lock()
	defer d.mu.Unlock()
	d.streams = slices.DeleteFunc(d.streams, func(other *stream) bool { return other == s })
	return nil
}
