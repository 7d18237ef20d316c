package main

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// This file sets GOMAXPROCS, the number of Go's processors, while a device plays.
//
// A thread that returns from Go to C keeps its processor until the runtime's monitor thread takes it back. If another
// processor is idle, the monitor first polls for 10 ms, which for a call in each frame costs several times what the
// sound does. If there is no other, it takes the processor at once and sleeps. So one processor is the normal state.
// But rendering needs a processor too, so there are more whenever the host could keep that one for long.

const (
	// takeBack is about how long the monitor needs to take the processor from a thread that has returned to C.
	takeBack = 250 * time.Microsecond
	// maxOccupied is how long the host may keep rendering from the processor.
	maxOccupied = 2 * time.Millisecond

	// While the monitor finds nothing to take, it slows down until it looks only every 10 ms. That happens during a call
	// that is longer than maxCall, or a pause between calls that is longer than maxPause.
	maxCall, maxPause = 5 * time.Millisecond, time.Second
	// settleTime is how long there are all processors after that, or after a tight loop. See restMonitor.
	settleTime = 50 * time.Millisecond
	// startTime covers the work that start-up leaves to goroutines, such as the index of a sound pack.
	startTime = time.Second
)

// A workload says whether a call may take long, as one does that reads a file, copies a sound or sets up a decoder.
type workload int

const light, heavy workload = 0, 1

var processors = newGovernor(max(runtime.GOMAXPROCS(0), 2), runtime.GOMAXPROCS)

// A governor chooses the number of processors from the timing of the host's calls.
type governor struct {
	active  atomic.Bool // While this is false there are all processors, and light calls are not timed.
	resting atomic.Bool // A goroutine is about to run restMonitor.
	all     int
	set     func(count int) (previous int)

	mu         sync.Mutex // guards the fields below
	count      int
	heavyCalls int
	now        time.Time     // This is when a call last began or ended.
	occupied   time.Duration // This grows while the host keeps the processor, and shrinks while it does not.
	busyUntil  time.Time     // There are all processors until this time.
}

func newGovernor(all int, set func(int) int) *governor {
	set(all)
	return &governor{all: all, count: all, set: set, now: time.Now()}
}

// activate starts or stops the governor. It is called during a heavy call.
func (g *governor) activate(on bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.active.Store(on)
	g.busyUntil = time.Now().Add(startTime)
}

// enter begins a call from the host. It returns load, for leave.
func (g *governor) enter(load workload) workload {
	if load == heavy || g.active.Load() {
		g.mu.Lock()
		defer g.mu.Unlock()
		pause := g.lap()
		g.heavyCalls += int(load)
		g.occupied += min(pause, takeBack) - pause/4
		g.adjust(pause > maxPause)
	}
	return load
}

// leave ends a call from the host.
func (g *governor) leave(load workload) {
	if load == heavy || g.active.Load() {
		g.mu.Lock()
		defer g.mu.Unlock()
		length := g.lap()
		g.heavyCalls -= int(load)
		if load == light {
			g.occupied += length
		}
		g.adjust(length > maxCall)
		if left := g.busyUntil.Sub(g.now); left > 0 && left < settleTime*3/4 && !g.resting.Swap(true) {
			go g.restMonitor()
		}
	}
}

// restMonitor makes a slow monitor quick before the governor goes back to one processor. Stopping the world, as
// ReadMemStats does, takes the processor from the thread that has just returned to C. The monitor then finds all
// of them idle and goes to sleep, and the next call wakes it at its full speed.
func (g *governor) restMonitor() {
	g.resting.Store(false)
	var unused runtime.MemStats
	runtime.ReadMemStats(&unused)
}

// lap advances g.now to the present, and returns by how much. The caller holds mu.
func (g *governor) lap() time.Duration {
	elapsed := time.Since(g.now)
	g.now = g.now.Add(elapsed)
	return elapsed
}

// adjust sets the number of processors. A change stops all goroutines for some microseconds. The caller holds mu.
func (g *governor) adjust(monitorIsSlow bool) {
	if until := g.now.Add(settleTime); (monitorIsSlow || g.occupied > maxOccupied) && until.After(g.busyUntil) {
		g.busyUntil = until
	}
	g.occupied = min(max(g.occupied, 0), maxOccupied)
	count := 1 + g.heavyCalls
	if g.now.Before(g.busyUntil) || !g.active.Load() {
		count = g.all
	}
	if count != g.count {
		g.count = count
		g.set(count)
	}
}
