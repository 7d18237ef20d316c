package pulse_test

import (
	"errors"
	"testing"

	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/internal/pulse"
)

func TestCheckRefusesOnlyAServerWithoutASink(t *testing.T) {
	for _, server := range []*devicetest.Server{devicetest.PulseAudio(), devicetest.PipeWire(1024)} {
		t.Run(server.Name, func(t *testing.T) {
			t.Parallel()
			devicetest.Setup{Server: server}.InChild(t, func(r *devicetest.Rig) {
				devicetest.Check(r, pulse.Check())
				r.StartWithoutSink()
				devicetest.Eventually(r, "the lack of a sink is found", func() bool { return errors.Is(pulse.Check(), pulse.ErrNoSink) })
				devicetest.AddSink(r, "sink")
				devicetest.Check(r, pulse.Check())
				r.FreezeServer()
				devicetest.Check(r, pulse.Check())
			})
		})
	}
}
