package backend

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/pace"
)

const (
	// checkPeriod is how often a working device is checked. Each check wakes several of the Go runtime's threads.
	checkPeriod = 500 * time.Millisecond

	// A device has stalled if it has asked for no sound for stalledAfter, which is longer than any buffer lasts.
	stalledAfter = MaxLatency

	// timerAfter is how long a stall must last before a timer drives the render function in the device's place. A
	// shorter stall loses no sound.
	timerAfter = 400 * time.Millisecond

	// maxReadAhead is the most sound that a passive stream is assumed to hold in its own buffers. Without a limit, a
	// reader that ran faster than real time and then stopped would hold up the game for as long as it was ahead.
	maxReadAhead = 2 * time.Second
)

// feed calls the render function for the device. While the device asks for no sound, it calls it on a timer and
// discards the result, so that sounds still end on time.
type feed struct {
	render func(stereo []float32)

	closed    atomic.Bool           // Once this is set, render is not called again.
	suspended atomic.Bool           // While this is set, no pulls are expected and the timer renders nothing.
	panicked  atomic.Pointer[error] // This holds the first panic in render.

	// mu is held during each call of render, and guards the fields below it.
	mu        fairMutex
	info      driver.Info // This describes the current stream. It is zero while there is none.
	overdueAt time.Time   // The device has stalled if it has not pulled again by this time.
	meter     lagMeter
	pacer     pace.Pacer
}

// fairMutex is a lock that goes to its waiters in the order in which they came. Unlike sync.Mutex, it also lets the
// fake clock of testing/synctest advance while a goroutine waits for it.
type fairMutex chan struct{}

func (m fairMutex) Lock()   { m <- struct{}{} }
func (m fairMutex) Unlock() { <-m }

func newFeed(render func(stereo []float32)) *feed {
	return &feed{render: render, mu: make(fairMutex, 1), pacer: pace.Pacer{Until: time.Now()}}
}

// awaitRender returns once no call of render is running.
func (f *feed) awaitRender() {
	f.mu.Lock()
	defer f.mu.Unlock()
}

// setInfo tells the feed how to judge the pulls of the current stream.
func (f *feed) setInfo(info driver.Info) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.info = info
}

// restart forgets the time of the last pull. It is called after a stream is opened, and before one is resumed.
func (f *feed) restart() {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	f.meter = lagMeter{settled: now.Add(settleTime)}
	f.setPlayedUntil(now)
}

// takeLateness returns how late the pulls have been since its last call.
func (f *feed) takeLateness() (late lateness) {
	f.mu.Lock()
	defer f.mu.Unlock()
	late, f.meter.lateness = f.meter.lateness, lateness{}
	return late
}

// pull is the function that a driver calls for sound.
func (f *feed) pull(stereo []float32) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now, length := time.Now(), driver.Duration(len(stereo)/driver.Channels)
	var ahead time.Duration
	if f.info.Passive {
		ahead = min(max(f.pacer.Until.Sub(now), 0)+length, maxReadAhead)
	}
	f.setPlayedUntil(now.Add(ahead))
	f.meter.record(now, length, f.info.Margin)
	f.renderSafely(stereo)
}

// renderSafely is the only caller of render. It gives silence after Close and after a panic. The caller holds f.mu.
func (f *feed) renderSafely(stereo []float32) {
	if f.closed.Load() {
		clear(stereo)
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			clear(stereo)
			f.panicked.CompareAndSwap(nil, new(fmt.Errorf("panic: %v", cause)))
		}
	}()
	f.render(stereo)
}

// catchUp renders and discards all sound that has fallen due since the last pull.
func (f *feed) catchUp() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.pacer.Advance(time.Now(), f.renderSafely)
}

// runTimer renders in real time whenever the device has stalled, until stop is closed. At each tick it offers the
// length of the stall to the supervisor. It measures that length by counting its own ticks, so that the device is not
// blamed when the whole process was halted.
func (f *feed) runTimer(stalls chan<- time.Duration, stop <-chan struct{}) {
	var stall time.Duration
	period := checkPeriod
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
		}
		nextPeriod := checkPeriod
		if f.stalled() {
			stall, nextPeriod = max(stall, stalledAfter)+pace.Period, pace.Period
		} else {
			stall = 0
		}
		if stall >= timerAfter {
			f.catchUp()
		}
		if nextPeriod != period {
			period = nextPeriod
			ticker.Reset(period)
		}
		select {
		case stalls <- stall:
		default: // The supervisor is waiting for the driver, and the timer must not wait with it.
		}
	}
}

// stalled reports whether the device's next pull is overdue.
func (f *feed) stalled() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	if f.suspended.Load() {
		f.setPlayedUntil(now)
	}
	return now.After(f.overdueAt)
}

// setPlayedUntil records that no more sound is needed before t. The caller holds f.mu.
func (f *feed) setPlayedUntil(t time.Time) {
	f.pacer.Until, f.overdueAt = t, t.Add(stalledAfter)
}
