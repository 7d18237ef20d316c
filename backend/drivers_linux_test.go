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

// Oto's PulseAudio client has races of its own: it sets its callback late, and its error with no lock.
const ignoreRaces = "GORACE=report_bugs=0 atexit_sleep_ms=0"

// suite has its slowest cases first.
var suite = []struct {
	name        string
	run         func(*testing.T, *rig)
	needsDevice bool
}{
	{"killed", testKilled, true},
	{"sinkUnloaded", testSinkUnloaded, true},
	{"frozen", testFrozen, true},
	{"jitter", testJitter, true},
	{"closeFrozen", testCloseFrozen, true},
	{"noAnswer", testNoAnswer, true},
	{"plays", testPlays, false},
	{"rests", testRests, false},
	{"several", testSeveral, false},
	{"panic", testPanic, false},
	{"rounds", testRounds, false},
	{"exit", testExit, false},
	{"reuse", testReuse, true},
	{"noServer", testNoServer, true},
	{"noSink", testNoSink, true},
}

func TestDrivers(t *testing.T) {
	t.Parallel()
	// The cases spend their time waiting, so more of them run at once than t.Parallel would allow.
	var cases sync.WaitGroup
	defer cases.Wait()
	slots := make(chan struct{}, 8)
	for _, c := range suite {
		for _, d := range drivers {
			if c.needsDevice && d.Name() == "null" {
				continue
			}
			var env []string
			if d.Name() == "oto" {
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
	p.awaitSteady(false)
	if rendered, passed := p.rendered(), time.Since(began); rendered > passed+time.Second {
		t.Errorf("rendered %v in %v", rendered, passed)
	}
	if s := p.Status(); s.Driver != r.config.Driver.Name() || s.Device == "" || (s.Latency > 0) != (r.sink != nil) {
		t.Errorf("status is %+v", s)
	}
	r.close(p)
	r.hear(0)
	r.close(p)
}

func testRests(t *testing.T, r *rig) {
	r.start()
	p := r.play(0.5)
	r.hear(0.5)
	p.setIdle(true)
	eventually(t, "rendering stops", func() bool {
		before := p.rendered()
		time.Sleep(500 * time.Millisecond)
		return p.rendered() == before
	})
	r.hear(0)
	p.setIdle(false)
	r.hear(0.5)
	p.awaitSteady(false)
}

func testSeveral(_ *testing.T, r *rig) {
	r.start()
	first, second := r.play(0.25), r.play(0.5)
	r.hear(0.75)
	r.close(first)
	r.hear(0.5)
	second.awaitSteady(false)
	r.hear(0.5)
}

func testPanic(_ *testing.T, r *rig) {
	r.start()
	p := r.play(0.5)
	r.hear(0.5)
	p.panicky.Store(true)
	p.awaitReport("panic: bad; mixer")
	r.hear(0)
	p.panicky.Store(false)
	r.hear(0.5)
}

// round opens, plays and closes, and returns a pointer that is nil once all that it used is garbage.
func (r *rig) round() weak.Pointer[player] {
	p := r.play(0.5)
	p.advance(0)
	r.close(p)
	return weak.Make(p)
}

func openFiles(tb testing.TB) int {
	files, err := os.ReadDir("/proc/self/fd")
	check(tb, err)
	return len(files)
}

// testRounds is brief: BenchmarkDevice runs a thousand rounds, and weighs the memory of C libraries too.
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
	r.play(0.5).advance(100 * time.Millisecond)
	exitAsC(t)
}

func testReuse(t *testing.T, r *rig) {
	r.start()
	for _, pause := range []time.Duration{50 * time.Millisecond, 500 * time.Millisecond} { // oto is suspended between these
		// On a busy machine the first sound may be merely late. Stale sound would be there every time.
		eventually(t, "an output starts without the sound of the last one", func() bool {
			stale := r.play(-0.5)
			r.hear(-0.5)
			r.close(stale)
			r.sink.wait(t, pause)
			r.hear(0)
			r.sink.lowest.Store(0)

			defer r.close(r.play(0.5))
			r.hear(0.5)
			return math.Float32frombits(r.sink.lowest.Load()) > -0.25
		})
	}
}

// wantMended checks that opening works after it has failed.
func (r *rig) wantMended() {
	r.tb.Helper()
	r.sink = listen(r.tb)
	r.play(0.5)
	r.hear(0.5)
}

func testNoServer(t *testing.T, r *rig) {
	_, err := r.tryPlay(0.5)
	wantLine(t, err, "cannot open the sound device")
	startServer(t)
	r.wantMended()
}

func testNoSink(t *testing.T, r *rig) {
	startServerWith(t)
	_, err := r.tryPlay(0.5)
	wantLine(t, err, "has no sink")
	pactl(t, "load-module", "module-null-sink", sinkOptions)
	r.wantMended()
}

func testNoAnswer(t *testing.T, r *rig) {
	server := startServer(t)
	server.signal(syscall.SIGSTOP)
	_, err := tryPlay(t, r.config, 0.5)
	wantLine(t, err, "answer")
	server.signal(syscall.SIGCONT)
	r.wantMended()
}

func testKilled(_ *testing.T, r *rig) {
	r.config.Latency = roomy
	r.start()
	p := r.play(0.5)
	r.hear(0.5)
	for range 2 { // oto's context and its successor are lost in different ways
		r.server.kill()
		p.awaitSteady(true)
		r.start()
		r.hear(0.5)
		p.awaitSteady(false)
	}
	r.close(p)
}

func testFrozen(_ *testing.T, r *rig) {
	r.start()
	p := r.play(0.5)
	r.hear(0.5)
	r.server.signal(syscall.SIGSTOP)
	p.awaitSteady(true)
	r.server.signal(syscall.SIGCONT)
	p.awaitSteady(false)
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
	r.config.Latency = roomy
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
	p.awaitSteady(true)
	pactl(t, "load-module", "module-null-sink", sinkOptions)
	r.sink = listen(t)
	r.hear(0.5)
	p.awaitSteady(false)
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
	p.awaitSteady(false)
	r.hear(0.5)
	if s := p.Status(); s.Underruns < 3 {
		t.Errorf("status is %+v", s)
	}
}
