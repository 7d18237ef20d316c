package sampleplayer

import (
	"math"
	"sync"
	"time"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/mixer"
)

// spinPolls is how many polls must see the same time before a live Fader concludes that the clock waits for the caller.
const spinPolls = 1000

// A Fader times the fades of the sample bus. The mixer is told of a fade once and then follows the same
// line by itself, so most polls do not touch the mixer, and a game that spins on them cannot hold up the audio thread.
type Fader struct {
	core *core.Core

	// mu guards the fields below.
	mu      sync.Mutex
	out     bool    // The last fade was a fade-out.
	from    float32 // The level at which it began.
	began   time.Duration
	length  time.Duration
	running bool       // No poll has found it over yet.
	change  *busChange // What Apply must tell the mixer, or nil.

	lastPoll   time.Duration // The clock at the last poll.
	stillPolls int           // How many polls in a row have seen the clock at lastPoll.
	pollTime   time.Duration // The time that offline polls have added to the clock.
}

// A busChange holds the arguments of [mixer.Bus.Fade].
type busChange struct {
	from, to float32
	frames   int64
}

// Progress is the answer to a poll.
type Progress struct {
	Started         bool // This poll started the fade.
	Elapsed, Length int  // In milliseconds.
	// HasEffect means that the poll changes the mix, or what the next poll does. The caller must then call
	// [Fader.Apply]. On a device that is so for two polls: the one that starts a fade, and the first that finds it over.
	// Offline it is also so for all those in between.
	HasEffect bool
}

// Poll starts a fade out or in that lasts delay milliseconds, unless the last fade went the same way.
// A delay of 0 also ends a fade that is still running.
func (f *Fader) Poll(out bool, delay int) Progress {
	progress, spinning := f.poll(out, delay)
	if spinning {
		// Under testing/synctest the clock moves only while every goroutine sleeps, so the engine's
		// loop would never end. A real clock stands still this long only if it is very coarse.
		time.Sleep(time.Millisecond)
	}
	return progress
}

func (f *Fader) poll(out bool, delay int) (progress Progress, spinning bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := f.core.Now()
	f.stillPolls++
	if now != f.lastPoll {
		f.lastPoll, f.stillPolls = now, 0
	}

	unfinished := f.elapsed(now) < f.length
	started := out != f.out || delay == 0 && unfinished
	// Offline, a poll with nothing rendered since the last one counts as 1 ms, which lets the engine's loop end.
	addsTime := !started && unfinished && f.core.Offline && f.stillPolls > 0
	if started {
		f.from = f.level(now)
		f.out, f.began, f.running = out, now+f.pollTime, true
		f.length = time.Duration(min(delay, math.MaxInt32)) * time.Millisecond
	} else if addsTime {
		f.pollTime += time.Millisecond
	}

	elapsed := f.elapsed(now)
	over := elapsed == f.length
	progress = Progress{
		Started: started, Elapsed: int(elapsed.Milliseconds()), Length: int(f.length.Milliseconds()),
		HasEffect: f.running && (started || over || f.core.Offline),
	}
	if f.running && (started || over || addsTime) {
		f.running = !over
		f.change = &busChange{f.level(now), f.target(), (f.length - elapsed).Microseconds() * mixer.Rate / 1e6}
	}
	return progress, !over && !f.core.Offline && f.stillPolls >= spinPolls
}

// Apply tells the mixer what the polls have changed. It is a step of its own so that a recording
// can keep rendering out for this step alone, and not for each of the engine's millions of polls.
func (f *Fader) Apply() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.change != nil {
		f.core.Mixer.Samples.Fade(f.change.from, f.change.to, f.change.frames)
		f.change = nil
	}
}

// elapsed returns how much of the last fade has passed. The caller holds mu, as for target and level.
func (f *Fader) elapsed(now time.Duration) time.Duration {
	return min(now+f.pollTime-f.began, f.length)
}

func (f *Fader) target() float32 {
	if f.out {
		return 0
	}
	return 1
}

func (f *Fader) level(now time.Duration) float32 {
	elapsed := f.elapsed(now)
	if elapsed == f.length {
		return f.target()
	}
	// The outer conversion keeps the compiler from fusing the operations, which would round differently on Arm.
	return f.from + float32((f.target()-f.from)*float32(elapsed.Seconds()/f.length.Seconds()))
}

func (f *Fader) currentLevel() float32 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.level(f.core.Now())
}
