package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/mixer"
)

type mixerFlags struct {
	Resampler string `enum:"band-limited,linear" default:"band-limited" placeholder:"KIND" help:"The default, band-limited, or linear, which sounds like the engine's SDL backend."`
}

type deviceFlags struct {
	Backend backendName   `placeholder:"KIND" help:"The kind of device: oto, sdl, or null for silence in real time."`
	Latency time.Duration `placeholder:"TIME" help:"The delay to ask the device for, such as 20ms."`
}

func (m mixerFlags) options(a *app, latency time.Duration) script.Options {
	config := ail.Config{Latency: latency}
	if m.Resampler == "linear" {
		config.Resampler = mixer.Linear
	}
	return script.Options{Config: config, Print: a.println}
}

type backendName string

// Validate is called by the parser.
func (b backendName) Validate() error {
	if b != "" && b.driver(nil) == nil {
		var names []string
		for _, d := range drivers() {
			names = append(names, d.Name())
		}
		return fmt.Errorf("this build has %s", strings.Join(slices.Compact(names), ", "))
	}
	return nil
}

func (b backendName) driver(fallback backend.Driver) backend.Driver {
	for _, d := range drivers() {
		if strings.EqualFold(d.Name(), string(b)) {
			return d
		}
	}
	return fallback
}

func drivers() []backend.Driver {
	return slices.Concat([]backend.Driver{backend.Default()}, moreDrivers, []backend.Driver{null.Driver{}})
}

func (d deviceFlags) driver(a *app) backend.Driver { return d.Backend.driver(a.driver) }

// openOrSilent lets a session go on without a device, since commands answer all the same.
func (d deviceFlags) openOrSilent(a *app, session *script.Session) error {
	if err := session.Open(d.driver(a)); err != nil {
		a.warn("%v; going on in silence", err)
		return session.Open(null.Driver{})
	}
	return nil
}
