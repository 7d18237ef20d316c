// Package core is what the header packages of one System share.
package core

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/mixer"
)

// MaxVolume is the loudest volume, and the one that everything starts at.
const MaxVolume = 127

// ErrNoDriver is the answer of calls that would start a sound while no driver is open.
var ErrNoDriver = errors.New("no sound driver is open")

// ClampVolume holds a volume or a pan to 0..127.
func ClampVolume(volume int) int { return min(max(volume, 0), MaxVolume) }

// Gain returns the gain of a clamped volume.
func Gain(volume int) float32 { return float32(volume) / MaxVolume }

// A Core is a mixer, a clock, a log, and whether a driver is open.
type Core struct {
	Mixer *mixer.Mixer
	// Offline means that time passes only in Render, and that nothing runs in the background.
	Offline        bool
	SFX, Music, CD Channel

	began   time.Time
	open    atomic.Bool
	workers sync.WaitGroup
	parts   []Part
}

// A Part is how a header package takes part in rendering and closing.
type Part struct {
	// Prepare, if not nil, runs before a chunk is mixed, and returns how many of its frames may be.
	// Live, it is on the audio thread.
	Prepare func(frames int) int
	// Stop ends all of the part's sound and background work.
	Stop func()
}

// New returns a Core whose driver is not open.
func New(resampler mixer.Resampler, offline bool, logger *slog.Logger) *Core {
	music := new(atomic.Bool)
	return &Core{
		Mixer:   mixer.New(resampler),
		Offline: offline,
		SFX:     Channel{"[SFX] ", new(atomic.Bool), logger},
		Music:   Channel{"[MUSIC] ", music, logger},
		CD:      Channel{"[CD] ", music, logger},
		began:   time.Now(),
	}
}

// Add registers a part, before the Core is used.
func (c *Core) Add(part Part) { c.parts = append(c.parts, part) }

// Open lets sounds start.
func (c *Core) Open() { c.open.Store(true) }

// IsOpen reports whether sounds may start. A part asks under the lock that its Stop
// takes, so that nothing it starts can outlive Close.
func (c *Core) IsOpen() bool { return c.open.Load() }

// Close stops every part and waits for its background work.
func (c *Core) Close() {
	c.open.Store(false)
	for _, part := range c.parts {
		part.Stop()
	}
	c.workers.Wait()
}

// Go runs work in the background. A panic there is a fault on the channel, and not the end of the game.
func (c *Core) Go(log *Channel, work func()) {
	c.workers.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				log.Fault("decoding", fmt.Errorf("panic: %v", cause))
			}
		}()
		work()
	})
}

// Now returns the time since the start: by the wall clock or, offline, by the sound rendered.
func (c *Core) Now() time.Duration {
	if c.Offline {
		return mixer.Duration(c.Mixer.Rendered(), mixer.Rate)
	}
	return time.Since(c.began)
}

// Render fills out with interleaved frames. Calls must not overlap.
func (c *Core) Render(out []float32) {
	for len(out) >= 2 {
		frames := min(len(out)/2, mixer.ChunkFrames)
		for _, part := range c.parts {
			if part.Prepare != nil {
				frames = part.Prepare(frames)
			}
		}
		c.Mixer.Render(out[:2*frames])
		out = out[2*frames:]
	}
}
