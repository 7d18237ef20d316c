package devicetest

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"time"
	"weak"
)

// Basics are the scenarios that every driver passes, with or without a server.
var Basics = []Scenario{suspends, plays, severalOutputs, renderPanics, leavesNothingBehind, exitsWithoutClose}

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

// NoGaps is the scenario to run on each size of quantum or period.
func NoGaps(r *Rig) {
	r.Start()
	r.Play(0.5)
	r.Sink.Hear(0.5)
	r.Sink.WantSteady()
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

// These are the scenarios in which the server or its sink misbehaves. In each list the slowest come first.
var (
	// Losses take a device away, or change the default one.
	Losses = []Scenario{serverRestartsWhileSuspended, serverRestarts, chosenDeviceComesAndGoes, sinkIsReplaced, defaultSinkChanges}

	// Faults stop the server from playing.
	Faults = []Scenario{serverFreezes, closeWhileFrozen, noAnswer, noServer, NoStaleSound}

	// NoSinks leave the server without a sink, which SDL survives only on PipeWire.
	NoSinks = []Scenario{lastSinkGoesWhileSuspended, lastSinkGoes, noSink}
)

// checkRecovery breaks the device while a sound plays or while the stream is suspended, and mends it, three times. The
// median time until sound is back must be under two seconds: the one that is promised, and one for the machine's noise.
func checkRecovery(r *Rig, suspended bool, breakDevice, mendDevice func()) {
	r.Config.Latency = SafeLatency / 4 // SDL sleeps for several times the latency as it closes a device.
	r.Start()
	p := r.Play(0.5)
	r.Sink.Hear(0.5)
	var delays [3]time.Duration
	for i := range delays {
		if suspended {
			p.AwaitSuspended()
			breakDevice()
		} else {
			breakDevice()
			p.AwaitSteady(true)
		}
		mendDevice()
		mended, level := time.Now(), 0.25+0.125*float32(i) // What the sink played last does not count.
		p.SetIdle(false)
		p.SetLevel(level)
		r.Sink.Hear(float64(level))
		delays[i] = time.Since(mended)
		p.AwaitSteady(false)
	}
	if slices.Sort(delays[:]); delays[1] > 2*time.Second {
		r.Errorf("sound was back after %v", delays)
	}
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

func defaultSinkChanges(r *Rig) {
	r.Start()
	other := AddSink(r.TB, "other")
	Pactl(r, "set-default-sink", "sink")
	r.Play(0.5)
	r.Sink.Hear(0.5)
	Pactl(r, "set-default-sink", "other")
	other.Hear(0.5)
}

func chosenDeviceComesAndGoes(r *Rig) {
	r.Config.Latency, r.Config.Device = SafeLatency, "usb-speaker"
	r.Start()
	Pactl(r, "set-default-sink", "sink")
	p := r.Play(0.5)
	for range 2 {
		r.Sink.Hear(0.5)
		usb := AddSink(r.TB, "usb")
		usb.Hear(0.5)
		r.Sink.Hear(0)
		Eventually(r, "the status names the device", func() bool { return p.Status().Device == "USB-Speaker" && !p.Status().Lost })
		usb.Remove()
		Eventually(r, "the status names the default device", func() bool { return p.Status().Device == "SINK-Speaker" })
	}
	if notices := p.Notices(); len(notices) < 4 || !strings.Contains(notices[0], `["SINK-Speaker"]`) {
		r.Errorf("the notices are %q", notices)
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

// NoStaleSound checks that an output starts without the sound of the last one, soon after it and later.
func NoStaleSound(r *Rig) {
	r.Config.Latency = SafeLatency
	r.Start()
	for _, pause := range []time.Duration{50 * time.Millisecond, 500 * time.Millisecond} {
		stale := r.Play(-0.5)
		r.Sink.Hear(-0.5)
		r.Close(stale)
		r.Sink.Hear(0)
		r.Sink.Wait(pause)
		r.Sink.lowest.Store(0)

		fresh := r.Play(0.5)
		r.Sink.Hear(0.5)
		r.Close(fresh)
		if math.Float32frombits(r.Sink.lowest.Load()) < -0.25 {
			r.Errorf("the old sound was played again after a pause of %v", pause)
		}
	}
}

// checkRefusal checks the error from opening a device that is broken, and that it plays once it is mended.
func checkRefusal(r *Rig, reason string, mendDevice func()) {
	_, err := TryPlay(r.TB, r.Config, 0.5)
	WantLine(r, err, reason)
	mendDevice()
	r.Play(0.5)
	r.Sink.Hear(0.5)
}

func noServer(r *Rig) { checkRefusal(r, "cannot open the sound device", r.Start) }

func noSink(r *Rig) {
	r.StartWithoutSink()
	checkRefusal(r, "cannot open the sound device", r.addSink)
}

func noAnswer(r *Rig) {
	r.Start()
	r.FreezeServer()
	checkRefusal(r, "no answer", r.ThawServer)
}
