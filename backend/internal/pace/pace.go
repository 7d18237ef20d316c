// Package pace pulls sound in real time when there is no device to set the pace.
package pace

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

const (
	// Period is how often to call Advance.
	Period = 20 * time.Millisecond

	// maxBacklog limits how much sound is made up after the process was halted, for example at a breakpoint.
	maxBacklog = 2 * time.Second

	chunkFrames = 1024
)

// Pacer pulls the sound that falls due, and discards it.
type Pacer struct {
	// Until is the time up to which sound has been pulled.
	Until time.Time

	chunk [chunkFrames * driver.Channels]float32
}

// Advance pulls the frames that have fallen due by now.
func (p *Pacer) Advance(now time.Time, pull func(stereo []float32)) {
	if now.Sub(p.Until) > maxBacklog {
		p.Until = now.Add(-maxBacklog)
	}
	for due := driver.Frames(now.Sub(p.Until)); due > 0; due -= chunkFrames {
		frames := min(due, chunkFrames)
		pull(p.chunk[:frames*driver.Channels])
		p.Until = p.Until.Add(driver.Duration(frames))
	}
}
