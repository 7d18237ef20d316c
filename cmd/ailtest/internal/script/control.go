package script

import (
	"errors"
	"fmt"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

// controlCommands are the commands that steer and test a script, and make no sound.
func (s *Session) controlCommands() []row {
	condition := param("condition", lang.Conditions(s.subjects))
	return []row{
		command("wait", "lets time pass", func(a lang.Args) error {
			s.meter.resetPeak()
			return s.pass(a.Time("time"))
		}, timeParam),
		command("at", "lets time pass until that long after the start, unless it is later already", s.waitUntilTime, timeParam),
		command("wait until", "lets time pass until a condition holds, and fails after 10 minutes", s.waitUntil, condition),
		command("expect", "fails unless a condition holds", s.expect, condition),
		command("expect failure", "runs a command, and fails unless that does", s.expectFailure, param("command", s.failingCommandKind())),
		command("show", "prints a subject: see help subjects",
			func(a lang.Args) { s.printf("%v", a["subject"].(lang.Call).Value()) }, param("subject", lang.Nested("SUBJECT", &s.subjects))),
		command("echo", "prints the text, which is also a caption in a plot", s.echo, param("text", lang.Text)),
		command("quit", "leaves the console, or ends the script", func(lang.Args) error { return ErrQuit }),
	}
}

func (s *Session) echo(a lang.Args) {
	s.options.Print(a.Text("text"))
	s.caption(a.Text("text"))
}

func (s *Session) expect(a lang.Args) error {
	c := a["condition"].(*lang.Condition)
	got, holds := c.Test()
	if !holds {
		return fmt.Errorf("%w %s, but at %v %s is %v", errExpected, c.Text, s.now.Round(time.Millisecond), c.SubjectText, got)
	}
	s.Passed++
	return nil
}

// failingCommandKind is the kind of a command that is meant to fail.
func (s *Session) failingCommandKind() *lang.Kind {
	kind := lang.Nested("COMMAND", &s.commands)
	parse, check := kind.ParseRest, kind.Check
	kind.ParseRest = func(words []string) (any, error) {
		if e, _ := s.commands.Match(words); e != nil && (e == lang.Repeat || e == lang.End || e.Name == "expect failure") {
			return nil, fmt.Errorf("%s cannot follow expect failure", e.Name)
		}
		return parse(words)
	}
	kind.Check = func(call any) error {
		// A missing file may be the very failure that is expected. The check still runs, because
		// it tells the library which files are inputs and so must not be overwritten.
		_ = check(call)
		return nil
	}
	return kind
}

func (s *Session) expectFailure(a lang.Args) error {
	c := a["command"].(lang.Call)
	err := s.run(c)
	switch {
	case err == nil:
		return fmt.Errorf("%w a failure, but %s succeeded", errExpected, c.Name)
	case errors.Is(err, ErrQuit) || s.ctx.Err() != nil || s.outputErr != nil:
		return err
	}
	s.answer("failed as expected: " + err.Error())
	s.Passed++
	return nil
}

func (s *Session) waitUntilTime(a lang.Args) error {
	if s.now >= a.Time("time") {
		return nil
	}
	s.meter.resetPeak()
	return s.passUntil(a.Time("time"))
}

func (s *Session) waitUntil(a lang.Args) error {
	c, deadline := a["condition"].(*lang.Condition), s.now+10*time.Minute
	s.meter.resetPeak()
	var holds bool
	err := s.passWhile(tick, func() bool {
		_, holds = c.Test()
		return !holds && s.now < deadline
	})
	if err == nil && !holds {
		return fmt.Errorf("gave up after 10 minutes of waiting until %s", c.Text)
	}
	return err
}
