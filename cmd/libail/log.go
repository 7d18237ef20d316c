package main

/*
#include <stdlib.h>

static void callWrite(void (*write)(const char *), const char *line) { write(line); }
*/
import "C"

import (
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"github.com/goail/goail/ail"
)

var (
	logLines lineOutput
	logger   = ail.NewLineLogger(logLines.add)
)

const timeLayout = "2006-01-02T15:04:05.000Z07:00"

// A lineOutput sends each log line to the first of these that it has: a file, the host's function, and standard error.
type lineOutput struct {
	mu       sync.Mutex // guards all but hasPending
	file     *os.File
	withTime bool // whether lines that do not go to the file begin with the time
	write    cFunction

	// The host's function may be called only on the host's threads, so lines wait here for the end of one of its calls.
	pending []string

	// hasPending lets a call that has nothing to deliver skip the lock.
	hasPending atomic.Bool
}

func (o *lineOutput) setFunction(write cFunction) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.write = write
}

func (o *lineOutput) hasFunction() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.write != nil
}

// configure closes any log file, and opens the one at path unless that is "".
func (o *lineOutput) configure(path string, withTime bool) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.file != nil {
		_ = o.file.Close() // add has already dealt with any write that failed
	}
	o.file, o.withTime = nil, withTime
	if path == "" {
		return nil
	}
	var err error
	o.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	return err
}

func (o *lineOutput) add(line string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	timed := time.Now().Format(timeLayout) + " " + line
	if o.file != nil {
		// A line that the file does not take, as on a full disk, goes where it would without the file.
		if _, err := o.file.WriteString(timed + "\n"); err == nil {
			return
		}
	}
	if o.withTime {
		line = timed
	}
	if o.write == nil {
		writeLine(nil, line)
		return
	}
	o.pending = append(o.pending, line)
	o.hasPending.Store(true)
}

// deliver passes the waiting lines to the host. It does so without the lock, since the host's function may call the library.
func (o *lineOutput) deliver() {
	if !o.hasPending.Load() {
		return
	}
	o.mu.Lock()
	write, pending := o.write, o.pending
	o.pending = nil
	o.hasPending.Store(false)
	o.mu.Unlock()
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
