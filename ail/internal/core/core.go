// Package core holds what the sample, music and video players of one System share.
package core

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/goail/goail/ail/internal/feed"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/mixer"
)

// ErrNoDriver is returned by calls that would start a sound while no driver is open.
var ErrNoDriver = errors.New("no sound driver is open")

// ClampVolume limits a volume or a pan to 0..127.
func ClampVolume(volume int) int { return min(max(volume, 0), sample.MaxVolume) }

// Gain returns the gain, 0 to 1, of a clamped volume.
func Gain(volume int) float32 { return float32(volume) / sample.MaxVolume }

// A Core is a mixer, the feeder that decodes for it, and a clock.
type Core struct {
	Mixer  *mixer.Mixer
	Feeder *feed.Feeder
	// Offline means that time passes only while the mixer renders, and that nothing runs in the background.
	Offline bool
	// DriverOpen says whether sounds may start. Close clears it and then stops each player under the
	// player's lock. A player checks it under that same lock, so no sound can start and outlive Close.
	DriverOpen atomic.Bool

	began       time.Time
	returnTimer *time.Timer // See ReturnMemory.
}

// New returns a Core whose driver is not open.
func New(resampler mixer.Resampler, offline bool) *Core {
	return &Core{Mixer: mixer.New(resampler), Feeder: feed.NewFeeder(offline), Offline: offline, began: time.Now(), returnTimer: newReturnTimer()}
}

// Now returns the time since the start. Offline, that is the length of the sound rendered so far.
func (c *Core) Now() time.Duration {
	if c.Offline {
		return mixer.Duration(c.Mixer.Rendered(), mixer.Rate)
	}
	return time.Since(c.began)
}
