package pulse_test

import (
	"errors"
	"testing"

	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/internal/pulse"
)

// keepSink returns the error of KeepSink, and undoes its work.
func keepSink() error {
	undo, err := pulse.KeepSink()
	if undo != nil {
		undo()
	}
	return err
}

func TestKeepSinkRefusesOnlyAServerWithoutASink(t *testing.T) {
	devicetest.OnEachServer(t, func(t *testing.T, server *devicetest.Server) {
		devicetest.Setup{Server: server}.InChild(t, func(r *devicetest.Rig) {
			devicetest.Check(r, keepSink())
			r.StartWithoutSink()
			devicetest.Eventually(r, "the lack of a sink is found", func() bool { return errors.Is(keepSink(), pulse.ErrNoSink) })
			devicetest.AddSink(r, "sink")
			devicetest.Check(r, keepSink())
			r.FreezeServer()
			devicetest.Check(r, keepSink())
		})
	})
}
