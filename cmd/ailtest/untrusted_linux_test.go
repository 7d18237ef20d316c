package main

import (
	"errors"
	"strings"
	"syscall"
	"testing"

	"github.com/goail/goail/internal/disctest"
)

// Opening a named pipe would wait for ever, and so end this test by its timeout.
func TestARecordingOpensNoNamedPipe(t *testing.T) {
	enter(t, disctest.Files{"silent.wav": disctest.WAV(make([]int16, 200)), "sheet.cue": sheetOf("pipe.wav"), "bug/x": nil})
	if err := errors.Join(syscall.Mkfifo("pipe.wav", 0o600), syscall.Mkfifo("bug/calls.ail", 0o600)); err != nil {
		t.Fatal(err)
	}
	ailtest(t, "render", "bug").gives(exitFailure, "not a regular file")
	for _, reader := range readers {
		for _, sheet := range []string{"sheet.cue", "pipe.wav"} {
			writeFile(t, "calls.ail", []byte(strings.NewReplacer("FILE", "pipe.wav", "SHEET", sheet).Replace(reader)+"\nexpect music playing"))
			ailtest(t, "render", ".").gives(exitFailure)
		}
	}
}
