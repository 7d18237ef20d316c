package main

/*
#include <stdint.h>
#include <stdlib.h>

static int32_t callSimulated(int32_t (*simulated)(void)) { return simulated(); }
static void callWrite(void (*write)(const char *), const char *line) { write(line); }
static int32_t callAsk(int32_t (*ask)(char *, int32_t), char *path, int32_t size) { return ask(path, size); }
*/
import "C"

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/goail/goail/ail"
)

// A function is a C function pointer, as cgo types it.
type function = *[0]byte

var (
	host   hostFunctions // guarded by lifecycle
	lines  lineQueue
	logger = ail.NewLineLogger(lines.add)
)

// hostFunctions is what the host has set that outlives AilClose. Any of it may be nil.
type hostFunctions struct {
	millis    *uint32
	simulated function
	askDisc   function
}

// connect hands the functions to s, if there is one. Setting them makes no System, so that a
// host's constructor may do it: the environment is not read, and nothing is logged, before main.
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
			const size = 4096
			var path [size + 1]C.char // it ends in a zero whatever the host writes
			ok := C.callAsk(h.askDisc, &path[0], size) != 0
			return C.GoString(&path[0]), ok
		}
	}
	s.SetGameClock(millis, simulated)
	s.SetDiscImageFunc(askDisc)
}

// A lineQueue keeps log lines until the end of a call from the host, since its
// function may not be called from our threads.
type lineQueue struct {
	mu      sync.Mutex
	write   function // nil means standard error, at once
	pending []string
	any     atomic.Bool // spares getters the lock
}

func (q *lineQueue) setFunction(write function) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.write = write
}

func (q *lineQueue) add(line string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.write == nil {
		writeLine(nil, line)
		return
	}
	q.pending = append(q.pending, line)
	q.any.Store(true)
}

func (q *lineQueue) deliver() {
	if !q.any.Load() {
		return
	}
	q.mu.Lock()
	write, pending := q.write, q.pending
	q.pending = nil
	q.any.Store(false)
	q.mu.Unlock()
	for _, line := range pending {
		writeLine(write, line)
	}
}

func writeLine(write function, line string) {
	if write == nil {
		fmt.Fprintln(os.Stderr, line)
		return
	}
	text := C.CString(line)
	defer C.free(unsafe.Pointer(text))
	C.callWrite(write, text)
}

// getenv asks C, because Go keeps the environment that the process started with.
func getenv(name string) string {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.GoString(C.getenv(text))
}

// A keptText is a string in C memory that is never freed, so that no pointer to it can dangle.
type keptText struct {
	mu     sync.Mutex
	memory []byte
}

func (t *keptText) set(text string) *C.char {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(text) >= len(t.memory) {
		t.memory = make([]byte, 2*len(text)+256)
		t.memory = unsafe.Slice((*byte)(C.CBytes(t.memory)), len(t.memory))
	}
	t.memory[copy(t.memory, text)] = 0
	return (*C.char)(unsafe.Pointer(&t.memory[0]))
}

// bytesAt views the host's memory, for the length of a call.
func bytesAt(data unsafe.Pointer, size int) []byte {
	if data == nil || size <= 0 {
		return nil
	}
	return unsafe.Slice((*byte)(data), size)
}
