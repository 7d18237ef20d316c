package otocontext_test

import (
	"testing"

	"github.com/ebitengine/oto/v3"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/internal/otocontext"
)

// onPulseAudio tests this package with the real oto. The driver does not use it on Linux, but it works there.
func onPulseAudio() devicetest.Setup {
	return devicetest.Setup{
		Config: backend.Config{Driver: contextDriver{&otocontext.Context{Layout: otocontext.LayoutOf("linux")}}},
		Server: devicetest.PulseAudio(),
		// Oto's PulseAudio client has data races of its own: it sets its callback late, and its error without a lock.
		Env: []string{"GORACE=report_bugs=0 atexit_sleep_ms=0"},
	}
}

func TestRealOto(t *testing.T) {
	onPulseAudio().Run(t, append(devicetest.Basics, devicetest.NoGaps)...)
}

func TestErrorBesideAnotherContextNamesTheCure(t *testing.T) {
	onPulseAudio().InChild(t, func(r *devicetest.Rig) {
		r.Start()
		_, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: driver.Rate, ChannelCount: driver.Channels})
		devicetest.Check(r, err)
		<-ready
		_, err = r.TryPlay(0.5)
		devicetest.WantLine(r, err, "pull.New() from package backend/pull")
	})
}
