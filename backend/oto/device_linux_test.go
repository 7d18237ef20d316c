package oto_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/oto"
	"github.com/goail/goail/internal/need"
)

func on(server *devicetest.Server, env ...string) devicetest.Setup {
	return devicetest.Setup{Config: backend.Config{Driver: oto.Driver{}}, Server: server, Env: env}
}

func TestPulseAudio(t *testing.T) {
	t.Parallel()
	on(devicetest.PulseAudio()).Run(t, slices.Concat(devicetest.Faults, devicetest.Basics)...)
}

func TestPipeWire(t *testing.T) {
	t.Parallel()
	on(devicetest.PipeWire(1024)).Run(t, devicetest.Faults...)
}

// TestNoGaps does not run in parallel with the other tests, whose servers would compete with it for the processor.
func TestNoGaps(t *testing.T) {
	for _, server := range []*devicetest.Server{
		devicetest.PulseAudio(), devicetest.PipeWire(256), devicetest.PipeWire(1024), devicetest.PipeWire(2048),
	} {
		t.Run(server.Name, func(t *testing.T) {
			on(server).Run(t, devicetest.NoGaps, throughALSA(t, devicetest.NoGaps))
		})
	}
}

func TestALSA(t *testing.T) {
	t.Parallel()
	var scenarios []devicetest.Scenario
	for _, scenario := range slices.Concat(devicetest.Faults, devicetest.Basics) {
		if slices.Contains([]string{"serverRestarts", "lastSinkGoesWhileSuspended", "serverStutters", "suspends", "leavesNothingBehind"}, scenario.Name) {
			scenarios = append(scenarios, throughALSA(t, scenario))
		}
	}
	on(devicetest.PulseAudio()).Run(t, scenarios...)
}

// throughALSA hides the server from the driver, and makes ALSA's default device lead to it instead.
func throughALSA(t *testing.T, scenario devicetest.Scenario) devicetest.Scenario {
	plugins, err := filepath.Glob("/usr/lib*/*/alsa-lib/libasound_module_pcm_pulse.so")
	if len(plugins) == 0 {
		need.Found(t, errors.Join(errors.New("ALSA's plugin for PulseAudio is not installed"), err))
	}
	return devicetest.Scenario{Name: scenario.Name + "ThroughALSA", Run: func(r *devicetest.Rig) {
		settings := fmt.Sprintf("pcm.default { type pulse server %q }", os.Getenv("PULSE_SERVER"))
		devicetest.Check(r, os.WriteFile(os.Getenv("ALSA_CONFIG_PATH"), []byte(settings), 0o600))
		devicetest.Check(r, os.Setenv("PULSE_SERVER", "unix:"+devicetest.Home+"/none")) //nolint:usetesting // The child process runs this test alone.
		scenario.Run(r)
	}}
}

func TestPulseSink(t *testing.T) {
	devicetest.OnEachServer(t, func(t *testing.T, server *devicetest.Server) {
		on(server, "PULSE_SINK=chosen").InChild(t, func(r *devicetest.Rig) {
			r.Start()
			devicetest.Pactl(r, "set-default-sink", "sink")
			p := r.Play(0.25)
			r.Sink.Hear(0.25) // The default sink plays while the chosen one does not exist.
			r.Close(p)

			chosen := devicetest.AddSink(r, "chosen")
			p = r.Play(0.5)
			chosen.Hear(0.5)
			if device := p.Status().Device; device != "chosen" {
				r.Errorf("the device is %q", device)
			}
		})
	})
}
