package script

import (
	"context"
	"errors"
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

// Unwrap returns an error for each expectation, up to [lang.MaxErrors].
func (u Unmet) Unwrap() []error { return u }

// Check parses a whole script and looks for every sound that it names, but plays nothing.
// It returns how long the script lasts, counting only the waits whose length is written down.
func (s *Session) Check(ctx context.Context, steps lang.Steps) (length time.Duration, err error) {
	if err := s.confineIfRecording(steps); err != nil {
		return 0, err
	}
	defer s.library.UseDisc(s.music.disc) // Checking follows the script's changes of disc.
	var mistakes, missing []error         // lines that do not parse, and lines that name something that is not there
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
	if missing != nil && s.confined() {
		missing = append(missing, errors.New("a recording reads only the files inside its own folder"))
	}
	return length, errors.Join(missing...)
}

// Run runs a script that has been checked. It goes on past expectations that do not hold, and then
// returns [Unmet]. Any other failure ends it, and so does the end of the context.
func (s *Session) Run(ctx context.Context, steps lang.Steps) (failure error) {
	s.ctx = ctx
	s.catchUp()
	var unmet Unmet
	var spent allowance
	visit := func(step *lang.Step) error {
		if err := s.spend(&spent); err != nil {
			return step.Locate(err)
		}
		err := step.Locate(s.run(step.Call))
		if err != nil && !errors.Is(err, errExpected) {
			return err
		}
		if err != nil && len(unmet) < lang.MaxErrors {
			unmet = append(unmet, err)
			s.caption("FAILED " + filepath.Base(step.Place))
		}
		s.observe()
		return ctx.Err()
	}
	for step, err := range steps {
		if step.UnendedLine != "" && step.Place == s.replay.cutOffPlace {
			break
		}
		if failure, spent = err, (allowance{}); err == nil {
			failure = s.interpreter.Walk(step, visit)
		}
		if failure != nil {
			break
		}
	}
	switch {
	case unmet == nil:
		return failure
	case failure == nil || errors.Is(failure, ErrQuit):
		return unmet
	}
	return errors.Join(append(unmet, failure)...)
}

// run runs one command.
func (s *Session) run(c lang.Call) error {
	return s.reportOnce(func() error { return s.interpreter.Run(c) })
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
