package script

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

// ErrQuit is the result of the command quit.
var ErrQuit = errors.New("quit")

// errExpected is wrapped by the error of an expectation that does not hold.
var errExpected = errors.New("expected")

// Unmet is the error of a script that ran to its end, though some of its expectations did not hold.
type Unmet []error

func (u Unmet) Error() string { return errors.Join(u...).Error() }

// Unwrap returns an error for each of the first few.
func (u Unmet) Unwrap() []error { return u }

// Check parses a whole script and looks for every sound that it names, but plays nothing.
// It returns how long the script lasts, as far as that is written down.
func (s *Session) Check(ctx context.Context, steps lang.Steps) (length time.Duration, err error) {
	// Checking follows the script's changes of disc, and notes the sounds that it plays. Both are undone afterwards.
	users := maps.Clone(s.samples.users)
	defer func() {
		s.samples.users = users
		s.library.UseDisc(s.music.disc)
	}()

	var mistakes, missing []error
	for step, err := range steps {
		var stepErrs []error
		if err == nil && len(missing) < lang.MaxErrors {
			stepErrs = step.Check()
		}
		switch {
		case ctx.Err() != nil:
			return 0, ctx.Err()
		case errors.Is(err, errLaterVersion):
			return 0, err // The other lines may be in a form that this version does not know.
		case (err != nil || stepErrs != nil) && s.replay.isCutOff(step):
			s.printf("%s: the last line is cut off, and is left out", step.Place)
			s.replay.cutOffPlace = step.Place
		case err != nil:
			mistakes = append(mistakes, err)
		default:
			missing = append(missing, stepErrs...)
			length = timeAfter(step, length)
		}
		if len(mistakes) == lang.MaxErrors {
			break
		}
	}
	if mistakes != nil {
		return 0, errors.Join(mistakes...) // A line that did not parse can make the lines after it fail their checks.
	}
	return length, errors.Join(missing...)
}

// Run runs a script that has been checked. It goes on past expectations that do not hold, and then
// returns [Unmet]. Any other failure ends it, and so does the end of the context.
func (s *Session) Run(ctx context.Context, steps lang.Steps) error {
	s.begin(ctx)
	var unmet Unmet
	visit := func(step *lang.Step) error {
		err := step.Locate(s.interpreter.Run(step.Call))
		if err != nil && !errors.Is(err, errExpected) {
			return err
		}
		if err != nil && len(unmet) < lang.MaxErrors {
			unmet = append(unmet, err)
			s.caption("FAILED " + filepath.Base(step.Place))
		}
		s.observe()
		return nil
	}
	var err error
	for step, parseErr := range steps {
		if step.UnendedLine != "" && step.Place == s.replay.cutOffPlace {
			break
		}
		if err = parseErr; err == nil {
			err = s.interpreter.Walk(ctx, lang.Script{step}, visit)
		}
		if err != nil {
			break
		}
	}
	switch {
	case unmet == nil:
		return err
	case err == nil || errors.Is(err, ErrQuit):
		return unmet
	}
	return errors.Join(append(unmet, err)...)
}

// begin starts a run. It forgets the sounds of the last one, so that a file that has been edited since is read again.
func (s *Session) begin(ctx context.Context) {
	s.ctx = ctx
	s.samples.loaded, s.music.tempFiles = map[string]loadedSound{}, map[string]string{}
	s.catchUp()
}

// timeAfter returns the time at the end of a step that starts at now. It counts only the waits whose length is written down.
func timeAfter(step *lang.Step, now time.Duration) time.Duration {
	const longest = 100_000 * time.Hour // Nested repeats could overflow a Duration.
	switch {
	case step.Entry == lang.Repeat:
		var round time.Duration
		for _, inner := range step.Body {
			round = timeAfter(inner, round)
		}
		now += time.Duration(min(float64(step.Rounds())*float64(round), float64(longest)))
	case step.Name == "wait":
		now += step.Args.Time("time")
	case step.Name == "at":
		now = max(now, step.Args.Time("time"))
	}
	return min(now, longest)
}

// controlCommands are the commands that steer and test a script, and make no sound.
func (s *Session) controlCommands() lang.Table {
	condition := param("condition", lang.Conditions(s.subjects))
	return lang.Table{
		command("wait", "lets time pass", func(a lang.Args) error { return s.wait(a.Time("time")) }, timeParam),
		command("at", "lets time pass until that long after the start, unless it is later already", s.waitUntilTime, timeParam),
		command("wait until", "lets time pass until a condition holds, and fails after 10 minutes", s.waitUntil, condition),
		command("expect", "fails unless a condition holds", s.expect, condition),
		command("expect failure", "runs a command, and fails unless that does", s.expectFailure, param("command", s.failingCommandKind())),
		command("show", "prints a subject: see help subjects",
			noError(func(a lang.Args) { s.printf("%v", a["subject"].(lang.Call).Value()) }), param("subject", lang.Nested("SUBJECT", &s.subjects))),
		command("echo", "prints the text, which is also a caption in a plot", noError(s.echo), param("text", lang.Text)),
		lang.Repeat,
		lang.End,
		command("help", "lists the commands, or those that start with the text",
			func(a lang.Args) error { return s.help(a.Text("topic")) }, param("topic", s.topicKind())),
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
	s.Held++
	return nil
}

// failingCommandKind is the kind of a command that is meant to fail.
func (s *Session) failingCommandKind() *lang.Kind {
	kind := lang.Nested("COMMAND", &s.commands)
	parse, check := kind.ParseRest, kind.Check
	kind.ParseRest = func(words []string) (any, error) {
		if e, _ := s.commands.Match(words); e != nil && (e.Run == nil || e.Name == "expect failure") {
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
	err := s.interpreter.Run(c)
	switch {
	case err == nil:
		return fmt.Errorf("%w a failure, but %s succeeded", errExpected, c.Name)
	case errors.Is(err, ErrQuit) || s.ctx.Err() != nil || s.outputErr != nil:
		return err
	}
	s.answer("failed as expected: " + err.Error())
	s.Held++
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
	for {
		if _, holds := c.Test(); holds {
			return nil
		}
		if s.now >= deadline {
			return fmt.Errorf("gave up after 10 minutes of waiting until %s", c.Text)
		}
		if err := s.pass(tick); err != nil {
			return err
		}
	}
}
