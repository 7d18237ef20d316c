package main

import (
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/backend/oto"
	"github.com/goail/goail/backend/sdl"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/mixer"
)

type mixerFlags struct {
	Resampler string `enum:"band-limited,linear" default:"band-limited" placeholder:"KIND" help:"The default, band-limited, or linear, which sounds like the engine's SDL backend."`
}

type deviceFlags struct {
	Backend string        `enum:"default,oto,sdl,null" default:"default" placeholder:"KIND" help:"The kind of device: oto, sdl, or null for silence in real time."`
	Latency time.Duration `placeholder:"TIME" help:"The delay to ask the device for, such as 20ms."`
}

func (m mixerFlags) options(a *app, latency time.Duration) script.Options {
	config := ail.Config{Latency: latency}
	if m.Resampler == "linear" {
		config.Resampler = mixer.Linear
	}
	return script.Options{Config: config, Print: a.println}
}

func (d deviceFlags) driver(a *app) backend.Driver {
	return map[string]backend.Driver{"default": a.driver, "oto": oto.Driver{}, "sdl": sdl.Driver{}, "null": null.Driver{}}[d.Backend]
}

// openOrSilent lets a session go on without a device, since commands answer all the same.
func (d deviceFlags) openOrSilent(a *app, session *script.Session) error {
	if err := session.Open(d.driver(a)); err != nil {
		a.warn("%v; going on in silence", err)
		return session.Open(null.Driver{})
	}
	return nil
}
