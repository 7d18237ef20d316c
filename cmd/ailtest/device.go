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
	Resampler string `enum:"band-limited,linear" default:"band-limited" placeholder:"KIND" help:"band-limited, which is the default, or linear, which sounds like the engine's SDL backend."`
}

type deviceFlags struct {
	Backend backendName   `placeholder:"KIND" help:"The kind of device: oto, sdl, or null for silence in real time."`
	Latency time.Duration `placeholder:"TIME" help:"The delay to ask the device for, such as 20ms."`
}

// options returns the settings of a session that prints to the screen.
func (m mixerFlags) options(a *app, latency time.Duration) script.Options {
	config := ail.Config{Latency: latency}
	if m.Resampler == "linear" {
		config.Resampler = mixer.Linear
	}
	return script.Options{Config: config, Print: a.println}
}

// A backendName is the value of --backend.
type backendName string

// Validate is called by the command-line parser.
func (b backendName) Validate() error {
	if b != "" && b.driver(nil) == nil {
		return fmt.Errorf("this build has %s", strings.Join(backendNames(), ", "))
	}
	return nil
}

// backendNames returns the names of this build's backends, the default first.
func backendNames() []string {
	var names []string
	for _, d := range drivers() {
		names = append(names, d.Name())
	}
	return slices.Compact(names)
}

// driver returns the driver of that name, or fallback if there is none.
func (b backendName) driver(fallback backend.Driver) backend.Driver {
	for _, d := range drivers() {
		if strings.EqualFold(d.Name(), string(b)) {
			return d
		}
	}
	return fallback
}

// drivers returns the drivers that --backend chooses from. The default may be listed twice.
func drivers() []backend.Driver {
	return slices.Concat([]backend.Driver{backend.Default()}, moreDrivers, []backend.Driver{null.Driver{}})
}

func (d deviceFlags) driver(a *app) backend.Driver { return d.Backend.driver(a.driver) }

// openOrSilent falls back to the null driver if the device does not open, because a script's
// commands and expectations are still of use without sound.
func (d deviceFlags) openOrSilent(a *app, session *script.Session) error {
	if err := session.Open(d.driver(a)); err != nil {
		a.warn("%v; going on in silence", err)
		return session.Open(null.Driver{})
	}
	return nil
}
