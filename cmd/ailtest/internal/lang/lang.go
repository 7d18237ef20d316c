// Package lang is the language of ailtest's scripts and console: words, arguments, repeats,
// conditions and completion. It knows nothing about sound.
//
// The caller describes its commands in a [Table]. That one description drives parsing, usage
// messages and completion. Package script has the table of audio commands.
package lang

import (
	"errors"
	"fmt"
	"iter"
)

const (
	// MaxSize is the most bytes that are held in memory at once: one line, or one repeat with all that is in it.
	MaxSize = 4 << 20
	// MaxErrors is the most mistakes that are reported for one script.
	MaxErrors = 10

	maxNesting = 8
)

// Repeat and End are the two commands that the language runs itself. A table of commands lists them with its own.
var (
	Repeat = &Entry{
		Name: "repeat", Help: "repeats the lines up to end; in them a number may sweep, as 0..127",
		Params: []Param{{Name: "count", Kind: Numbers(0, 1_000_000)}}, Run: func(Args) error { return nil },
	}
	End = &Entry{Name: "end", Help: "closes a repeat"}
)

// Steps yields the commands of a script one at a time, so that a script of any length takes little memory.
// For a line with a mistake it yields the error, with a Step that has only its place.
type Steps = iter.Seq2[*Step, error]

// A Step is one command of a script.
type Step struct {
	// Place is "file:line", or "" for a line that was typed at the prompt.
	Place string
	Call
	// Body has the steps inside a repeat.
	Body []*Step
	// UnendedLine is the text of the step's line if that is the last of the file and has no line end.
	UnendedLine string
}

// Locate puts the step's place in front of an error. It returns nil for nil.
func (s *Step) Locate(err error) error {
	if err == nil || s.Place == "" {
		return err
	}
	return fmt.Errorf("%s: %w", s.Place, err)
}

// A Parser takes a script a line at a time.
type Parser struct {
	Commands Table
	open     []*Step // the repeats that have not reached their end, the outermost first
}

// Line parses a line, and returns the step that is ready to run. That is nil for an empty line, and inside a repeat.
// Place, unless it is empty, is put in front of the line's errors, both now and when it runs.
func (p *Parser) Line(place, line string) (*Step, error) {
	step := &Step{Place: place}
	words, err := split(line)
	if err != nil || len(words) == 0 {
		return nil, step.Locate(err)
	}
	step.Call, err = p.Commands.Parse(words)
	switch {
	case step.Entry == Repeat && len(p.open) == maxNesting:
		err = fmt.Errorf("repeats nest %d deep at most", maxNesting)
	case step.Entry == Repeat:
		if err != nil {
			// A repeat with a bad count is opened all the same, or its end would be reported too.
			step.Args = Args{"count": int64(0)}
		}
		p.open = append(p.open, step)
		return nil, step.Locate(err)
	case err != nil:
	case !p.InRepeat() && step.Entry == End:
		err = errors.New("this end closes no repeat")
	case !p.InRepeat() && step.sweeps():
		err = errors.New("a sweep such as 0..127 needs a repeat around it")
	case step.Entry == End:
		step, p.open = p.innermost(), p.open[:len(p.open)-1]
	}
	if err != nil {
		return nil, step.Locate(err)
	}
	if !p.InRepeat() {
		return step, nil
	}
	p.innermost().Body = append(p.innermost().Body, step)
	return nil, nil
}

func (p *Parser) innermost() *Step { return p.open[len(p.open)-1] }

// InRepeat reports whether a repeat has not yet reached its end.
func (p *Parser) InRepeat() bool { return len(p.open) > 0 }
