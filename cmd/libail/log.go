package main

/*
#include <stdlib.h>

static void callWrite(void (*write)(const char *), const char *line) { write(line); }
*/
import "C"

import (
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"github.com/goail/goail/ail"
)

var (
	logLines lineQueue
	logger   = ail.NewLineLogger(logLines.add)
)

// A lineQueue keeps log lines until the end of the host's current or next call, because the host's log function may be
// called only on the host's own threads.
type lineQueue struct {
	mu      sync.Mutex // guards write and pending
	write   cFunction  // if it is nil, lines go to standard error at once
	pending []string

	// hasPending lets a call that has nothing to deliver skip the lock.
	hasPending atomic.Bool
}

func (q *lineQueue) setFunction(write cFunction) {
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
	q.hasPending.Store(true)
}

// deliver passes the waiting lines to the host. It does so without the lock, since the host's function may call the library.
func (q *lineQueue) deliver() {
	if !q.hasPending.Load() {
		return
	}
	q.mu.Lock()
	write, pending := q.write, q.pending
	q.pending = nil
	q.hasPending.Store(false)
	q.mu.Unlock()
	for _, line := range pending {
		writeLine(write, line)
	}
}

// writeLine passes a line to the host's function or, if that is nil, to standard error.
func writeLine(write cFunction, line string) {
	if write == nil {
		// os.Stderr would end the whole process if it were a broken pipe, even where the host ignores SIGPIPE.
		_, _ = syscall.Write(syscall.Stderr, []byte(line+"\n"))
		return
	}
	text := C.CString(line)
	defer C.free(unsafe.Pointer(text))
	C.callWrite(write, text)
}
