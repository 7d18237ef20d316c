package sample

import (
	"math"
	"sync"
	"time"

	"github.com/goail/goail/mixer"
	"github.com/goail/goail/mixer/feed"
)

// FadeOutSamples implements [Interface].
func (p *Player) FadeOutSamples(delay int) (left int) { return p.PollFade(true, delay).Answer }

// FadeInSamples implements [Interface].
func (p *Player) FadeInSamples(delay int) (gone int) { return p.PollFade(false, delay).Answer }

// A FadePoll is what one call of FadeOutSamples or FadeInSamples did.
type FadePoll struct {
	// Answer is what the call returns, and Length is the length of the whole fade. Both are in milliseconds.
	Answer, Length int
	// Started is true if the call started the fade, and Running if the fade goes on after the call.
	// Ended is true for the first call that finds the fade over.
	Started, Running, Ended bool
}

// PollFade is FadeOutSamples if out is true, and otherwise FadeInSamples, for a caller that logs or records them.
func (p *Player) PollFade(out bool, delay int) FadePoll {
	if out && delay <= 0 {
		return FadePoll{}
	}
	delay = max(delay, 0)
	poll, gone := p.fader.poll(out, delay)
	switch {
	case out:
		poll.Answer = poll.Length - gone
	case poll.Running:
		poll.Answer = min(gone, delay)
	default:
		poll.Answer = delay
	}
	return poll
}

// A fader times the fades of a bus. The mixer is told of a fade once and then follows the same line by itself,
// so most polls do not touch the mixer, and a game that spins on them cannot hold up the audio thread.
type fader struct {
	bus    *mixer.Bus
	feeder *feed.Feeder // It has the clock.

	// mu guards the fields below.
	mu      sync.Mutex
	out     bool    // The last fade was a fade-out.
	from    float32 // The level at which it began.
	began   time.Duration
	length  time.Duration
	running bool // No poll has found it over yet.

	lastPoll time.Duration // The clock at the last poll.
	pollTime time.Duration // The time that offline polls have added to the clock.
}

// poll starts a fade out or in that lasts delay milliseconds, unless the last fade went the same way.
// A delay of 0 also ends a fade that is still running. It returns how many milliseconds of the fade are gone.
func (f *fader) poll(out bool, delay int) (poll FadePoll, gone int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := f.feeder.Now()
	unfinished := f.elapsed(now) < f.length
	switch {
	case out != f.out || delay == 0 && unfinished:
		f.from = f.level(now)
		f.out, f.began, f.running, poll.Started = out, now+f.pollTime, true, true
		f.length = time.Duration(min(delay, math.MaxInt32)) * time.Millisecond
		f.tellMixer(now)
	case unfinished && f.feeder.Offline() && now == f.lastPoll:
		// Nothing has been rendered since the last poll. Counting this one as 1 ms lets the engine's loop end.
		f.pollTime += time.Millisecond
		f.tellMixer(now)
	case !unfinished && f.running:
		f.tellMixer(now) // A device's clock may be a little behind the wall clock.
	}
	f.lastPoll = now

	poll.Length, poll.Running = int(f.length.Milliseconds()), f.elapsed(now) < f.length
	poll.Ended, f.running = f.running && !poll.Running, poll.Running
	return poll, int(f.elapsed(now).Milliseconds())
}

// tellMixer gives the bus the rest of the fade. The caller holds mu, as for elapsed, target and level.
func (f *fader) tellMixer(now time.Duration) {
	f.bus.Fade(f.level(now), f.target(), (f.length-f.elapsed(now)).Microseconds()*mixer.Rate/1e6)
}

// elapsed returns how much of the last fade has passed.
func (f *fader) elapsed(now time.Duration) time.Duration {
	return min(now+f.pollTime-f.began, f.length)
}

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
	// The outer conversion keeps the compiler from fusing the operations, which would round differently on Arm.
	return f.from + float32((f.target()-f.from)*float32(elapsed.Seconds()/f.length.Seconds()))
}

func (f *fader) currentLevel() float32 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.level(f.feeder.Now())
}
