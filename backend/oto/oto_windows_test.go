package oto_test

import (
	"testing"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/internal/waveout"
	"github.com/goail/goail/backend/oto"
	"github.com/goail/goail/internal/need"
)

// TestWindows plays on the machine's default device, so it plays a constant level, which cannot be heard. The second
// output asks for more latency than oto's context has, and so it gets a waveOut stream.
func TestWindows(t *testing.T) {
	if testing.Short() {
		t.Skip("runs in real time")
	}
	need.Found(t, waveout.Check())
	for _, c := range []struct {
		latency time.Duration
		level   float32
		device  string
	}{
		{0, 0.125, "system default"},
		{200 * time.Millisecond, 0.25, "system default (waveOut)"},
	} {
		p := devicetest.Play(t, backend.Config{Driver: oto.Driver{}, Latency: c.latency}, c.level)
		if s := p.Status(); s.Device != c.device {
			t.Errorf("the status is %+v, want the device %q", s, c.device)
		}
		p.Advance(time.Second)
		p.AwaitSuspended()
		p.SetIdle(false)
		p.SetLevel(c.level)
		p.AwaitSteady(false)
		devicetest.Check(t, p.Close())
	}
}
