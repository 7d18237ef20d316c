package backend_test

import (
	"math"
	"os"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"
	"weak"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/backend/oto"
	"github.com/goail/goail/backend/sdl"
)

var drivers = []backend.Driver{null.Driver{}, oto.Driver{}, sdl.Driver{}}

// rig is a driver with, unless it is null, a private sound server to play to.
type rig struct {
	tb     testing.TB
	config backend.Config
	server process
	sink   *listener
}

func (r *rig) start() {
	if r.config.Driver.Name() != "null" {
		r.server = startServer(r.tb)
		r.sink = listen(r.tb)
	}
}

func (r *rig) play(level float32) *player { return play(r.tb, r.config, level) }

func (r *rig) hear(level float64) {
	r.tb.Helper()
	if r.sink != nil {
		r.sink.hear(r.tb, level)
	}
}

func (p *player) advance(d time.Duration) {
	p.tb.Helper()
	until := p.rendered() + d
	eventually(p.tb, "time goes on", func() bool { return p.rendered() > until })
}

func (p *player) awaitReports(want ...string) {
	p.tb.Helper()
	eventually(p.tb, "the report comes", func() bool { return len(p.reported()) >= len(want) })
	p.wantReports(want...)
}

// The connection of oto's PulseAudio client sets its error without a lock when the server dies.
const ignoreRaces = "GORACE=report_bugs=0 atexit_sleep_ms=0"

var suite = []struct {
	name        string
	run         func(*testing.T, *rig)
	needsDevice bool
}{
	{"plays", testPlays, false},
	{"several", testSeveral, false},
	{"panic", testPanic, false},
	{"rounds", testRounds, false},
	{"exit", testExit, false},
	{"reuse", testReuse, true},
	{"noServer", testNoServer, true},
	{"noSink", testNoSink, true},
	{"noAnswer", testNoAnswer, true},
	{"killed", testKilled, true},
	{"frozen", testFrozen, true},
	{"closeFrozen", testCloseFrozen, true},
	{"sinkUnloaded", testSinkUnloaded, true},
	{"jitter", testJitter, true},
}

func TestDrivers(t *testing.T) {
	t.Parallel()
	// The cases spend their time waiting, so more of them run at once than t.Parallel would allow.
	var cases sync.WaitGroup
	defer cases.Wait()
	slots := make(chan struct{}, 12)
	for _, c := range suite {
		for _, d := range drivers {
			if c.needsDevice && d.Name() == "null" {
				continue
			}
			var env []string
			if c.name == "killed" && d.Name() == "oto" {
				env = append(env, ignoreRaces)
			}
			slots <- struct{}{}
			cases.Go(func() {
				defer func() { <-slots }()
				t.Run(c.name+"_"+d.Name(), func(t *testing.T) {
					needFor(t, d.Name())
					if inChild(t, env...) {
						c.run(t, &rig{tb: t, config: backend.Config{Driver: d}})
					}
				})
			})
		}
	}
}

func testPlays(t *testing.T, r *rig) {
	r.start()
	began := time.Now()
	p := r.play(0.5)
	r.hear(0.5)
	p.advance(500 * time.Millisecond)
	if rendered, passed := p.rendered(), time.Since(began); rendered > passed+time.Second {
		t.Errorf("rendered %v in %v", rendered, passed)
	}
	if s := p.Status(); s.Driver != r.config.Driver.Name() || s.Device == "" || s.Lost || (s.Latency > 0) != (r.sink != nil) {
		t.Errorf("status is %+v", s)
	}
	check(t, p.close())
	r.hear(0)
	check(t, p.close())
	p.wantReports()
}

func testSeveral(t *testing.T, r *rig) {
	r.start()
	first, second := r.play(0.25), r.play(0.5)
	r.hear(0.75)
	check(t, first.close())
	r.hear(0.5)
	second.advance(500 * time.Millisecond)
	r.hear(0.5)
	second.wantReports()
}

func testPanic(_ *testing.T, r *rig) {
	r.start()
	p := r.play(0.5)
	r.hear(0.5)
	p.panicky.Store(true)
	p.awaitReports("panic: bad; mixer")
	r.hear(0)
	p.panicky.Store(false)
	r.hear(0.5)
	p.wantReports("panic")
}

// round opens, plays and closes, and returns a pointer that is nil once all that it used is garbage.
func (r *rig) round() weak.Pointer[player] {
	p, err := tryPlay(r.tb, r.config, 0.5)
	check(r.tb, err)
	p.advance(0)
	check(r.tb, p.close())
	return weak.Make(p)
}

func openFiles(tb testing.TB) int {
	files, err := os.ReadDir("/proc/self/fd")
	check(tb, err)
	return len(files)
}

// BenchmarkDevice runs a thousand rounds, and weighs the memory of C libraries too.
func testRounds(t *testing.T, r *rig) {
	r.start()
	r.round()
	goroutines, files := runtime.NumGoroutine(), openFiles(t)
	var used []weak.Pointer[player]
	for range 25 {
		used = append(used, r.round())
	}
	eventually(t, "the goroutines end", func() bool { return runtime.NumGoroutine() <= goroutines })
	eventually(t, "the files are closed", func() bool { return openFiles(t) <= files })
	for _, p := range used[:len(used)-1] { // oto's mixer remembers its last player
		eventually(t, "the memory is freed", func() bool { runtime.GC(); return p.Value() == nil })
	}
}

