package script

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

// This file has the rules for a recording, which may come from a stranger.

// The limits for each second of a script's time. Without them --to would not bound a script's cost.
const (
	maxRepeated = 100_000         // the commands and rounds of a repeat
	maxWork     = 2 * time.Second // the real time that a recording may take
)

// isRecorded reports whether a step makes its script a recording: it is a recording's first line, or a call that names a file.
func isRecorded(step *lang.Step) bool {
	c := step.Call
	if failing, isNested := c.Args["command"].(lang.Call); isNested {
		c = failing
	}
	return c.Entry != nil && (c.Name == "recording" || strings.HasPrefix(c.Name, "call ") && c.Args.Has("sound")) ||
		slices.ContainsFunc(step.Body, isRecorded)
}

// confineIfRecording confines the session to the library's folder, before any line is checked, if any line is a recording's.
// A System cannot change its file system, so the console's is replaced.
func (s *Session) confineIfRecording(steps lang.Steps) (err error) {
	if s.confined() {
		return nil
	}
	isRecording := s.options.Recording
	for step, err := range steps {
		if isRecording = isRecording || isRecorded(step); isRecording || err != nil {
			break // A script with a mistake is not run.
		}
	}
	if !isRecording {
		return nil
	}
	if s.options.Config.FS, err = s.library.Confine(); err != nil || s.sys == nil {
		return err
	}
	s.answer("this is a line of a recording: the sound starts afresh, and only files in this folder are read from now on")
	s.sys.Close()
	s.music.disc = ""
	return s.Open(s.driver)
}

func (s *Session) confined() bool { return s.options.Config.FS != nil }

// maxPlayingSize is the most bytes that a recording's samples may have at once. Each play holds a copy of its files,
// and a decoder for each, so a small file counts as decoderSize.
const maxPlayingSize, decoderSize = 512 << 20, 256 << 10

// checkMemory notes the size of a sample that has just started, and fails if those that play are then past the limit.
func (s *Session) checkMemory(started sample.Handle, parts [][]byte) error {
	sizes, status, total := s.samples.sizes, s.sys.SampleStatus(), int64(0)
	sizes[started] = 0
	for _, part := range parts {
		sizes[started] += max(int64(len(part)), decoderSize)
	}
	for handle, size := range sizes {
		if _, place := locate(status, handle); place == "none" {
			delete(sizes, handle)
		} else if total += size; total > maxPlayingSize && s.confined() {
			s.sys.StopOneSample(started) // After expect failure the script goes on.
			return fmt.Errorf("the samples that play at once are over the limit of %d MiB", maxPlayingSize>>20)
		}
	}
	return nil
}

// An allowance counts what a script has done in the present second of its time.
type allowance struct {
	second   time.Duration
	commands int // those of the present step
	work     time.Duration
	last     time.Time // when the last command began
}

// spend counts one command, and fails if that is past a limit.
func (s *Session) spend(a *allowance) error {
	if second := s.now.Truncate(time.Second); a.last.IsZero() || second != a.second {
		*a = allowance{second: second, last: time.Now()}
	}
	// One command counts for at most a quarter of the limit, so that a stall of the machine does not fail a recording.
	a.commands, a.work, a.last = a.commands+1, a.work+min(time.Since(a.last), maxWork/4), time.Now()
	if a.commands > maxRepeated {
		return fmt.Errorf("a repeat is over the limit of %d commands for each second of sound: put a wait in it", maxRepeated)
	} else if s.confined() && a.work > maxWork {
		return fmt.Errorf("the recording is over the limit of %v of work for each second of sound", maxWork)
	}
	return nil
}
