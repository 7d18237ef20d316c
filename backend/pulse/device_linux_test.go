package pulse_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/pulse"
)

func on(server *devicetest.Server, env ...string) devicetest.Setup {
	return devicetest.Setup{Config: backend.Config{Driver: pulse.Driver{}}, Server: server, Env: env}
}

var everyServerPasses = slices.Concat(devicetest.Faults, devicetest.NoSinks, devicetest.Losses,
	[]devicetest.Scenario{noDropouts, haltsKeepTheDelay, growsAndComesDown, followsClientConf, showsTheProgramsName})

func TestPulseAudio(t *testing.T) {
	t.Parallel()
	on(devicetest.PulseAudio()).Run(t, slices.Concat(everyServerPasses, devicetest.Basics)...)
}

func TestPipeWire(t *testing.T) {
	t.Parallel()
	on(devicetest.PipeWire(1024)).Run(t, everyServerPasses...)
}

// TestNoGaps does not run in parallel with the other tests, whose servers would compete with it for the processor.
func TestNoGaps(t *testing.T) {
	for _, server := range []*devicetest.Server{
		devicetest.PulseAudio(), devicetest.PipeWire(256), devicetest.PipeWire(1024), devicetest.PipeWire(2048),
	} {
		t.Run(server.Name, func(t *testing.T) {
			t.Parallel()
			on(server).InChild(t, devicetest.NoGaps)
		})
	}
}

// The program has one processor, so that the machine has another for the server.
func TestNoGapsInABusyProgram(t *testing.T) {
	on(devicetest.PulseAudio(), "GOMAXPROCS=1").InChild(t, func(r *devicetest.Rig) {
		r.Start()
		go func() {
			for r.Context().Err() == nil {
				continue
			}
		}()
		r.Play(0.5)
		r.Sink.Wait(2 * time.Second)
		r.Sink.WantSteady()
	})
}

// noDropouts has a buffer that is large enough to run beside the other scenarios.
func noDropouts(r *devicetest.Rig) {
	r.Config.Latency = devicetest.SafeLatency
	devicetest.NoGaps(r)
}

// haltsKeepTheDelay stops the process as a debugger does.
func haltsKeepTheDelay(r *devicetest.Rig) {
	r.Config.Latency = devicetest.SafeLatency
	r.Start()
	p := r.Play(0.5)
	first := p.Status().Latency
	for range 4 {
		p.Advance(time.Second)
		devicetest.Check(r, exec.Command("sh", "-c", "kill -STOP $PPID; sleep 1; kill -CONT $PPID").Run())
	}
	p.Advance(time.Second)
	if s := p.Status(); s.Latency != first || s.Underruns < 4 {
		r.Errorf("the status is %+v, want four underruns and a latency of %v", s, first)
	}
}

func growsAndComesDown(r *devicetest.Rig) {
	r.Config.Latency = 100 * time.Millisecond
	r.Start()
	var slow atomic.Bool
	slow.Store(true)
	r.Config.Idle = func() bool { return !slow.Load() }
	var stalled time.Time
	out, err := backend.Open(r.Config, func(stereo []float32) {
		clear(stereo)
		if slow.Load() && time.Since(stalled) > 400*time.Millisecond {
			time.Sleep(150 * time.Millisecond)
			stalled = time.Now()
		}
	})
	devicetest.Check(r, err)
	first := out.Status().Latency
	devicetest.Eventually(r, "the buffer grows", func() bool { return out.Status().Latency > first })
	slow.Store(false)
	devicetest.Eventually(r, "the buffer comes down", func() bool { return out.Status().Latency == first })
}

func followsClientConf(r *devicetest.Rig) {
	r.Start()
	devicetest.Pactl(r, "set-default-sink", "sink")
	settings := fmt.Sprintf("default-server = {elsewhere}unix:/none %s\ndefault-sink = chosen\n", os.Getenv("PULSE_SERVER"))
	devicetest.Check(r, os.MkdirAll(devicetest.Home+"/.config/pulse", 0o700))
	devicetest.Check(r, os.WriteFile(devicetest.Home+"/.config/pulse/client.conf", []byte(settings), 0o600))
	devicetest.Check(r, os.Unsetenv("PULSE_SERVER"))
	devicetest.Check(r, os.Unsetenv("XDG_RUNTIME_DIR")) // The usual socket would lead to the server too.

	p := r.Play(0.25)
	r.Sink.Hear(0.25) // The default sink plays while the chosen one does not exist.
	r.Close(p)
	chosen := devicetest.AddSink(r, "chosen")
	r.Play(0.5)
	chosen.Hear(0.5)
}

func showsTheProgramsName(r *devicetest.Rig) {
	r.Start()
	r.Play(0.5)
	r.Sink.Hear(0.5)
	want := fmt.Sprintf("application.name = %q", filepath.Base(os.Args[0]))
	if streams := devicetest.Pactl(r, "list", "sink-inputs"); !strings.Contains(streams, want) {
		r.Errorf("the server's streams lack %s:\n%s", want, streams)
	}
}
