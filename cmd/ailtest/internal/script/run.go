package script

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/goail/goail/ail/sample"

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
func (s *Session) Check(ctx context.Context, steps lang.Steps) error {
	if err := s.confineIfRecording(steps); err != nil {
		return err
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
			return ctx.Err()
		case errors.Is(err, errLaterVersion):
			return err // The other lines may be in a form that this version does not know.
		case (err != nil || stepErrs != nil) && s.replay.isCutOff(step):
			s.printf("%s: the last line is cut off, and is left out", step.Place)
			s.replay.cutOffPlace = step.Place
		case err != nil:
			mistakes = append(mistakes, err)
		case step.Name == "recording":
			s.applyHeader(step.Args)
		default:
			missing = append(missing, stepErrs...)
		}
		if len(mistakes) == lang.MaxErrors {
			break
		}
	}
	if mistakes != nil {
		return errors.Join(mistakes...) // A line that did not parse can make the lines after it fail their checks.
	}
	if missing != nil && s.confined() {
		missing = append(missing, errors.New("a recording reads only the files inside its own folder"))
	}
	return errors.Join(missing...)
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
		if failure, spent.commands = err, 0; err == nil {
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

// Play plays one sound of a known length to its end, as music.
func (s *Session) Play(ctx context.Context, name string, length time.Duration) error {
	s.ctx = ctx
	s.catchUp()
	if err := s.reportOnce(func() error { return s.playMusic(name, true) }); err != nil {
		return err
	}
	if err := s.pass(length); err != nil {
		return err
	}
	return s.passWhile(time.Millisecond, s.sys.IsStreamPlaying)
}

// Loop plays one sound without a seam, as the game plays an endless effect, and lets the time d pass.
func (s *Session) Loop(ctx context.Context, name string, d time.Duration) error {
	s.ctx = ctx
	parts, _, err := s.library.ReadSample(ctx, name)
	if err == nil {
		_, err = s.sys.PlaySampleParts(parts, firstGivenUser, sample.PitchbendNormal, sample.Forever, sample.MaxVolume, sample.PanCentre)
	}
	if err != nil {
		return err
	}
	return s.pass(d)
}
