//go:build !ail_sdl_linked

package sdl_test

import (
	"bytes"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/sdl"
)

// These tests act as a C program that loads SDL3 itself.

// host is a program that uses SDL3 itself.
type host struct {
	*devicetest.Rig
	lib     uintptr
	init    func(flags uint32) bool
	wasInit func(flags uint32) uint32
	quit    func()
}

// asHost runs test in a child process that has loaded its own copy of SDL3, under that library name.
func asHost(t *testing.T, soname string, mode int, test func(host)) {
	t.Parallel()
	setup := on(devicetest.PulseAudio(), versions(t)[0])
	setup.Config.Latency = devicetest.SafeLatency
	setup.InChild(t, func(r *devicetest.Rig) { test(newHost(r, soname, mode)) })
}

func newHost(t *devicetest.Rig, soname string, mode int) host {
	image, err := os.ReadFile(os.Getenv(libraryVariable))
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

func TestSharesCopyUnderAnotherPath(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, host.wantShared)
}

// Like a static SDL, this copy can be found only by its symbols.
func TestSharesExportedSymbols(t *testing.T) {
	asHost(t, "libGame.so.0", purego.RTLD_GLOBAL, host.wantShared)
}

func TestLeavesSignalsAndHintsAlone(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, func(h host) {
		// SDL takes only the signals that have no handler, so Go's handlers are removed first.
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			devicetest.Libc[func(int32, uintptr) uintptr](t, "signal")(int32(signal), 0)
		}
		const standardSignals = `SigCgt:.*(.{7})\n` // The higher ones are for libc's own threads.
		before := devicetest.ProcMatch(t, "status", standardSignals)
		p := h.Play(0.5)
		if after := devicetest.ProcMatch(t, "status", standardSignals); after != before {
			t.Errorf("the mask of handled signals went from %s to %s", before, after)
		}
		h.Close(p)
		for _, hint := range []string{"SDL_NO_SIGNAL_HANDLERS", "SDL_AUDIO_DEVICE_SAMPLE_FRAMES"} {
			if value := bind[func(string) string](h.lib, "SDL_GetHint")(hint); value != "" {
				t.Errorf("%s is left at %q", hint, value)
			}
		}
	})
}

func TestLeavesHostsAudioAndEventsAlone(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, func(h host) {
		const hint = "SDL_AUDIO_DEVICE_SAMPLE_FRAMES"
		const sdlUserEvent = 0x8000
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

func TestSurvivesQuit(t *testing.T) {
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

func TestSurvivesExitHandlers(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, func(h host) {
		p := h.Play(0.5)
		h.Sink.Hear(0.5)
		quit, err := purego.Dlsym(h.lib, "SDL_Quit")
		devicetest.Check(t, err)
		atExit := devicetest.Libc[func(handler, argument, library uintptr) int32](t, "__cxa_atexit")
		atExit(purego.NewCallback(func() {
			h.Close(p)
		}), 0, 0)
		atExit(quit, 0, 0) // Exit handlers run in reverse order, so this one runs first.
		devicetest.ExitAsC(t)
	})
}

func TestKeepsALSAQuiet(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/dev/snd"); err == nil {
		t.Skip("SDL would look at this machine's sound cards")
	}
	if devicetest.InChild(t, append(versions(t)[0].env(), "SDL_AUDIO_DRIVER=pulseaudio,alsa")...) {
		_, err := devicetest.TryPlay(t, backend.Config{Driver: sdl.Driver{}}, 0)
		devicetest.WantLine(t, err, "cannot open the sound device (sdl)")
	}
}

// The host's callback keeps the device's lock for ever, as SDL's own deadlocks do.
func TestTimeGoesOnWhenSDLIsStuck(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, func(h host) {
		p := h.Play(0.5)
		h.Sink.Hear(0.5)
		const defaultPlayback = 0xFFFFFFFF
		device := bind[func(device uint32, spec uintptr) uint32](h.lib, "SDL_OpenAudioDevice")(defaultPlayback, 0)
		setCallback := bind[func(device uint32, callback, userData uintptr) bool](h.lib, "SDL_SetAudioPostmixCallback")
		setCallback(device, purego.NewCallback(func() { select {} }), 0)
		p.AwaitReport("SDL gives no answer")
		p.Advance(time.Second)
		h.Close(p)
	})
}