func testExit(t *testing.T, r *rig) {
	r.start()
	p, err := tryPlay(t, r.config, 0.5)
	check(t, err)
	p.advance(100 * time.Millisecond)
	exitAsC(t)
}

func testReuse(t *testing.T, r *rig) {
	r.start()
	for _, pause := range []time.Duration{50 * time.Millisecond, 500 * time.Millisecond} { // oto is suspended between these
		stale := r.play(-0.5)
		r.hear(-0.5)
		check(t, stale.close())
		r.sink.wait(t, pause)
		r.hear(0)
		r.sink.lowest.Store(0)

		fresh := r.play(0.5)
		r.hear(0.5)
		if lowest := math.Float32frombits(r.sink.lowest.Load()); lowest < -0.25 {
			t.Errorf("after a pause of %v the last output's sound played again, at %v", pause, lowest)
		}
		check(t, fresh.close())
	}
}

// refused checks that opening fails with that cause, and then that it works once mend has run.
func (r *rig) refused(cause string, mend func()) {
	r.tb.Helper()
	for range 2 {
		_, err := tryPlay(r.tb, r.config, 0.5)
		wantLine(r.tb, err, cause)
	}
	mend()
	r.sink = listen(r.tb)
	r.play(0.5)
	r.hear(0.5)
}

func testNoServer(t *testing.T, r *rig) {
	r.refused("cannot open the sound device", func() { startServer(t) })
}

func testNoSink(t *testing.T, r *rig) {
	startServerWith(t)
	r.refused("has no sink", func() { pactl(t, "load-module", "module-null-sink", sinkOptions) })
}

func testNoAnswer(t *testing.T, r *rig) {
	server := startServer(t)
	server.signal(syscall.SIGSTOP)
	r.refused("answer", func() { server.signal(syscall.SIGCONT) })
}

func testKilled(t *testing.T, r *rig) {
	r.start()
	p := r.play(0.5)
	r.hear(0.5)
	r.server.kill()
	p.awaitReports("lost the sound device")
	p.advance(1500 * time.Millisecond) // past a failed attempt to reopen
	p.wantReports("lost")
	if !p.Status().Lost {
		t.Error("the status does not show the loss")
	}
	if r.config.Driver.Name() != "oto" {
		r.start()
		r.hear(0.5)
		p.awaitReports("lost", "")
	}
	check(t, p.close())
}

func testFrozen(_ *testing.T, r *rig) {
	r.start()
	p := r.play(0.5)
	r.hear(0.5)
	r.server.signal(syscall.SIGSTOP)
	p.awaitReports("stopped asking")
	p.advance(300 * time.Millisecond)
	r.server.signal(syscall.SIGCONT)
	p.awaitReports("stopped asking", "")
	r.sink.wait(r.tb, 100*time.Millisecond)
	r.hear(0.5)
}

func testCloseFrozen(t *testing.T, r *rig) {
	r.start()
	p := r.play(0.5)
	r.hear(0.5)
	r.server.signal(syscall.SIGSTOP)
	p.advance(200 * time.Millisecond)
	if err := p.close(); err != nil {
		wantLine(t, err, "no answer")
	}
	r.server.signal(syscall.SIGCONT)
	r.play(0.25)
	r.hear(0.25)
}

func testSinkUnloaded(t *testing.T, r *rig) {
	r.server = startServerWith(t, "-L", "module-null-sink sink_name=first norewinds=1")
	p := r.play(0.5)
	p.advance(100 * time.Millisecond)
	pactl(t, "load-module", "module-null-sink", sinkOptions)
	r.sink = listen(t)
	pactl(t, "unload-module", "0")
	r.hear(0.5)
	if r.config.Driver.Name() == "sdl" {
		return // SDL itself crashes when the last sink goes
	}
	pactl(t, "unload-module", "module-null-sink")
	p.awaitReports("stopped asking")
	p.advance(300 * time.Millisecond)
	check(t, p.close())
}

// hiccup stops the server for 200 ms, and then lets it run for the rest of period.
func (r *rig) hiccup(period time.Duration) {
	const stop = 200 * time.Millisecond
	r.server.signal(syscall.SIGSTOP)
	time.Sleep(stop)
	r.server.signal(syscall.SIGCONT)
	time.Sleep(period - stop)
}

func testJitter(t *testing.T, r *rig) {
	r.start()
	p := r.play(0.5)
	first := p.Status().Latency
	eventually(t, "the buffer grows", func() bool {
		r.hiccup(700 * time.Millisecond)
		return p.Status().Latency > first
	})
	r.sink.wait(t, 100*time.Millisecond)
	r.hear(0.5)
	if s := p.Status(); s.Underruns < 3 || s.Lost {
		t.Errorf("status is %+v", s)
	}
}
