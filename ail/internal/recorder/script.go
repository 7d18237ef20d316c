package recorder

import (
	"fmt"
	"log/slog"
	"net/url"
	"strings"

	"github.com/goail/goail/mixer"
)

const (
	// version is the first line's number. It must go up with any change that an older ailtest would misread.
	version = 1
	// maxText is how many bytes of a name or a message are kept.
	maxText = 1024
)

// A script is the text that has not been written yet.
//
// The file always ends in a trailer, which the next write replaces: the last poll, whose count may still
// grow, and then the present time. That keeps both from adding a line each time that they change.
type script struct {
	lines []byte
	frame int64  // The frame of the last line.
	last  string // The last line, or "" if there is none yet.
	polls int    // If the last line is a poll, how often it has been made. It is then in the trailer, and not yet in lines.

	changed      bool  // A line has been added since the last take.
	trailerFrame int64 // The time in the last trailer.
}

// header returns the first two lines of a script.
func header(settings, about string) []byte {
	return fmt.Appendf(nil, "recording version=%d %s\n# %s\n", version, settings, about)
}

func (s *script) add(frame int64, line string) {
	s.startLine(frame, line)
	s.lines = append(append(s.lines, line...), '\n')
}

func (s *script) addPolls(frame int64, line string, times int) {
	if line != s.last || frame != s.frame {
		s.startLine(frame, line)
	}
	s.polls += times
	s.changed = true
}

// startLine finishes the last poll, moves the script's time on to frame, and makes line the last line.
func (s *script) startLine(frame int64, line string) {
	s.lines = s.appendTrailer(s.lines, frame)
	s.frame, s.last, s.polls, s.changed = frame, line, 0, true
}

func (s *script) appendTrailer(text []byte, frame int64) []byte {
	if s.polls == 1 {
		text = fmt.Appendf(text, "%s\n", s.last)
	} else if s.polls > 1 {
		text = fmt.Appendf(text, "%s times=%d\n", s.last, s.polls)
	}
	if frame > s.frame {
		// A frame lasts 23 µs, so a time in whole microseconds names exactly one.
		micros := mixer.Duration(frame, mixer.Rate).Microseconds()
		text = fmt.Appendf(text, "at %d.%06ds\n", micros/1e6, micros%1e6)
	}
	return text
}

// hasNews reports whether a take at this frame would change the file.
func (s *script) hasNews(frame int64) bool {
	return s.changed || s.last != "" && frame > s.trailerFrame
}

// take returns the finished lines, and the trailer for this frame.
func (s *script) take(frame int64) (lines, trailer []byte) {
	lines = s.lines
	s.lines, s.changed, s.trailerFrame = nil, false, frame
	return lines, s.appendTrailer(nil, frame)
}

// callLine formats a call. Text is percent-encoded, so that it is one word whatever it holds, and empty text is left out.
func callLine(name string, args []slog.Attr) string {
	var line strings.Builder
	line.WriteString("call " + name)
	for _, arg := range args {
		value := arg.Value.String()
		switch {
		case arg.Key == soundKey || arg.Key == replacementKey: // The recorder chose these names, and they need no encoding.
		case arg.Value.Kind() == slog.KindString:
			value = (&url.URL{Path: shorten(value)}).EscapedPath()
		case arg.Value.Kind() == slog.KindBool && arg.Value.Bool():
			value = "1"
		case arg.Value.Kind() == slog.KindBool:
			value = "0"
		}
		if value != "" {
			line.WriteString(" " + arg.Key + "=" + value)
		}
	}
	return line.String()
}

// noteLine formats a comment. It keeps to one line, whatever a device's name or a value holds.
func noteLine(event string, args []slog.Attr) string {
	line := "# " + strings.Join(strings.Fields(shorten(event)), " ")
	for _, arg := range args {
		line += fmt.Sprintf(" %s=%q", arg.Key, shorten(arg.Value.String()))
	}
	return line
}

func shorten(text string) string { return text[:min(len(text), maxText)] }
