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
*/
import "C"

import (
	"fmt"

	"github.com/goail/goail/ail"
)

// Every exported function does its work inside query, command, heavyCommand or lifecycleCall.

// query runs a call that only reads the System's state.
func query(call func(*ail.System)) {
	defer finishCall(processors.enter(light))
	call(ensureSystem())
}

// command runs a call that may do floating-point work or start threads, and so needs Go's rounding mode.
func command(call func(*ail.System)) { runCommand(light, call) }

// heavyCommand is command for a call that may take more than a millisecond.
func heavyCommand(call func(*ail.System)) { runCommand(heavy, call) }

func runCommand(load workload, call func(*ail.System)) {
	defer finishCall(processors.enter(load))
	defer restoreRounding(C.roundToNearest())
	call(ensureSystem())
}

// lifecycleCall is like heavyCommand, but holds lifecycle during the call, and creates no System for it.
func lifecycleCall(call func()) {
	defer finishCall(processors.enter(heavy))
	defer restoreRounding(C.roundToNearest())
	lifecycle.Lock()
	defer lifecycle.Unlock()
	call()
}

// finishCall keeps a panic from reaching the host, and gives the host the log lines that are waiting.
func finishCall(load workload) {
	if cause := recover(); cause != nil {
		logger.Error("[SFX] internal error", "panic", fmt.Sprint(cause))
	}
	logLines.deliver()
	processors.leave(load)
}

func restoreRounding(mode C.int) {
	if mode != C.FE_TONEAREST {
		C.fesetround(mode)
	}
}

// truth converts a bool to the 1 or 0 that the engine expects.
func truth(b bool) C.int32_t {
	if b {
		return 1
	}
	return 0
}
