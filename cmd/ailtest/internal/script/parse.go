// Package script is the command language of the console and of scripts. Two tables, of commands
// and of the subjects that can be asked about, drive its parsing, help and completion.
package script

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	unicodetext "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on a script.
const (
	MaxSize    = 4 << 20 // bytes
	maxName    = 4096
	maxNesting = 8
	maxErrors  = 10
)

// A Script is a list of parsed commands.
type Script []*step

type step struct {
	place string // file:line, or "" at the prompt
	call
	body Script // of a repeat
}

// fail says where an error arose.
func (s *step) fail(err error) error {
	if err == nil || s.place == "" {
		return err
	}
	return fmt.Errorf("%s: %w", s.place, err)
}

// Length adds up the waits whose length is written down.
func (s Script) Length() time.Duration {
	var seconds float64 // which cannot overflow
	for _, step := range s {
		switch step.name {
		case "wait":
			seconds += step.args.time().Seconds()
		case "repeat":
			seconds += float64(step.args["count"].(number).to) * step.body.Length().Seconds()
		}
	}
	return time.Duration(min(seconds, 1e9) * float64(time.Second))
}

// Decode turns a text file into UTF-8, by its byte-order mark if it has one.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicodetext.BOMOverride(unicodetext.UTF8.NewDecoder()))
}

var lineEnd = regexp.MustCompile(`\r*\n|\r`)

// Parse reads a whole script. Its error has a line for each mistake, with the name and the line's number.
func Parse(name string, r io.Reader) (Script, error) {
	data, err := io.ReadAll(io.LimitReader(Decode(r), MaxSize+1))
	switch {
	case err != nil:
		return nil, err
	case strings.ContainsRune(string(data), 0):
		return nil, fmt.Errorf("%s is not a script: save it as text, in UTF-8", name)
	case len(data) > MaxSize:
		return nil, fmt.Errorf("%s is over the limit of %d MiB for a script", name, MaxSize>>20)
	}
	var p Parser
	var script Script
	var errs []error
	for n, line := range lineEnd.Split(string(data), -1) {
		steps, err := p.Line(fmt.Sprintf("%s:%d", name, n+1), line)
		if script = append(script, steps...); err != nil {
			if errs = append(errs, err); len(errs) == maxErrors {
				return nil, errors.Join(errs...)
			}
		}
	}
	if err := errors.Join(append(errs, p.Finish())...); err != nil {
		return nil, err
	}
	return script, nil
}

// A Parser takes a script a line at a time.
type Parser struct {
	open []*step // the repeats that await their end
}

// Line parses a line, and returns what is ready to run: nothing while a repeat is open.
// Place, unless empty, prefixes the line's errors, now and when it runs.
func (p *Parser) Line(place, line string) (Script, error) {
	s := &step{place: place}
	words, err := split(line)
	if err != nil || len(words) == 0 {
		return nil, s.fail(err)
	}
	s.call, err = commands.parse(words)
	switch {
	case s.entry == nil:
	case s.name == "repeat" && len(p.open) == maxNesting:
		err = fmt.Errorf("repeats nest %d deep at most", maxNesting)
	case s.name == "repeat":
		if err != nil { // open it all the same, so that its end is no second mistake
			s.args = args{"count": number{}}
		}
		p.open = append(p.open, s)
		return nil, s.fail(err)
	case err != nil:
	case !p.Open() && s.name == "end":
		err = errors.New("this end closes no repeat")
	case !p.Open() && s.sweeps():
		err = errors.New("a sweep such as 0..127 needs a repeat around it")
	case s.name == "end":
		s, p.open = p.open[len(p.open)-1], p.open[:len(p.open)-1]
	}
	if err != nil {
		return nil, s.fail(err)
	}
	if !p.Open() {
		return Script{s}, nil
	}
	repeat := p.open[len(p.open)-1]
	repeat.body = append(repeat.body, s)
	return nil, nil
}

// Open reports whether a repeat awaits its end.
func (p *Parser) Open() bool { return len(p.open) > 0 }

// Finish fails if a repeat is open.
func (p *Parser) Finish() error {
	if p.Open() {
		return p.open[len(p.open)-1].fail(errors.New("this repeat has no end"))
	}
	return nil
}

// closers has the quotes, with those that word processors put in their place.
var closers = map[rune]string{'"': `"`, '\'': `'`, '“': `”`, '‘': `’`}

// split cuts a line into words. Quotes and # count only at the start of a word, and a
// backslash is just a character, so that paths need no escapes.
func split(line string) (words []string, err error) {
	for line += " "; ; { // so that every word ends
		line = strings.TrimLeftFunc(line, isBlank)
		first, size := utf8.DecodeRuneInString(line)
		if line == "" || first == '#' {
			return words, nil
		}
		var word string
		if closer, quoted := closers[first]; quoted {
			if word, line, quoted = strings.Cut(line[size:], closer); !quoted {
				return nil, fmt.Errorf("the quote before %s is not closed", strings.TrimSpace(word))
			}
		}
		end := strings.IndexFunc(line, isBlank) // "my disc.cue":2 goes on after its quote
		words, line = append(words, word+line[:end]), line[end:]
	}
}

// isBlank counts in what cannot be seen: a byte-order mark where files were joined, and DOS's end of file.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == 0x1A }
