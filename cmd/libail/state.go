package main

/*
// Go links with -Bsymbolic, under which the engine would read its own stale copy of Sample_Driver_Enabled.
#cgo linux LDFLAGS: -Wl,-Bsymbolic-functions -lm

#include <fenv.h>
#include <stdint.h>

// roundToNearest sets the rounding mode that Go expects, and returns the previous one. The engine makes the processor
// round toward zero. New threads would inherit that mode, and the Vorbis decoder's tables come out wrong under it.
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
	// current is the process's one System. It is nil at load and after AilClose, until a call needs it.
	current atomic.Pointer[ail.System]
	// lifecycle is held to replace current, to open its driver, and to change host.
	lifecycle sync.Mutex
)

// Every exported function does its work inside query, command or lifecycleCall.

// query runs a call that only reads the System's state.
func query(call func(*ail.System)) {
	defer finishCall()
	call(ensureSystem())
}

// command runs a call that may do floating-point work or start threads, and so needs Go's rounding mode.
func command(call func(*ail.System)) {
	defer finishCall()
	defer restoreRounding(C.roundToNearest())
	call(ensureSystem())
}

// lifecycleCall is like command, but holds lifecycle during the call, and creates no System for it.
func lifecycleCall(call func()) {
	defer finishCall()
	defer restoreRounding(C.roundToNearest())
	lifecycle.Lock()
	defer lifecycle.Unlock()
	call()
}

// finishCall keeps a panic from reaching the host, and gives the host the log lines that are waiting.
func finishCall() {
	if cause := recover(); cause != nil {
		logger.Error("[SFX] internal error", "panic", fmt.Sprint(cause))
	}
	logLines.deliver()
}

func restoreRounding(mode C.int) {
	if mode != C.FE_TONEAREST {
		C.fesetround(mode)
	}
}

// ensureSystem is currentOrNew for a caller that does not hold lifecycle.
func ensureSystem() *ail.System {
	if s := current.Load(); s != nil {
		return s
	}
	lifecycle.Lock()
	defer lifecycle.Unlock()
	return currentOrNew()
}

// currentOrNew returns the current System, and creates it if there is none. The caller holds lifecycle.
func currentOrNew() *ail.System {
	if current.Load() == nil {
		replaceSystem(ail.New)
	}
	return current.Load()
}

// replaceSystem creates a System with the environment's settings, and closes the previous one. The caller holds lifecycle.
func replaceSystem(newSystem func(ail.Config) *ail.System) {
	config, logAll := readSettings(getenv, logger, logLines.configure)
	s := newSystem(config)
	host.connect(s)
	s.SfxLogEnable(logAll)
	closeSystem(current.Swap(s))
}

// closeSystem closes a System that is no longer the current one. It may be nil. The caller holds lifecycle.
func closeSystem(s *ail.System) {
	C.Sample_Driver_Enabled = 0
	if s == nil {
		return
	}
	if err := s.Close(); err != nil {
		logger.Warn("[SFX] AilClose", "error", err)
	}
}

// truth converts a bool to the 1 or 0 that the engine expects.
func truth(b bool) C.int32_t {
	if b {
		return 1
	}
	return 0
}
