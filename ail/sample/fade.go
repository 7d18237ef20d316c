package sample

import (
	"log/slog"
	"math"
	"sync"
	"time"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/mixer"
)

// FadeOutSamples starts to fade all samples out over delay milliseconds, unless that has
// been started, and returns the milliseconds left. A delay of 0 or less starts nothing and
// returns 0. The samples then stay silent, new ones too, until FadeInSamples.
//
// A fade runs to its end whether it is polled or not. Offline, its clock is the sound
// rendered, and a poll with nothing rendered since the last one counts as 1 ms.
func (s *Samples) FadeOutSamples(delay int) (left int) {
	if delay <= 0 {
		return 0
	}
	started, gone, length := s.fader.poll(true, delay)
	if started {
		s.log.Command("FadeOutSamples", slog.Int("delay", delay))
	}
	return length - gone
}

// FadeInSamples starts the way back over delay milliseconds, unless that has been started,
// and returns the milliseconds gone, up to delay. If nothing was faded that is delay at once.
// A delay of 0 or less restores the samples at once and returns 0.
func (s *Samples) FadeInSamples(delay int) (gone int) {
	delay = max(delay, 0)
	started, gone, length := s.fader.poll(false, delay)
	if started {
		s.log.Command("FadeInSamples", slog.Int("delay", delay))
	}
	if gone == length {
		return delay
	}
	return min(gone, delay)
}

// A fader keeps the time of the last fade. The mixer draws the same line by itself, so a
// poll leaves the mixer alone unless the two clocks have parted.
type fader struct {
	core *core.Core

	mu     sync.Mutex
	out    bool    // the direction
	from   float32 // the level at began
	began  time.Duration
	length time.Duration
	over   bool // the mixer has been told of the end

	// Offline only.
	idle     time.Duration // what polls have added to the clock
	lastPoll time.Duration
}

// poll starts a fade if one is called for, and returns its progress in milliseconds.
func (f *fader) poll(out bool, delay int) (started bool, gone, length int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := f.core.Now()
	idled := f.core.Offline && now == f.lastPoll
	f.lastPoll = now
	if started = out != f.out || delay == 0 && f.elapsed(now) < f.length; started {
		f.from, f.out, f.began = f.level(now), out, now+f.idle
		f.length, f.over = time.Duration(min(delay, math.MaxInt32))*time.Millisecond, false
	} else if idled {
		f.idle += time.Millisecond
	}

	elapsed := f.elapsed(now)
	if !f.over && (started || idled || elapsed == f.length) {
		f.over = elapsed == f.length
		frames := (f.length - elapsed).Microseconds() * mixer.Rate / 1e6
		f.core.Mixer.Samples.Fade(f.level(now), f.target(), frames)
	}
	return started, int(elapsed.Milliseconds()), int(f.length.Milliseconds())
}

func (f *fader) elapsed(now time.Duration) time.Duration { return min(now+f.idle-f.began, f.length) }

func (f *fader) target() float32 {
	if f.out {
		return 0
	}
	return 1
}

func (f *fader) level(now time.Duration) float32 {
	elapsed := f.elapsed(now)
	if elapsed == f.length {
		return f.target()
	}
	return f.from + float32((f.target()-f.from)*float32(elapsed.Seconds()/f.length.Seconds()))
}

func (f *fader) currentLevel() float32 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.level(f.core.Now())
}
