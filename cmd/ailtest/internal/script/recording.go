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

// The limits of a repeat, for each second of the script's time. Without them --to would not bound a script's cost.
const (
	maxRepeated = 100_000 // commands and rounds
	// maxRepeatTime is real time, and holds only in a recording. The recorder itself writes no repeat.
	maxRepeatTime = 2 * time.Second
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

// maxPlayingSize is the most bytes that a recording's samples may have at once. Each play holds a copy of its files.
const maxPlayingSize = 512 << 20

// checkMemory notes the size of a sample that has just started, and fails if those that play are then past the limit.
func (s *Session) checkMemory(started sample.Handle, parts [][]byte) error {
	sizes, status, total := s.samples.sizes, s.sys.SampleStatus(), int64(0)
	sizes[started] = 0
	for _, part := range parts {
		sizes[started] += int64(len(part))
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

// An allowance counts what one step of a script has done in the present second of the script's time.
type allowance struct {
	second   time.Duration
	began    time.Time
	commands int
}

// spend counts one command, and fails if that is past a limit.
func (s *Session) spend(a *allowance) error {
	if second := s.now.Truncate(time.Second); a.commands == 0 || second != a.second {
		*a = allowance{second: second, began: time.Now()}
	}
	if a.commands++; a.commands > maxRepeated {
		return fmt.Errorf("a repeat is over the limit of %d commands for each second of sound: put a wait in it", maxRepeated)
	} else if s.confined() && a.commands > 1 && time.Since(a.began) > maxRepeatTime {
		return fmt.Errorf("a repeat in a recording is over the limit of %v of work for each second of sound", maxRepeatTime)
	}
	return nil
}
