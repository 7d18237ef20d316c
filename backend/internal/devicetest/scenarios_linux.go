package devicetest

import (
	"math"
	"runtime"
	"time"
	"weak"
)

// Basics are the scenarios that every driver passes, with or without a server.
var Basics = []Scenario{
	{"suspends", suspends},
	{"plays", plays},
	{"severalOutputs", severalOutputs},
	{"renderPanics", renderPanics},
	{"leavesNothingBehind", leavesNothingBehind},
	{"exitsWithoutClose", exitsWithoutClose},
}

// NoGaps is the scenario to run on each size of quantum or period.
var NoGaps = Scenario{"noGaps", noGaps}

func plays(r *Rig) {
	r.Start()
	began := time.Now()
	p := r.Play(0.5)
	r.Sink.Hear(0.5)
	p.AwaitSteady(false)
	if rendered, passed := p.Rendered(), time.Since(began); rendered > passed+time.Second {
		r.Errorf("rendered %v in %v", rendered, passed)
	}
	if s := p.Status(); s.Driver != r.Config.Driver.Name() || s.Device == "" || (s.Latency > 0) != (r.Sink != nil) {
		r.Errorf("status is %+v", s)
	}
	r.Close(p)
	r.Sink.Hear(0)
	r.Close(p)
}

// noGaps tries again and again, because a busy machine causes gaps at random. A buffer that is too small for the
// device causes them in every try.
func noGaps(r *Rig) {
	r.Start()
	Eventually(r, "the first second of an output has no gaps", func() bool {
		r.Sink.Hear(0)
		before := r.Sink.Gaps()
		defer r.Close(r.Play(0.5))
		r.Sink.Hear(0.5)
		r.Sink.Wait(time.Second)
		return r.Sink.Gaps() == before
	})
}

func suspends(r *Rig) {
	r.Start()
	p := r.Play(0.5)
	r.Sink.Hear(0.5)
	p.AwaitSuspended()
	r.Sink.Hear(0)
	p.SetIdle(false)
	r.Sink.Hear(0.5)
	p.AwaitSteady(false)
}

func severalOutputs(r *Rig) {
	r.Start()
	first, second := r.Play(0.25), r.Play(0.5)
	r.Sink.Hear(0.75)
	r.Close(first)
	r.Sink.Hear(0.5)
	second.AwaitSteady(false)
	r.Sink.Hear(0.5)
}

func renderPanics(r *Rig) {
	r.Start()
	p := r.Play(0.5)
	r.Sink.Hear(0.5)
	p.Panics.Store(true)
	p.AwaitReport("panic: bad; mixer")
	r.Sink.Hear(0)
	p.Panics.Store(false)
	r.Sink.Hear(0.5)
}

// leavesNothingBehind is brief. BenchmarkDevice runs a thousand rounds, and measures the memory of C libraries too.
func leavesNothingBehind(r *Rig) {
	r.Start()
	r.PlayAndClose()
	goroutines, files := runtime.NumGoroutine(), OpenFiles(r)
	var players []weak.Pointer[Player]
	for range 10 {
		players = append(players, r.PlayAndClose())
	}
	Eventually(r, "the goroutines end", func() bool { return runtime.NumGoroutine() <= goroutines })
	Eventually(r, "the files are closed", func() bool { return OpenFiles(r) <= files })
	for _, p := range players[:len(players)-1] { // A library may remember its last user.
		Eventually(r, "the memory is freed", func() bool {
			runtime.GC()
			return p.Value() == nil
		})
	}
}

func exitsWithoutClose(r *Rig) {
	r.Start()
	r.Play(0.5).Advance(100 * time.Millisecond)
	ExitAsC(r)
}

// Faults are the scenarios in which the server or its sink misbehaves. The slowest come first.
var Faults = []Scenario{
	{"serverRestarts", serverRestarts},
	{"serverRestartsWhileSuspended", serverRestartsWhileSuspended},
	{"lastSinkGoes", lastSinkGoes},
	{"lastSinkGoesWhileSuspended", lastSinkGoesWhileSuspended},
	{"serverFreezes", serverFreezes},
	{"serverStutters", serverStutters},
	{"closeWhileFrozen", closeWhileFrozen},
	{"noAnswer", noAnswer},
	{"sinkIsReplaced", sinkIsReplaced},
	{"noStaleSound", noStaleSound},
	{"noServer", noServer},
	{"noSink", noSink},
}

