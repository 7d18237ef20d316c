//go:build cgo

package main

import (
	"runtime/metrics"
	"testing"
	"testing/synctest"
	"time"
)

const allProcessors = 8

// A fakeHost makes calls on a fake clock, and sees the number of processors that its governor sets.
type fakeHost struct {
	*governor
	t            *testing.T
	got, changes int
}

// withHost runs a test whose device has been playing for a while.
func withHost(t *testing.T, test func(h *fakeHost)) {
	synctest.Test(t, func(t *testing.T) {
		h := &fakeHost{t: t}
		h.governor = newGovernor(allProcessors, func(count int) int {
			h.got, h.changes = count, h.changes+1
			return 0
		})
		h.activate(true)
		h.frames(startTime / 2)
		h.want("at the start", allProcessors)
		h.frames(startTime)
		h.want("after the start", 1)
		h.changes = 0
		test(h)
	})
}

func (h *fakeHost) call(load workload, length time.Duration) {
	defer h.leave(h.enter(load))
	time.Sleep(length)
}

// frames makes a hundred quick calls in each of 60 frames a second.
func (h *fakeHost) frames(length time.Duration) {
	for end := time.Now().Add(length); time.Now().Before(end); {
		time.Sleep(time.Second / 60)
		for range 100 {
			time.Sleep(5 * time.Microsecond)
			h.call(light, time.Microsecond)
		}
	}
}

func (h *fakeHost) want(when string, count int) {
	h.t.Helper()
	if h.got != count {
		h.t.Errorf("%s there are %d processors, want %d", when, h.got, count)
	}
}

func TestTheCallsOfAFrameKeepOneProcessor(t *testing.T) {
	withHost(t, func(h *fakeHost) {
		if h.frames(3 * time.Second); h.changes != 0 {
			h.t.Errorf("the number of processors changed %d times", h.changes)
		}
	})
}

func TestEachHeavyCallHasAProcessorOfItsOwn(t *testing.T) {
	withHost(t, func(h *fakeHost) {
		h.enter(heavy)
		h.want("in one call", 2)
		h.enter(heavy)
		h.want("in two calls", 3)
		time.Sleep(maxCall)
		h.leave(heavy)
		h.leave(heavy)
		h.want("after them", 1)
	})
}

func TestABusyHostHasAllProcessorsUntilItCalmsDown(t *testing.T) {
	// poll makes calls for twice maxOccupied, with each of the pauses in turn.
	poll := func(length time.Duration, pauses ...time.Duration) func(*fakeHost) {
		return func(h *fakeHost) {
			for i, end := 0, time.Now().Add(2*maxOccupied); time.Now().Before(end); i++ {
				time.Sleep(pauses[i%len(pauses)])
				h.call(light, length)
			}
		}
	}
	for name, work := range map[string]func(*fakeHost){
		"a tight loop":                  poll(time.Microsecond, 0),
		"a loop with other work":        poll(time.Microsecond, takeBack/2),
		"a loop that is interrupted":    poll(takeBack, 0, 0, 0, 2*takeBack),
		"a fade, whose polls sleep":     poll(time.Millisecond, 0),
		"a long heavy call":             func(h *fakeHost) { h.call(heavy, 2*maxCall) },
		"the first call after a second": func(h *fakeHost) { time.Sleep(2 * maxPause); h.call(light, 0) },
	} {
		withHost(t, func(h *fakeHost) {
			work(h)
			h.want("after "+name, allProcessors)
			h.frames(2 * settleTime)
			h.want("some frames after "+name, 1)
		})
	}
}

func TestWithoutADeviceThereAreAllProcessors(t *testing.T) {
	withHost(t, func(h *fakeHost) {
		h.enter(heavy)
		h.activate(false)
		h.leave(heavy)
		h.changes = 0
		h.frames(2 * startTime)
		h.call(heavy, 0)
		if h.want("after the device has closed", allProcessors); h.changes != 0 {
			h.t.Errorf("the number of processors changed %d times", h.changes)
		}
	})
}

func TestTheCallsThatMayTakeLongAreHeavy(t *testing.T) {
	defer func(g *governor) { processors = g }(processors)
	AilOpenOffline()
	defer AilClose()
	for name, call := range map[string]func(){
		"InitAIL":        InitAIL,
		"PlaySample":     func() { PlaySample(nil, 0, 1, 0, 1, 0, 0) },
		"PlayStream":     func() { PlayStream(nil) },
		"PlayCD":         func() { PlayCD(2) },
		"PushVideoAudio": func() { PushVideoAudio(nil, 0) },
	} {
		withHost(t, func(h *fakeHost) {
			processors = h.governor
			if call(); h.changes != 2 {
				t.Errorf("%s changed the number of processors %d times, want up and down", name, h.changes)
			}
		})
	}
}

func TestOnlyADeviceThatIsNotRecordedHasOneProcessor(t *testing.T) {
	defer func(g *governor) { processors = g }(processors)
	t.Setenv("AIL_BACKEND", "null")
	for _, c := range []struct {
		name, record string
		offline      bool
		want         int
	}{{"on a device", "", false, 1}, {"offline", "", true, allProcessors}, {"in a recording", t.TempDir(), false, allProcessors}} {
		t.Setenv("AIL_RECORD", c.record)
		withHost(t, func(h *fakeHost) {
			processors = h.governor
			if AilClose(); c.offline {
				AilOpenOffline()
			}
			InitSampleDriver(nil)
			for range 2 * 60 {
				time.Sleep(time.Second / 60)
				IsSamplePlaying(1)
				ChangePitchbendSample(1, 5000)
			}
			h.want(c.name, c.want)
			AilClose()
			h.want("after AilClose", allProcessors)
		})
	}
}

func TestTheWorldIsStoppedOnlyOnTheWayBackToOneProcessor(t *testing.T) {
	stopsDuring := func(work func()) (stops uint64) {
		samples := [][]metrics.Sample{{{Name: "/sched/pauses/total/other:seconds"}}, {{Name: "/sched/pauses/total/other:seconds"}}}
		metrics.Read(samples[0])
		work()
		synctest.Wait()
		metrics.Read(samples[1])
		for i, before := range samples[0][0].Value.Float64Histogram().Counts {
			stops += samples[1][0].Value.Float64Histogram().Counts[i] - before
		}
		return stops
	}
	withHost(t, func(h *fakeHost) {
		inLoop := stopsDuring(func() {
			for range 1000 {
				h.call(light, takeBack)
			}
		})
		settling := stopsDuring(func() { h.frames(2 * settleTime) })
		later := stopsDuring(func() { h.frames(time.Second) })
		if inLoop != 0 || settling == 0 || later != 0 {
			t.Errorf("it was stopped %d times in a tight loop, %d times after it, and %d times later", inLoop, settling, later)
		}
	})
}
