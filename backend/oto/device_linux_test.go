package oto_test

import (
	"slices"
	"testing"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/oto"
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
	on(devicetest.PipeWire(1024)).Run(t, slices.Concat(devicetest.Faults, devicetest.Basics)...)
}
