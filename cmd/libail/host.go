package main

/*
#include <stdint.h>

static int32_t callSimulated(int32_t (*simulated)(void)) { return simulated(); }
static int32_t callAsk(int32_t (*ask)(char *, int32_t), char *path, int32_t size) { return ask(path, size); }
static int32_t callAskFolder(int32_t (*ask)(int32_t, char *, int32_t), int32_t which, char *path, int32_t size) {
	return ask && ask(which, path, size);
}
*/
import "C"

import (
	"path/filepath"
	"sync/atomic"

	"github.com/goail/goail/ail"
)

// A cFunction is a C function pointer, as cgo types it.
type cFunction = *[0]byte

// host is guarded by lifecycle.
var host hostFunctions

// hostFunctions holds the clock and the functions that the host has set. They outlive AilClose, and any may be nil.
type hostFunctions struct {
	millis    *uint32
	simulated cFunction
	askDisc   cFunction
	askFolder cFunction
}

// connect hands the functions to s, unless s is nil. The host sets them from a constructor, and creating a System there
// would read the environment and write to the log before the host's main function has started.
func (h hostFunctions) connect(s *ail.System) {
	if s == nil {
		return
	}
	var millis func() uint32
	var simulated func() bool
	var askDisc func() (string, bool)
	if h.millis != nil {
		millis = func() uint32 { return atomic.LoadUint32(h.millis) }
	}
	if h.simulated != nil {
		simulated = func() bool { return C.callSimulated(h.simulated) != 0 }
	}
	if h.askDisc != nil {
		askDisc = func() (string, bool) {
			return askPath(func(path *C.char, size C.int32_t) C.int32_t { return C.callAsk(h.askDisc, path, size) })
		}
	}
	s.SetGameClock(millis, simulated)
	s.SetDiscImageFunc(askDisc)
}

// folder asks the host for one of the AIL_FOLDER_* of include/ail.h. It returns "" if the host has no such folder.
func (h hostFunctions) folder(which C.int32_t) string {
	path, ok := askPath(func(path *C.char, size C.int32_t) C.int32_t {
		return C.callAskFolder(h.askFolder, which, path, size)
	})
	if !ok || path == "" {
		return ""
	}
	path, _ = filepath.Abs(path) // The game may change its working directory. If that is gone, so is the folder.
	return path
}

// askPath returns the path that ask writes, and whether it returned true.
func askPath(ask func(path *C.char, size C.int32_t) C.int32_t) (string, bool) {
	const size = 4096
	var path [size + 1]C.char // the extra byte ends the string, whatever the host writes
	ok := ask(&path[0], size) != 0
	return goPath(&path[0]), ok
}
