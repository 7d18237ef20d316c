// Package sdl is the driver for SDL3, which it loads at run time: building it needs neither SDL nor a C compiler.
// With the build tag ail_sdl_linked it uses cgo instead, and plays through the SDL3 that the host program links.
//
// In a host that uses SDL3 itself, the driver shares the host's copy and takes one reference to its audio subsystem.
// It installs no signal handler, reads no event and leaves no hint set. The host may call SDL_Quit at any time; open
// streams are then lost for good.
//
// On Linux, the driver plays on the PulseAudio or PipeWire server directly in the few cases where SDL cannot.
package sdl

import (
	"cmp"
	"errors"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/pulse"
)

const defaultLatency = 16 * time.Millisecond

// Driver is the SDL3 driver.
type Driver struct{}

// Name returns "sdl".
func (Driver) Name() string { return "sdl" }

// Open starts a stream on SDL's default playback device, or on the sink that PULSE_SINK names.
func (Driver) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	latency = cmp.Or(latency, defaultLatency)
	if stuckCalls.Load() > 0 {
		stream, err := pulse.Open(latency, pull)
		if errors.Is(err, pulse.ErrNoServer) {
			err = errStuck
		}
		return stream, err
	}

	shared.Lock()
	defer shared.Unlock()
	runtime.LockOSThread() // SDL keeps a separate error message for each thread.
	defer runtime.UnlockOSThread()

	if shared.sdl == nil {
		sdl, err := load()
		if err != nil {
			return nil, err
		}
		shared.sdl = sdl
	}
	if mayUse(shared.sdl, "pulse") || mayUse(shared.sdl, "pipewire") {
		return openOnServer(shared.sdl, latency, pull)
	}
	return openStream(shared.sdl, latency, pull)
}

// mayUse reports whether SDL uses the Linux sound system with that name, or may choose it when its audio starts.
func mayUse(sdl *library, system string) bool {
	systems := strings.ToLower(cmp.Or(sdl.currentDriver(), sdl.getHint(hintDriver)))
	return runtime.GOOS == "linux" && (systems == "" || strings.Contains(systems, system))
}

// openOnServer opens a stream where SDL may play on a sound server, and works around SDL's faults there.
func openOnServer(sdl *library, latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	// SDL ignores PULSE_SINK, and lists sinks only by their descriptions, which need not be unique.
	if os.Getenv("PULSE_SINK") != "" {
		stream, err := pulse.Open(latency, pull)
		if !errors.Is(err, pulse.ErrNoServer) {
			return stream, err
		}
	}

	// SDL crashes as soon as a PulseAudio server names no default sink, so it must not run beside one that might.
	if mayUse(sdl, "pulse") {
		undo, err := pulse.KeepSink()
		if errors.Is(err, pulse.ErrNoSink) {
			return nil, err
		}
		if err != nil {
			return pulse.Open(latency, pull)
		}
		if undo != nil {
			// If the module was loaded before, the server has restarted since. This closes the old connection to it.
			releaseSink()
			shared.undoKeepSink = undo
		}
	}

	// SDL connects to the server only when its audio subsystem starts. While the host or another stream holds that
	// subsystem, SDL cannot reach a server that has restarted.
	heldByOthers := sdl.currentDriver() != ""
	stream, err := openStream(sdl, latency, pull)
	if err != nil && heldByOthers {
		return pulse.Open(latency, pull)
	}
	return stream, err
}

// releaseSink undoes pulse.KeepSink. The caller holds the lock of shared.
func releaseSink() {
	if shared.undoKeepSink != nil {
		shared.undoKeepSink()
		shared.undoKeepSink = nil
	}
}
