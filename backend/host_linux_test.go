package backend_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/sdl"
)

// These tests act as a C program that uses SDL3 itself.

const sdlAudio, sdlEvents, sdlUserEvent = 0x10, 0x4000, 0x8000

func bind[F any](lib uintptr, name string) (function F) {
	purego.RegisterLibFunc(&function, lib, name)
	return function
}

func libc[F any](tb testing.TB, name string) F {
	lib, err := purego.Dlopen("libc.so.6", purego.RTLD_NOW)
	check(tb, err)
	return bind[F](lib, name)
}

// exitAsC ends the process as C does, running the exit handlers and the destructors of all libraries.
func exitAsC(tb testing.TB) {
	if tb.Failed() {
		tb.FailNow()
	}
	libc[func(int32)](tb, "exit")(0)
}

// procMatch returns the group that pattern finds in a file of /proc/self.
func procMatch(tb testing.TB, file, pattern string) string {
	text, err := os.ReadFile("/proc/self/" + file)
	check(tb, err)
	return string(regexp.MustCompile(pattern).FindSubmatch(text)[1])
}

type host struct {
	*rig
	lib     uintptr
	init    func(flags uint32) bool
	wasInit func(flags uint32) uint32
	quit    func()
}

// asHost runs test in a child process that has loaded a copy of SDL3 from another folder, under that library name.
func asHost(t *testing.T, soname string, mode int, test func(host)) {
	t.Parallel()
	needFor(t, "sdl")
	if home == "" {
		inChild(t, "GOAIL_TEST_SDL="+procMatch(t, "maps", `(/.*libSDL3\.so\S*)`))
		return
	}
	image, err := os.ReadFile(os.Getenv("GOAIL_TEST_SDL"))
	check(t, err)
	path := filepath.Join(home, "own-copy.so")
	check(t, os.WriteFile(path, bytes.ReplaceAll(image, []byte("libSDL3.so.0\x00"), []byte(soname+"\x00")), 0o700))
	lib, err := purego.Dlopen(path, purego.RTLD_NOW|mode)
	check(t, err)

	h := host{
		rig:     &rig{tb: t, config: backend.Config{Driver: sdl.Driver{}, Latency: roomy}},
		lib:     lib,
		init:    bind[func(uint32) bool](lib, "SDL_InitSubSystem"),
		wasInit: bind[func(uint32) uint32](lib, "SDL_WasInit"),
		quit:    bind[func()](lib, "SDL_Quit"),
	}
	h.start()
	test(h)
}

func (h host) wantSubsystems(want uint32) {
	h.tb.Helper()
	if got := h.wasInit(0); got != want {
		h.tb.Fatalf("the host's SDL has subsystems %#x, want %#x", got, want)
	}
}

func (h host) wantShared() {
	p := h.play(0.5)
	h.hear(0.5)
	h.wantSubsystems(sdlAudio | sdlEvents)
	h.close(p)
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
			libc[func(int32, uintptr) uintptr](t, "signal")(int32(signal), 0)
		}
		const standardSignals = `SigCgt:.*(.{7})\n` // the higher ones are for libc's own threads
		before := procMatch(t, "status", standardSignals)
		h.play(0.5)
		if after := procMatch(t, "status", standardSignals); after != before {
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
		p := h.play(0.5)
		p.advance(500 * time.Millisecond)
		h.close(p)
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
		p := h.play(0.5)
		h.hear(0.5)
		h.quit()
		p.awaitReport("shut SDL down")
		p.advance(1500 * time.Millisecond)
		h.wantSubsystems(0)

		// Closing must not give back a reference that is now the host's.
		h.init(sdlAudio)
		h.close(p)
		h.wantSubsystems(sdlAudio | sdlEvents)

		p = h.play(0.25)
		h.hear(0.25)
		h.quit()
		h.close(p)
	})
}

func TestSDLSurvivesExitHandlers(t *testing.T) {
	asHost(t, "libSDL3.so.0", purego.RTLD_LOCAL, func(h host) {
		p := h.play(0.5)
		h.hear(0.5)
		quit, err := purego.Dlsym(h.lib, "SDL_Quit")
		check(t, err)
		atExit := libc[func(handler, argument, library uintptr) int32](t, "__cxa_atexit")
		atExit(purego.NewCallback(func() {
			h.close(p)
		}), 0, 0)
		atExit(quit, 0, 0) // runs first
		exitAsC(t)
	})
}

func TestSDLKeepsALSAQuiet(t *testing.T) {
	t.Parallel()
	needFor(t, "sdl")
	if _, err := os.Stat("/dev/snd"); err == nil {
		t.Skip("SDL would look at this machine's sound cards")
	}
	if inChild(t, "SDL_AUDIO_DRIVER=pulseaudio,alsa") {
		r := rig{tb: t, config: backend.Config{Driver: sdl.Driver{}}}
		_, err := r.tryPlay(0)
		wantLine(t, err, "cannot open the sound device (sdl)")
	}
}
