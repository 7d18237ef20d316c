package main

import (
	"cmp"
	"errors"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/mixer"
)

type mixerFlags struct {
	Resampler string `enum:"band-limited,linear" default:"band-limited" placeholder:"KIND" help:"band-limited, which is the default, or linear, which sounds like the engine's own backend."`
}

type deviceFlags struct {
	Backend backendFlag   `placeholder:"KIND" help:"What to play through: auto, pulse, oto, sdl, or null for silence in real time."`
	Device  string        `placeholder:"NAME" help:"The device to play on, as ailtest devices lists it."`
	Latency time.Duration `placeholder:"TIME" help:"The delay to ask the device for, such as 20ms."`
}

// options returns the settings of a session that prints to the screen.
func (m mixerFlags) options(a *app, device deviceFlags) script.Options {
	config := ail.Config{Device: device.Device, Latency: device.Latency}
	if m.Resampler == "linear" {
		config.Resampler = mixer.Linear
	}
	return script.Options{Config: config, Print: a.println}
}

// A backendFlag is the value of --backend, whose driver is nil if the flag is not given.
type backendFlag struct{ driver backend.Driver }

// UnmarshalText is called by the command-line parser.
func (b *backendFlag) UnmarshalText(name []byte) (err error) {
	b.driver, err = backend.Named(string(name), moreDrivers...)
	return err
}

func (d deviceFlags) driver(a *app) backend.Driver { return cmp.Or(d.Backend.driver, a.driver) }

// openOrSilent falls back to the null driver if the device does not open, because a script's
// commands and expectations are still of use without sound.
func (d deviceFlags) openOrSilent(a *app) error {
	if err := a.session.Open(d.driver(a)); err != nil {
		a.warn("%v; going on in silence", err)
		return a.session.Open(null.Driver{})
	}
	return nil
}

type devicesCmd struct {
	Backend backendFlag `placeholder:"KIND" help:"Whose devices to list: pulse or sdl."`
}

func (devicesCmd) Help() string {
	return `Each line is a name that --device and Device in goail.cfg take. The game plays through the sound server on Linux, and otherwise through SDL.

Examples:

	ailtest devices
	ailtest devices --backend sdl`
}

func (c devicesCmd) Run(a *app) error {
	drivers := []backend.Driver{c.Backend.driver}
	if c.Backend.driver == nil {
		drivers = append([]backend.Driver{a.driver}, moreDrivers...) // With no sound server, the game uses SDL.
	}
	errs := []error{errors.New("found no sound device to choose")}
	for _, driver := range drivers {
		names, err := backend.Devices(driver)
		for _, name := range names {
			a.println(name)
		}
		if len(names) > 0 {
			return nil
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
