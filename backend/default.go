package backend

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/null"
)

// Default returns the driver to use when none is named.
//
// On Linux it plays on the sound server if one can play, and otherwise through oto, or through the engine's SDL in a
// build with the tag ail_sdl_linked. Its name there is "auto". On other systems it is that second driver, and so it is
// in a build that has SDL if SDL_AUDIO_DRIVER is set.
//
// Each of the build tags ail_pulse, ail_oto, ail_sdl and ail_null leaves only the driver of that name.
func Default() Driver {
	last := built[len(built)-1] // The files built_*.go list the drivers for each set of tags.
	if len(built) == 1 || runtime.GOOS != "linux" || (last.Name() == "sdl" && os.Getenv("SDL_AUDIO_DRIVER") != "") {
		return last
	}
	return &serverFirst{server: built[0], other: last}
}

// Named returns the driver of that name, in any letter case. It knows null, the drivers in this build, any that are given
// in more, and "auto" for [Default]. The error for another name lists them.
func Named(name string, more ...Driver) (Driver, error) {
	names := []string{"auto"}
	if strings.EqualFold(name, "auto") {
		return Default(), nil
	}
	for _, d := range slices.Concat(built, more, []Driver{null.Driver{}}) {
		if strings.EqualFold(name, d.Name()) {
			return d, nil
		}
		if !slices.Contains(names, d.Name()) {
			names = append(names, d.Name())
		}
	}
	return nil, fmt.Errorf("there is no backend %q in this build, which has %s", name, strings.Join(names, ", "))
}

// serverFirst plays on the sound server if that can play, and otherwise through another driver.
type serverFirst struct {
	server, other Driver

	// onServer is set once the server has played. The other driver is then left alone, because a server that is
	// restarting could not use a sound card that this process has opened.
	onServer atomic.Bool
}

func (*serverFirst) Name() string { return "auto" }

func (f *serverFirst) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	return firstToWork(f, func(d Driver) (driver.Stream, error) { return d.Open(latency, pull) })
}

func (f *serverFirst) Devices() ([]string, error) { return firstToWork(f, Devices) }

func (f *serverFirst) OpenDevice(device string, latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	return firstToWork(f, func(d Driver) (driver.Stream, error) {
		if chooser, ok := d.(driver.Chooser); ok {
			return chooser.OpenDevice(device, latency, pull)
		}
		return nil, errors.ErrUnsupported
	})
}

// firstToWork calls use with the server's driver and then, if that failed and it is safe, with the other one.
func firstToWork[T any](f *serverFirst, use func(Driver) (T, error)) (T, error) {
	result, serverErr := use(f.server)
	switch {
	case serverErr == nil:
		f.onServer.Store(true)
		return result, nil
	case f.onServer.Load(),
		errors.Is(serverErr, driver.ErrNoAnswer),                            // The other driver would hang on the server too.
		errors.Is(serverErr, driver.ErrNoDevice) && f.other.Name() == "sdl": // SDL crashes on a server that has no sink.
		return result, serverErr
	}
	result, err := use(f.other)
	if err != nil {
		err = fmt.Errorf("%w; %s: %w", serverErr, f.other.Name(), err)
	}
	return result, err
}