// checkRecovery breaks the device while a sound plays or while the stream is suspended, mends it, and checks that sound is
// back within a second. It tries again if that takes longer, because a busy machine may be the cause.
func checkRecovery(r *Rig, suspended bool, breakDevice, mendDevice func()) {
	r.Config.Latency = SafeLatency
	r.Start()
	p := r.Play(0.5)
	r.Sink.Hear(0.5)
	Eventually(r, "sound is back within a second", func() bool {
		if suspended {
			p.AwaitSuspended()
			breakDevice()
		} else {
			breakDevice()
			p.AwaitSteady(true)
		}
		mendDevice()
		mended := time.Now()
		p.SetIdle(false)
		r.Sink.Hear(0.5)
		delay := time.Since(mended)
		p.AwaitSteady(false)
		return delay < time.Second
	})
	r.Close(p)
}

func (r *Rig) removeSink() { r.Sink.Remove() }
func (r *Rig) addSink()    { r.Sink = AddSink(r.TB, "sink") }

func serverRestarts(r *Rig)               { checkRecovery(r, false, r.KillServer, r.Start) }
func serverRestartsWhileSuspended(r *Rig) { checkRecovery(r, true, r.KillServer, r.Start) }
func lastSinkGoes(r *Rig)                 { checkRecovery(r, false, r.removeSink, r.addSink) }
func lastSinkGoesWhileSuspended(r *Rig)   { checkRecovery(r, true, r.removeSink, r.addSink) }
func serverFreezes(r *Rig)                { checkRecovery(r, false, r.FreezeServer, r.ThawServer) }

func sinkIsReplaced(r *Rig) {
	r.Config.Latency = SafeLatency
	r.Start()
	p := r.Play(0.5)
	r.Sink.Hear(0.5)
	other := AddSink(r.TB, "other")
	r.Sink.Remove()
	other.Hear(0.5)
	p.AwaitSteady(false)
}

func serverStutters(r *Rig) {
	r.Start()
	p := r.Play(0.5)
	first := p.Status().Latency
	Eventually(r, "the buffer grows", func() bool {
		r.Stutter(700 * time.Millisecond)
		return p.Status().Latency > first*3/2
	})
	p.AwaitSteady(false)
	r.Sink.Hear(0.5)
	if s := p.Status(); s.Underruns < 3 {
		r.Errorf("status is %+v", s)
	}
}

func closeWhileFrozen(r *Rig) {
	r.Start()
	p := r.Play(0.5)
	r.Sink.Hear(0.5)
	r.FreezeServer()
	p.Advance(200 * time.Millisecond)
	if err := p.Close(); err != nil {
		WantLine(r, err, "no answer")
	}
	r.ThawServer()
	r.Play(0.25)
	r.Sink.Hear(0.25)
}

// noStaleSound tries again and again, because on a busy machine the end of the first sound may merely be late. Sound
// that a driver has kept would be there in every try.
func noStaleSound(r *Rig) {
	r.Start()
	for _, pause := range []time.Duration{50 * time.Millisecond, 500 * time.Millisecond} {
		Eventually(r, "an output starts without the sound of the last one", func() bool {
			stale := r.Play(-0.5)
			r.Sink.Hear(-0.5)
			r.Close(stale)
			r.Sink.Wait(pause)
			r.Sink.Hear(0)
			r.Sink.lowest.Store(0)

			defer r.Close(r.Play(0.5))
			r.Sink.Hear(0.5)
			return math.Float32frombits(r.Sink.lowest.Load()) > -0.25
		})
	}
}

func noServer(r *Rig) {
	_, err := r.TryPlay(0.5)
	WantLine(r, err, "cannot open the sound device")
	r.Start()
	r.Play(0.5)
	r.Sink.Hear(0.5)
}

func noSink(r *Rig) {
	r.StartWithoutSink()
	_, err := r.TryPlay(0.5)
	WantLine(r, err, "has no sink")
	r.addSink()
	r.Play(0.5)
	r.Sink.Hear(0.5)
}

func noAnswer(r *Rig) {
	r.Start()
	r.FreezeServer()
	_, err := TryPlay(r.TB, r.Config, 0.5)
	WantLine(r, err, "answer")
	r.ThawServer()
	r.Play(0.5)
	r.Sink.Hear(0.5)
}
