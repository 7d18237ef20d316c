package sdl_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/sdl"
	"github.com/goail/goail/internal/need"
)

const (
	// foldersVariable may list folders, separated by colons, that each hold one version of libSDL3.so.0. All tests run
	// on the first, and the tests of a lost device on the others too. Without it, the SDL on the library path is tested.
	foldersVariable = "GOAIL_TEST_SDL_DIRS"

	// libraryVariable tells a child process the path of the library that it tests.
	libraryVariable = "GOAIL_TEST_SDL"

	// These are SDL's flags for its subsystems.
	sdlAudio, sdlEvents = 0x10, 0x4000
)

// version is the path of one libSDL3.so.0.
type version string

// name is the same in the parent and the child, as the name of a test must be.
func (v version) name() string { return filepath.Base(filepath.Dir(filepath.Dir(string(v)))) }

// env returns the variables that make a child process use this version.
func (v version) env() []string {
	return []string{"LD_LIBRARY_PATH=" + filepath.Dir(string(v)), libraryVariable + "=" + string(v)}
}

// versions returns the versions of SDL to test, and skips the test if there is none.
func versions(t *testing.T) (found []version) {
	t.Helper()
	if devicetest.Home != "" {
		return []version{version(os.Getenv(libraryVariable))}
	}
	for _, folder := range filepath.SplitList(os.Getenv(foldersVariable)) {
		path := filepath.Join(folder, "libSDL3.so.0")
		_, err := os.Stat(path) //nolint:gosec // The person who runs the tests chooses the folders.
		devicetest.Check(t, err)
		found = append(found, version(path))
	}
	if found == nil {
		_, err := purego.Dlopen("libSDL3.so.0", purego.RTLD_NOW)
		need.Found(t, err)
		found = []version{version(devicetest.ProcMatch(t, "maps", `(/.*libSDL3\.so\S*)`))}
	}
	return found
}

// on returns a Setup in which, as for a player, no variable tells SDL which sound system to use.
func on(server *devicetest.Server, v version) devicetest.Setup {
	env := v.env()
	if _, err := os.Stat("/dev/snd"); err != nil { // Otherwise SDL could fall back on this machine's sound card.
		env = append(env, "SDL_AUDIO_DRIVER=")
	}
	return devicetest.Setup{Config: backend.Config{Driver: sdl.Driver{}}, Server: server, Env: env}
}

func bind[F any](lib uintptr, name string) (function F) {
	purego.RegisterLibFunc(&function, lib, name)
	return function
}

// pulseAudio has a dummy sink while it has no other, as under its default settings. SDL crashes on a server without that.
func pulseAudio() *devicetest.Server { return devicetest.PulseAudio("-L", "module-always-sink") }

// skipIfStuck is the driver for tests that can set off SDL's own rare deadlocks, after which no sound returns.
type skipIfStuck struct{ sdl.Driver }

func (d skipIfStuck) Open(latency time.Duration, pull func([]float32)) (driver.Stream, error) {
	stream, err := d.Driver.Open(latency, pull)
	if errors.Is(err, driver.ErrNoAnswer) {
		fmt.Println("--- SKIP: SDL has deadlocked")
		os.Exit(0) // This is not the test's goroutine, which alone may call Skip.
	}
	return stream, err
}

// TestLostDevice has the scenarios whose outcome depends on the version of SDL.
func TestLostDevice(t *testing.T) {
	t.Parallel()
	for _, v := range versions(t) {
		t.Run(v.name(), func(t *testing.T) {
			t.Parallel()
			for server, more := range map[*devicetest.Server][]devicetest.Scenario{
				devicetest.PipeWire(1024): devicetest.NoSinks, pulseAudio(): {unplugsOften},
			} {
				setup := on(server, v)
				setup.Config.Driver = skipIfStuck{}
				t.Run(server.Name, func(t *testing.T) { setup.Run(t, slices.Concat(more, devicetest.Losses)...) })
			}
		})
	}
}

func TestOtherScenarios(t *testing.T) {
	t.Parallel()
	on(pulseAudio(), versions(t)[0]).Run(t, slices.Concat(devicetest.Faults, devicetest.Basics)...)
}

func TestNoGaps(t *testing.T) {
	devicetest.OnEachServer(t, func(t *testing.T, server *devicetest.Server) {
		on(server, versions(t)[0]).InChild(t, devicetest.NoGaps)
	})
}

// unplugsOften repeats what deadlocks SDL 3.2 about one time in ten if its stream is on the default device.
func unplugsOften(r *devicetest.Rig) {
	r.Start()
	p := r.Play(0.5)
	for round := range 12 {
		r.Sink.Hear(0.5)
		next := devicetest.AddSink(r, "sink"+strconv.Itoa(round))
		r.Sink.Remove()
		r.Sink = next
		p.Advance(500 * time.Millisecond) // The server moves the stream before the driver notices.
	}
	r.Sink.Hear(0.5)
	r.Close(p)
}
