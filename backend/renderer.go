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

// renderer calls the render function for the device. While the device asks for no sound, it calls it on a timer and
// discards the result, so that sounds still end on time.
type renderer struct {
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

func newRenderer(render func(stereo []float32)) *renderer {
	return &renderer{render: render, mu: make(fairMutex, 1), pacer: pace.Pacer{Until: time.Now()}}
}

// awaitRender returns once no call of render is running.
func (r *renderer) awaitRender() {
	r.mu.Lock()
	defer r.mu.Unlock()
}

// setInfo tells the renderer how to judge the pulls of the current stream.
func (r *renderer) setInfo(info driver.Info) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.info = info
}

// restart forgets the time of the last pull. It is called after a stream is opened, and before one is resumed.
func (r *renderer) restart() {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.meter = lagMeter{settled: now.Add(settleTime)}
	r.setPlayedUntil(now)
}

// takeLateness returns how late the pulls have been since its last call.
func (r *renderer) takeLateness() (late lateness) {
	r.mu.Lock()
	defer r.mu.Unlock()
	late, r.meter.lateness = r.meter.lateness, lateness{}
	return late
}

// pull is the function that a driver calls for sound.
func (r *renderer) pull(stereo []float32) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now, length := time.Now(), driver.Duration(len(stereo)/driver.Channels)
	var ahead time.Duration
	if r.info.Passive {
		ahead = min(max(r.pacer.Until.Sub(now), 0)+length, maxReadAhead)
	}
	r.setPlayedUntil(now.Add(ahead))
	r.meter.record(now, length, r.info.Margin)
	r.renderSafely(stereo)
}

// renderSafely is the only caller of render. It gives silence after Close and after a panic. The caller holds r.mu.
func (r *renderer) renderSafely(stereo []float32) {
	if r.closed.Load() {
		clear(stereo)
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			clear(stereo)
			r.panicked.CompareAndSwap(nil, new(fmt.Errorf("panic: %v", cause)))
		}
	}()
	r.render(stereo)
}

// catchUp renders and discards all sound that has fallen due since the last pull.
func (r *renderer) catchUp() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pacer.Advance(time.Now(), r.renderSafely)
}

// runTimer renders in real time whenever the device has stalled, until stop is closed. At each tick it offers the
// length of the stall to the supervisor. It measures that length by counting its own ticks, so that the device is not
// blamed when the whole process was halted.
func (r *renderer) runTimer(stalls chan<- time.Duration, stop <-chan struct{}) {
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
		if r.stalled() {
			stall, nextPeriod = max(stall, stalledAfter)+pace.Period, pace.Period
		} else {
			stall = 0
		}
		if stall >= timerAfter {
			r.catchUp()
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
func (r *renderer) stalled() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	if r.suspended.Load() {
		r.setPlayedUntil(now)
	}
	return now.After(r.overdueAt)
}

// setPlayedUntil records that no more sound is needed before t. The caller holds r.mu.
func (r *renderer) setPlayedUntil(t time.Time) {
	r.pacer.Until, r.overdueAt = t, t.Add(stalledAfter)
}
