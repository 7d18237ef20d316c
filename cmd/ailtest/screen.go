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

// A screen prints lines as plain text, whatever they hold, above a progress bar.
type screen struct {
	mu       sync.Mutex
	out, err io.Writer
	columns  func() int // of err, or 0 if it is no terminal
	barWidth int        // of the bar that is showing
	barDue   time.Time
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

// terminal returns the descriptor of a stream that is one.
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

func (s *screen) printTable(indent string, t text.Table) {
	for _, line := range t.Lines() {
		s.println(indent + line)
	}
}

// redirect replaces the standard output, and returns the old one.
func (s *screen) redirect(out io.Writer) (old io.Writer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, s.out = s.out, out
	return old
}

func (s *screen) write(to *io.Writer, line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.showBar("")
	fmt.Fprintln(*to, text.Printable(line))
}

// progress shows how much of a sound is done. A total of 0 is unknown.
func (s *screen) progress(done, total time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Now().Before(s.barDue) {
		return
	}
	s.barDue = time.Now().Add(barInterval)
	bar := text.Clock(done)
	room := min(s.columns()-26, 50)
	if room <= 0 {
		return
	} else if done <= total && total > 0 {
		filled := int(float64(room) * float64(done) / float64(total))
		bar = fmt.Sprintf("[%-*s] %s / %s", room, strings.Repeat("=", filled), bar, text.Clock(total))
	}
	s.showBar(bar)
}

func (s *screen) endProgress() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.showBar("")
}

// showBar needs no escape codes, which not every Windows console obeys.
func (s *screen) showBar(bar string) {
	if s.barWidth > 0 || bar != "" {
		fmt.Fprintf(s.err, "\r%-*s\r", s.barWidth, bar)
		s.barWidth = len(bar)
	}
}
