package devicetest

import (
	"errors"
	"os/exec"
	"path"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"
	"weak"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/internal/need"
)

// SafeLatency is a latency at which a busy machine causes no underruns. It is for tests that would be disturbed if the
// Output reopened its stream with a larger buffer.
const SafeLatency = 200 * time.Millisecond

// Setup says which driver is tested, and on which server.
type Setup struct {
	Config backend.Config
	Server *Server  // The null driver has none.
	Env    []string // These variables are added to the environment of each child process.
}

// A Scenario is a test that can be run with any Setup.
type Scenario func(*Rig)

// slots limits the child processes that run at once. They mostly wait, so it allows more than t.Parallel would.
var slots = make(chan struct{}, 8)

// Run runs each scenario as a subtest that is named after its function. Each runs in a child process of its own, several at a time.
func (s Setup) Run(t *testing.T, scenarios ...Scenario) {
	var running sync.WaitGroup
	defer running.Wait()
	for _, scenario := range scenarios {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			function := runtime.FuncForPC(reflect.ValueOf(scenario).Pointer()).Name()
			t.Run(path.Ext(function)[1:], func(t *testing.T) { s.InChild(t, scenario) })
		})
	}
}

// InChild runs one test or benchmark in a child process. It skips it if the server is not installed.
func (s Setup) InChild(tb testing.TB, test Scenario) {
	tb.Helper()
	if s.Server != nil && !testing.Short() {
		for _, program := range s.Server.programs() {
			need.Program(tb, program)
		}
	}
	if InChild(tb, s.Env...) {
		test(&Rig{TB: tb, Setup: s})
	}
}

// Rig is what a scenario works with in its child process. The server does not run until the scenario starts it.
type Rig struct {
	testing.TB
	Setup

	// Sink is set by Start.
	Sink *Sink

	processes []*exec.Cmd
}

// Start starts the server, if the Setup has one, with one sink that is named "sink".
func (r *Rig) Start() {
	if r.Server != nil {
		r.StartWithoutSink()
		r.addSink()
	}
}

// StartWithoutSink starts the server alone.
func (r *Rig) StartWithoutSink() { r.processes = r.Server.start(r.TB) }

// KillServer ends the server without warning, as a crash would.
func (r *Rig) KillServer() {
	for _, process := range slices.Backward(r.processes) {
		kill(process)
	}
}

// FreezeServer stops the server's processes until ThawServer is called.
func (r *Rig) FreezeServer() { r.signalServer(syscall.SIGSTOP) }

// ThawServer undoes FreezeServer.
func (r *Rig) ThawServer() { r.signalServer(syscall.SIGCONT) }

func (r *Rig) signalServer(signal syscall.Signal) {
	for _, process := range r.processes {
		Check(r, process.Process.Signal(signal))
	}
}

// Play opens an Output that plays level. It waits for a sound system that does not answer yet, as after a freeze, and ends
// the test on any other error.
func (r *Rig) Play(level float32) (p *Player) {
	r.Helper()
	var err error
	Eventually(r, "the device answers", func() bool {
		p, err = TryPlay(r.TB, r.Config, level)
		return !errors.Is(err, driver.ErrNoAnswer)
	})
	Check(r, err)
	return p
}

// Close closes p and waits until its device is released, however busy the machine is.
func (r *Rig) Close(p *Player) {
	r.Helper()
	Eventually(r, "the device is closed", func() bool { return p.Close() == nil })
}

// PlayAndClose opens an Output, plays and closes it. The result turns nil once all that it used has been collected.
func (r *Rig) PlayAndClose() weak.Pointer[Player] {
	p := r.Play(0.5)
	p.Advance(0)
	r.Close(p)
	return weak.Make(p)
}
