package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/goail/goail/cmd/ailtest/internal/text"
)

// A screen prints lines above a progress bar. It escapes control characters, so that a file's
// name cannot send commands to the terminal.
type screen struct {
	mu       sync.Mutex // guards every field, and keeps lines from different goroutines apart
	out, err io.Writer
	columns  func() int // returns the width of err, or 0 if it is not a terminal
	barWidth int        // the length of the bar that is showing
	barDue   time.Time  // when the bar may next be drawn
}

const barInterval = 100 * time.Millisecond

func newScreen(out, err io.Writer) *screen {
	return &screen{out: out, err: err, barDue: time.Now().Add(barInterval), columns: func() (columns int) {
		if fd, ok := terminal(err); ok {
			columns, _, _ = term.GetSize(fd)
		}
		return columns
	}}
}

// terminal returns the file descriptor of stream, and whether stream is a terminal.
func terminal(stream any) (fd int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

func (s *screen) println(line string) { s.write(&s.out, line) }

func (s *screen) printf(format string, values ...any) { s.println(fmt.Sprintf(format, values...)) }

func (s *screen) warn(format string, values ...any) {
	s.write(&s.err, "ailtest: "+fmt.Sprintf(format, values...))
}

// redirect replaces the standard output, and returns the old one.
func (s *screen) redirect(out io.Writer) (old io.Writer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, s.out = s.out, out
	return old
}

// write takes a pointer to s.out or s.err, because those may be read only with s.mu held.
func (s *screen) write(to *io.Writer, line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.showBar("")
	fmt.Fprintln(*to, text.Printable(line))
}

// progress shows how much of a sound is done. A total of 0 means that the length is unknown.
func (s *screen) progress(done, total time.Duration) {
	s.drawProgress(float64(done)/float64(total), func() string {
		if total == 0 || done > total {
			return text.Clock(done)
		}
		return text.Clock(done) + " / " + text.Clock(total)
	})
}

// countProgress shows how many files or entries are done. The current one counts as a fraction.
func (s *screen) countProgress(done float64, total int) {
	s.drawProgress(done/float64(total), func() string { return fmt.Sprint(int(done), " / ", total) })
}

// drawProgress redraws the bar if it is due, and if standard error is a terminal that is wide enough.
// For a fraction that is over 1 or not a number, it shows only the label.
func (s *screen) drawProgress(fraction float64, label func() string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Now().Before(s.barDue) {
		return
	}
	s.barDue = time.Now().Add(barInterval)
	const labelWidth, maxBarWidth = 26, 50
	width := min(s.columns()-labelWidth, maxBarWidth)
	if width > 0 && fraction <= 1 {
		s.showBar(fmt.Sprintf("[%-*s] %s", width, strings.Repeat("=", int(float64(width)*fraction)), label()))
	} else if width > 0 {
		s.showBar(label())
	}
}

func (s *screen) endProgress() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.showBar("")
}

// showBar overwrites the bar with spaces instead of using escape codes, which some Windows consoles
// do not obey. The caller holds s.mu.
func (s *screen) showBar(bar string) {
	if s.barWidth > 0 || bar != "" {
		fmt.Fprintf(s.err, "\r%-*s\r", s.barWidth, bar)
		s.barWidth = len(bar)
	}
}
