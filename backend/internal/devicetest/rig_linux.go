package devicetest

import (
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"
	"weak"

	"github.com/goail/goail/backend"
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
	Except []string // Run leaves out the scenarios with these names.
}

// A Scenario is a test that can be run with any Setup.
type Scenario struct {
	Name string
	Run  func(*Rig)
}

// slots limits the child processes that run at once. They mostly wait, so it allows more than t.Parallel would.
var slots = make(chan struct{}, 6)

// Run runs each scenario as a subtest in a child process of its own, several at a time.
func (s Setup) Run(t *testing.T, scenarios ...Scenario) {
	var running sync.WaitGroup
	defer running.Wait()
	for _, scenario := range scenarios {
		if slices.Contains(s.Except, scenario.Name) {
			continue
		}
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			t.Run(scenario.Name, func(t *testing.T) { s.InChild(t, scenario.Run) })
		})
	}
}

// InChild runs one test or benchmark in a child process. It skips it if the server is not installed.
func (s Setup) InChild(tb testing.TB, test func(*Rig)) {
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
	r.Helper()
	if r.Server != nil {
		r.StartWithoutSink()
		r.Sink = AddSink(r.TB, "sink")
	}
}

// StartWithoutSink starts the server alone.
func (r *Rig) StartWithoutSink() {
	r.Helper()
	r.processes = r.Server.start(r.TB)
}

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

// Stutter freezes the server for 200 ms, and then lets it run for the rest of period.
func (r *Rig) Stutter(period time.Duration) {
	const frozen = 200 * time.Millisecond
	r.FreezeServer()
	time.Sleep(frozen)
	r.ThawServer()
	time.Sleep(period - frozen)
}

// TryPlay opens an Output that plays level. It tries again after a timeout, which a busy machine may cause.
func (r *Rig) TryPlay(level float32) (p *Player, err error) {
	r.Helper()
	Eventually(r, "the device answers", func() bool {
		began := time.Now()
		p, err = TryPlay(r.TB, r.Config, level)
		return err == nil || time.Since(began) < time.Second
	})
	return p, err
}

// Play is like TryPlay, but ends the test on an error.
func (r *Rig) Play(level float32) *Player {
	r.Helper()
	p, err := r.TryPlay(level)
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
