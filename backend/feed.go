package backend

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/pace"
)

const (
	// watchPeriod is how often a working device is looked at.
	watchPeriod = 200 * time.Millisecond

	// standInAfter is how long a device may ask for nothing before the clock takes its place. A shorter stall loses
	// no sound. It exceeds MaxLatency, so that a large buffer is not taken for a stall.
	standInAfter = 2 * watchPeriod
)

// feed stands between render and whoever pulls from it: the device or, while that does not, the clock.
type feed struct {
	render func(stereo []float32)

	ended     atomic.Bool
	resting   atomic.Bool // no pull is expected, and no time need pass
	audible   atomic.Bool // whether any sound was rendered since the supervisor last cleared it
	underruns atomic.Int64
	panicked  atomic.Pointer[error] // the first panic in render

	// turn holds a token during render, and guards the fields below. Unlike a mutex, it is handed on in order.
	turn   chan struct{}
	pulled bool // whether the device has pulled since the clock last looked
	meter  meter
	pacer  pace.Pacer
}

func newFeed(render func(stereo []float32)) *feed {
	return &feed{render: render, turn: make(chan struct{}, 1), pacer: pace.Pacer{Until: time.Now()}}
}

func (f *feed) lock()   { f.turn <- struct{}{} }
func (f *feed) unlock() { <-f.turn }

// wait returns once no render is running.
func (f *feed) wait() {
	f.lock()
	f.unlock()
}

// expect starts to judge the pulls of a new stream with that margin.
func (f *feed) expect(margin time.Duration) {
	f.lock()
	defer f.unlock()
	f.meter = newMeter(margin, time.Now())
}

// pull is what a driver calls.
func (f *feed) pull(stereo []float32) {
	f.lock()
	defer f.unlock()
	now := time.Now()
	f.pulled, f.pacer.Until = true, now
	if f.meter.ranDry(now, len(stereo)/driver.Channels) {
		f.underruns.Add(1)
	}
	f.fill(stereo)
}

// fill is the one place that calls render. The caller holds the turn.
func (f *feed) fill(stereo []float32) {
	if f.ended.Load() {
		clear(stereo)
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			clear(stereo)
			err := fmt.Errorf("panic: %v", cause)
			f.panicked.CompareAndSwap(nil, &err)
		}
	}()
	f.render(stereo)
	if !f.audible.Load() && slices.ContainsFunc(stereo, func(v float32) bool { return v != 0 }) {
		f.audible.Store(true)
	}
}

// keepTime renders in real time whenever the device has stalled, until stop is closed. At each step it offers ticks
// the length of the stall. That is counted in steps, so that a halt of the whole process is not blamed on the device.
func (f *feed) keepTime(ticks chan<- time.Duration, stop <-chan struct{}) {
	var stall time.Duration
	period := watchPeriod
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
		}
		stall = f.standIn(stall + period)

		next := watchPeriod
		if stall >= standInAfter {
			next = pace.Period
		}
		if next != period {
			period = next
			ticker.Reset(period)
		}
		select {
		case ticks <- stall:
		default: // the supervisor is held up, and time must go on
		}
	}
}

// standIn renders all that a stalled device has not asked for. It returns stall, or 0 if the device has pulled or rests.
func (f *feed) standIn(stall time.Duration) time.Duration {
	f.lock()
	defer f.unlock()
	if f.resting.Load() {
		f.pulled, f.pacer.Until = true, time.Now()
	}
	if f.pulled {
		f.pulled = false
		return 0
	}
	if stall >= standInAfter {
		f.pacer.Advance(time.Now(), f.fill)
	}
	return stall
}
