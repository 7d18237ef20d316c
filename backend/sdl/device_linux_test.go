package sdl_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/sdl"
	"github.com/goail/goail/internal/need"
)

// These tests act as a C program that uses SDL3 itself.

const sdlAudio, sdlEvents, sdlUserEvent = 0x10, 0x4000, 0x8000

func bind[F any](lib uintptr, name string) (function F) {
	purego.RegisterLibFunc(&function, lib, name)
	return function
}

func needSDL(t *testing.T) {
	t.Helper()
	_, err := purego.Dlopen("libSDL3.so.0", purego.RTLD_NOW)
	need.Found(t, err)
}

func TestSDLOnPulseAudio(t *testing.T) {
	t.Parallel()
	needSDL(t)
	devicetest.Setup{
		Config: backend.Config{Driver: sdl.Driver{}},
		Server: devicetest.PulseAudio(),
		// SDL crashes when the last sink goes, and may take over a second to return after a restart.
		Except: []string{"lastSinkGoes", "lastSinkGoesWhileSuspended", "serverRestarts", "serverRestartsWhileSuspended"},
	}.Run(t, slices.Concat(devicetest.Faults, devicetest.Basics)...)
}

type host struct {
	*devicetest.Rig
	lib     uintptr
	init    func(flags uint32) bool
	wasInit func(flags uint32) uint32
	quit    func()
}

// asHost runs test in a child process that has loaded a copy of SDL3 from another folder, under that library name.
func asHost(t *testing.T, soname string, mode int, test func(host)) {
	t.Parallel()
	setup := devicetest.Setup{Config: backend.Config{Driver: sdl.Driver{}, Latency: devicetest.Roomy}, Server: devicetest.PulseAudio()}
	if devicetest.Home == "" {
		needSDL(t)
		setup.Env = []string{"GOAIL_TEST_SDL=" + devicetest.ProcMatch(t, "maps", `(/.*libSDL3\.so\S*)`)}
	}
	setup.InChild(t, func(r *devicetest.Rig) { test(newHost(r, soname, mode)) })
}

func newHost(t *devicetest.Rig, soname string, mode int) host {
	image, err := os.ReadFile(os.Getenv("GOAIL_TEST_SDL"))
	devicetest.Check(t, err)
	path := filepath.Join(devicetest.Home, "own-copy.so")
	devicetest.Check(t, os.WriteFile(path, bytes.ReplaceAll(image, []byte("libSDL3.so.0\x00"), []byte(soname+"\x00")), 0o700))
	lib, err := purego.Dlopen(path, purego.RTLD_NOW|mode)
	devicetest.Check(t, err)

	h := host{
		Rig:     t,
		lib:     lib,
		init:    bind[func(uint32) bool](lib, "SDL_InitSubSystem"),
		wasInit: bind[func(uint32) uint32](lib, "SDL_WasInit"),
		quit:    bind[func()](lib, "SDL_Quit"),
	}
	h.Start()
	return h
}

func (h host) wantSubsystems(want uint32) {
	h.Helper()
	if got := h.wasInit(0); got != want {
		h.Fatalf("the host's SDL has subsystems %#x, want %#x", got, want)
	}
}

func (h host) wantShared() {
	p := h.Play(0.5)
	h.Sink.Hear(0.5)
	h.wantSubsystems(sdlAudio | sdlEvents)
	h.Close(p)
	h.wantSubsystems(0)
}

func TestSDLSharesCopyUnderAnotherPath(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, host.wantShared)
}

// Like a static SDL, this one can be found by its symbols alone.
func TestSDLSharesExportedSymbols(t *testing.T) {
	asHost(t, "libGame.so.0", purego.RTLD_GLOBAL, host.wantShared)
}

func TestSDLLeavesSignalsAndHintsAlone(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, func(h host) {
		// SDL takes only the signals that have no handler, and a Go program has one for each.
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			devicetest.Libc[func(int32, uintptr) uintptr](t, "signal")(int32(signal), 0)
		}
		const standardSignals = `SigCgt:.*(.{7})\n` // the higher ones are for libc's own threads
		before := devicetest.ProcMatch(t, "status", standardSignals)
		h.Play(0.5)
		if after := devicetest.ProcMatch(t, "status", standardSignals); after != before {
			t.Errorf("the mask of handled signals went from %s to %s", before, after)
		}
		for _, hint := range []string{"SDL_NO_SIGNAL_HANDLERS", "SDL_AUDIO_DEVICE_SAMPLE_FRAMES"} {
			if value := bind[func(string) string](h.lib, "SDL_GetHint")(hint); value != "" {
				t.Errorf("%s is left at %q", hint, value)
			}
		}
	})
}

func TestSDLLeavesHostsAudioAndEventsAlone(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, func(h host) {
		const hint = "SDL_AUDIO_DEVICE_SAMPLE_FRAMES"
		event := [16]uint64{sdlUserEvent}
		if !bind[func(string, string) bool](h.lib, "SDL_SetHint")(hint, "2000") || !h.init(sdlAudio) ||
			!bind[func(*[16]uint64) bool](h.lib, "SDL_PushEvent")(&event) {
			t.Fatal("the host cannot start")
		}
		p := h.Play(0.5)
		p.Advance(500 * time.Millisecond)
		h.Close(p)
		h.wantSubsystems(sdlAudio | sdlEvents)
		if value := bind[func(string) string](h.lib, "SDL_GetHint")(hint); value != "2000" {
			t.Errorf("the host's hint became %q", value)
		}
		if !bind[func(uint32) bool](h.lib, "SDL_HasEvent")(sdlUserEvent) {
			t.Error("the host's event is gone")
		}
	})
}

func TestSDLSurvivesQuit(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, func(h host) {
		p := h.Play(0.5)
		h.Sink.Hear(0.5)
		h.quit()
		p.AwaitReport("shut SDL down")
		p.Advance(1500 * time.Millisecond)
		h.wantSubsystems(0)

		// Closing must not give back a reference that is now the host's.
		h.init(sdlAudio)
		h.Close(p)
		h.wantSubsystems(sdlAudio | sdlEvents)

		p = h.Play(0.25)
		h.Sink.Hear(0.25)
		h.quit()
		h.Close(p)
	})
}

func TestSDLSurvivesExitHandlers(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, func(h host) {
		p := h.Play(0.5)
		h.Sink.Hear(0.5)
		quit, err := purego.Dlsym(h.lib, "SDL_Quit")
		devicetest.Check(t, err)
		atExit := devicetest.Libc[func(handler, argument, library uintptr) int32](t, "__cxa_atexit")
		atExit(purego.NewCallback(func() {
			h.Close(p)
		}), 0, 0)
		atExit(quit, 0, 0) // runs first
		devicetest.ExitAsC(t)
	})
}

func TestSDLKeepsALSAQuiet(t *testing.T) {
	t.Parallel()
	needSDL(t)
	if _, err := os.Stat("/dev/snd"); err == nil {
		t.Skip("SDL would look at this machine's sound cards")
	}
	if devicetest.InChild(t, "SDL_AUDIO_DRIVER=pulseaudio,alsa") {
		r := devicetest.Rig{TB: t, Setup: devicetest.Setup{Config: backend.Config{Driver: sdl.Driver{}}}}
		_, err := r.TryPlay(0)
		devicetest.WantLine(t, err, "cannot open the sound device (sdl)")
	}
}
