package oto_test

import (
	"errors"
	"testing"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/oto"
	"github.com/goail/goail/internal/need"
)

// TestWindows plays on the machine's default device, so it plays a constant level, which cannot be heard.
func TestWindows(t *testing.T) {
	if testing.Short() {
		t.Skip("runs in real time")
	}
	p, err := devicetest.TryPlay(t, backend.Config{Driver: oto.Driver{}}, 0.125)
	if errors.Is(err, driver.ErrNoDevice) {
		need.Found(t, err)
	}
	devicetest.Check(t, err)
	p.Advance(time.Second)
	p.AwaitSuspended()
	p.SetIdle(false)
	p.SetLevel(0.25)
	p.AwaitSteady(false)
	devicetest.Check(t, p.Close())
}
