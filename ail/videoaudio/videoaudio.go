// Package videoaudio is VIDEO_AUDIO.H: a cutscene's soundtrack, pushed as it is decoded.
package videoaudio

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/mixer"
)

// MaxQueued is the most pushed bytes that may wait to be played.
const MaxQueued = 64 << 20

// ErrQueueFull means that a push was dropped because of [MaxQueued].
var ErrQueueFull = errors.New("the soundtrack's queue would pass 64 MiB")

// VideoAudio has the calls of VIDEO_AUDIO.H. They are safe from any goroutine.
type VideoAudio struct {
	core *core.Core
	log  *core.Channel

	mu    sync.Mutex // never taken by rendering
	track *soundtrack
}

// New is for package ail, whose System embeds the result.
func New(c *core.Core) *VideoAudio {
	v := &VideoAudio{core: c, log: &c.SFX}
	c.Add(core.Part{Stop: v.stop})
	return v
}

// StartVideoAudio drops the previous soundtrack and starts a paused, empty one: signed
// 16-bit little-endian or unsigned 8-bit, and stereo if channels is 2 or more.
func (v *VideoAudio) StartVideoAudio(rate, channels int, is16Bit bool) error {
	args := []slog.Attr{slog.Int("rate", rate), slog.Int("channels", channels), slog.Bool("is16bit", is16Bit)}
	if rate < sound.MinRate || rate > sound.MaxRate {
		v.stop()
		err := fmt.Errorf("%w: a rate of %d Hz, outside %d to %d", sound.ErrUnsupported, rate, sound.MinRate, sound.MaxRate)
		v.log.Fault("StartVideoAudio", err, args...)
		return err
	}
	v.log.Command("StartVideoAudio", args...)
	format := sound.PCM{Rate: rate, Channels: min(max(channels, 1), 2), Bits: 8}
	if is16Bit {
		format.Bits = 16
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.core.IsOpen() {
		return core.ErrNoDriver
	}
	v.replace(newSoundtrack(format, v.core.Mixer.Video))
	return nil
}

// PushVideoAudio copies data to the end of the soundtrack, and never waits for it to play.
// The data may end in the middle of a frame. With no soundtrack it is ignored.
func (v *VideoAudio) PushVideoAudio(data []byte) (err error) {
	v.with(func(t *soundtrack) { err = t.push(data) })
	if err != nil {
		v.log.Fault("PushVideoAudio", err, slog.Int("size", len(data)))
	} else {
		v.log.Command("PushVideoAudio", slog.Int("size", len(data)))
	}
	return err
}

// ResumeVideoAudio lets the soundtrack play. Running dry is silence, and loses nothing.
func (v *VideoAudio) ResumeVideoAudio() {
	v.log.Command("ResumeVideoAudio")
	v.with(func(t *soundtrack) {
		t.playing = true
		t.voice.Play()
	})
}

// PauseVideoAudio holds the soundtrack where it is.
func (v *VideoAudio) PauseVideoAudio() {
	v.log.Command("PauseVideoAudio")
	v.with(func(t *soundtrack) {
		t.playing = false
		t.voice.Pause()
	})
}

// StopVideoAudio drops the soundtrack.
func (v *VideoAudio) StopVideoAudio() {
	v.log.Command("StopVideoAudio")
	v.stop()
}

// Status is a snapshot of the soundtrack.
type Status struct {
	// Started is true while there is a soundtrack, and Playing while it is not paused.
	Started, Playing bool
	// Queued is how much of it waits to be played.
	Queued time.Duration
}

// VideoStatus returns a snapshot of the soundtrack.
func (v *VideoAudio) VideoStatus() (status Status) {
	v.with(func(t *soundtrack) {
		status = Status{true, t.playing, mixer.Duration(int64(t.queue.Len()), t.format.Rate)}
	})
	return status
}

func (v *VideoAudio) with(use func(*soundtrack)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.track != nil {
		use(v.track)
	}
}

func (v *VideoAudio) stop() {
	v.with(func(*soundtrack) { v.replace(nil) })
}

func (v *VideoAudio) replace(track *soundtrack) {
	if v.track != nil {
		v.track.voice.Pause()
	}
	v.track = track
}
