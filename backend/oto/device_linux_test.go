package oto_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	ebitengine "github.com/ebitengine/oto/v3"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/oto"
	"github.com/goail/goail/internal/need"
)

func on(server *devicetest.Server, env ...string) devicetest.Setup {
	// Oto's PulseAudio client has data races of its own: it sets its callback late, and its error without a lock.
	env = append(env, "GORACE=report_bugs=0 atexit_sleep_ms=0")
	return devicetest.Setup{Config: backend.Config{Driver: oto.Driver{}}, Server: server, Env: env}
}

func TestPulseAudio(t *testing.T) {
	t.Parallel()
	on(devicetest.PulseAudio()).Run(t, append(devicetest.Basics, devicetest.NoGaps, devicetest.NoStaleSound, besideAnotherContext)...)
}

func besideAnotherContext(r *devicetest.Rig) {
	r.Start()
	_, ready, err := ebitengine.NewContext(&ebitengine.NewContextOptions{SampleRate: driver.Rate, ChannelCount: driver.Channels})
	devicetest.Check(r, err)
	<-ready
	_, err = devicetest.TryPlay(r, r.Config, 0.5)
	devicetest.WantLine(r, err, "pull.New() from package backend/pull")
}

// TestALSA hides the server from oto, and makes ALSA's default device lead to it instead.
func TestALSA(t *testing.T) {
	t.Parallel()
	plugins, err := filepath.Glob("/usr/lib*/*/alsa-lib/libasound_module_pcm_pulse.so")
	if len(plugins) == 0 {
		need.Found(t, errors.Join(errors.New("ALSA's plugin for PulseAudio is not installed"), err))
	}
	devicetest.OnEachServer(t, func(t *testing.T, server *devicetest.Server) {
		on(server).InChild(t, func(r *devicetest.Rig) {
			settings := fmt.Sprintf("pcm.default { type pulse server %q }", os.Getenv("PULSE_SERVER"))
			devicetest.Check(r, os.WriteFile(os.Getenv("ALSA_CONFIG_PATH"), []byte(settings), 0o600))
			devicetest.Check(r, os.Setenv("PULSE_SERVER", "unix:"+devicetest.Home+"/none")) //nolint:usetesting // The child process runs this test alone.
			if _, err := backend.Named("oto"); err == nil {
				r.Config.Driver = backend.Default() // It must fall back on oto.
			}
			devicetest.NoGaps(r)
		})
	})
}

// The child process fails if ALSA prints anything.
func TestNoDeviceIsOneLine(t *testing.T) {
	t.Parallel()
	on(nil).InChild(t, func(r *devicetest.Rig) {
		_, err := devicetest.TryPlay(r, r.Config, 0.5)
		devicetest.WantLine(r, err, "cannot open the sound device (oto)")
	})
}
