package main

/*
// Go links with -Bsymbolic, under which the engine would read its own stale copy of Sample_Driver_Enabled.
#cgo linux LDFLAGS: -Wl,-Bsymbolic-functions -lm

#include <fenv.h>
#include <stdint.h>

// The engine leaves the FPU rounding toward zero. New threads would inherit that,
// and Vorbis tables come out wrong under it.
static int roundToNearest(void) {
	int mode = fegetround();
	if (mode != FE_TONEAREST) fesetround(FE_TONEAREST);
	return mode;
}

extern int32_t Sample_Driver_Enabled;
*/
import "C"

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/goail/goail/ail"
)

var (
	// current is the one System of the process: nil at load and after AilClose, until a call needs it.
	current atomic.Pointer[ail.System]
	// lifecycle is held to replace current, to open its driver, and to change what the host has set.
	lifecycle sync.Mutex
)

// query runs a getter. No panic gets out, and the host gets the lines that have been logged.
func query(call func(*ail.System)) {
	defer leave()
	call(ensureSystem())
}

// command is query for a call that may compute or start threads.
func command(call func(*ail.System)) {
	defer leave()
	defer restoreRounding(C.roundToNearest())
	call(ensureSystem())
}

// change is command for a call that needs the lifecycle lock.
func change(call func()) {
	defer leave()
	defer restoreRounding(C.roundToNearest())
	exclusively(call)
}

func restoreRounding(mode C.int) {
	if mode != C.FE_TONEAREST {
		C.fesetround(mode)
	}
}

func ensureSystem() *ail.System {
	s := current.Load()
	if s == nil {
		exclusively(func() { s = system() })
	}
	return s
}

func exclusively(call func()) {
	lifecycle.Lock()
	defer lifecycle.Unlock()
	call()
}

func leave() {
	if cause := recover(); cause != nil {
		logger.Error("[SFX] internal error", "panic", fmt.Sprint(cause))
	}
	lines.deliver()
}

// system returns the current System, making one if need be. The caller holds lifecycle, as for the next two.
func system() *ail.System {
	if current.Load() == nil {
		start(ail.New)
	}
	return current.Load()
}

func start(newSystem func(ail.Config) *ail.System) {
	config, logAll := readSettings(getenv, logger)
	s := newSystem(config)
	host.connect(s)
	s.SfxLogEnable(logAll)
	stop(current.Swap(s))
}

func stop(s *ail.System) {
	C.Sample_Driver_Enabled = 0
	if s == nil {
		return
	}
	if err := s.Close(); err != nil {
		logger.Warn("[SFX] AilClose", "error", err)
	}
}

func initDriver() bool {
	opened := system().InitSampleDriver() == nil
	C.Sample_Driver_Enabled = truth(opened)
	return opened
}

func truth(b bool) C.int32_t {
	if b {
		return 1
	}
	return 0
}
