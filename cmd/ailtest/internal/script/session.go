package script

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// ErrQuit is the result of the command quit.
var ErrQuit = errors.New("quit")

// Options are the settings of a Session. Only Print is required.
type Options struct {
	Config ail.Config
	// Print takes the lines that commands print and the library logs, from any goroutine.
	Print func(line string)
	// Chatty makes commands answer, as at a prompt.
	Chatty bool
	// Progress is told the time now and then.
	Progress func(now time.Duration)
	// Observer follows the mix.
	Observer Observer
}

// An Observer is told what a session does, and when.
type Observer interface {
	// Observe is called after each command, and every 10 ms. Name gives the name of a user number.
	Observe(now time.Duration, status ail.Status, name func(user uint32) string, music string)
	// Caption is called by echo, and where an expectation does not hold.
	Caption(now time.Duration, text string)
}

// A Session runs commands on one sound system.
type Session struct {
	// Held counts the expectations that held.
	Held  int
	unmet Unmet

	options Options
	library *source.Library
	sys     *ail.System
	ctx     context.Context // of the script that runs
	timeline

	random *rand.Rand
	round  float64 // how far the innermost repeat has come, from 0 to 1

	samples           map[string]loaded // by name, for one Run, so that a changed file is read again
	users             map[string]uint32 // by key: the user number of a sound's latest play
	sampleNames       map[uint32]string // and the other way
	ownUsers          map[string]int    // by key: the numbers given to sounds that have none
	last              sample.Handle
	plays, rejections int
	musicNames        map[string]string // by the path that PlayStream was given
	disc              string            // that audio cd image named
	spool             string            // a temporary folder, for music that is no file of its own
	spooled           map[string]string // by name, for one Run: its files
	soundtrack        *soundtrack

	simulated bool
	clock     uint32 // while simulated

	logMu   sync.Mutex
	holding bool
	heldLog []string
}

// NewSession returns a session that can check scripts. To run them it must be opened.
func NewSession(library *source.Library, options Options) *Session {
	s := &Session{
		options: options, library: library, random: rand.New(rand.NewPCG(1, 2)), last: sample.NoHandle,
		users: map[string]uint32{}, ownUsers: map[string]int{}, sampleNames: map[uint32]string{}, musicNames: map[string]string{},
	}
	s.options.Config.Logger = ail.NewLineLogger(s.log)
	return s
}

// attach makes sys the session's, as the engine's glue does.
func (s *Session) attach(sys *ail.System) {
	s.sys = sys
	sys.SetGameClock(s.gameClock, func() bool { return s.simulated })
	sys.SetDiscImageFunc(func() (string, bool) {
		if game, err := s.library.Game(); err == nil && game.Disc != nil {
			return game.Disc.String(), true
		}
		return "", false
	})
}

// Close releases the device and the files.
func (s *Session) Close() {
	if s.sys != nil {
		s.sys.Close()
	}
	s.dropSoundtrack()
	os.RemoveAll(s.spool)
}

// Check looks for every sound that a script names, and plays nothing.
func (s *Session) Check(script Script) error {
	// Checking follows the script's changes of disc and its new names, and must leave neither behind.
	users := maps.Clone(s.users)
	defer func() {
		s.users = users
		s.library.UseDisc(s.disc)
	}()
	return errors.Join(s.check(script, nil)...)
}

func (s *Session) check(script Script, errs []error) []error {
	for _, step := range script {
		if len(errs) == maxErrors {
			break
		}
		if err := s.checkCall(step.call); err != nil {
			errs = append(errs, step.fail(err))
		}
		errs = s.check(step.body, errs)
	}
	return errs
}

func (s *Session) checkCall(c call) error {
	for _, p := range c.params {
		if p.kind.check != nil && c.args.has(p.name) {
			if err := p.kind.check(s, c.args[p.name]); err != nil {
				return err
			}
		}
	}
	return nil
}

// Run runs a script. It goes on past expectations that do not hold, and then returns [Unmet].
// Any other failure ends it, as does the context's end.
func (s *Session) Run(ctx context.Context, script Script) error {
	s.begin(ctx)
	s.unmet = nil
	err := s.run(script)
	if s.unmet == nil {
		return err
	} else if err == nil || errors.Is(err, ErrQuit) {
		return s.unmet
	}
	return errors.Join(append(s.unmet, err)...)
}

func (s *Session) begin(ctx context.Context) {
	s.ctx, s.samples, s.spooled = ctx, map[string]loaded{}, map[string]string{}
	s.catchUp()
}

func (s *Session) run(script Script) error {
	for _, step := range script {
		if step.name == "repeat" {
			if err := s.repeat(step); err != nil {
				return err
			}
		} else if err := s.call(step.call); errors.Is(err, errExpected) {
			s.miss(step, err)
		} else if err != nil {
			return step.fail(err)
		}
		s.observe()
	}
	return s.ctx.Err()
}

func (s *Session) miss(step *step, err error) {
	if len(s.unmet) < maxErrors {
		s.unmet = append(s.unmet, step.fail(err))
		s.caption("FAILED " + filepath.Base(step.place))
	}
}

func (s *Session) repeat(step *step) error {
	defer func(outer float64) { s.round = outer }(s.round)
	rounds := s.evaluate(step.call).int("count")
	for i := range rounds {
		s.round = float64(i) / float64(max(rounds-1, 1))
		if err := s.run(step.body); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) call(c call) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	return c.run(s, s.evaluate(c))
}

// evaluate gives each number its value for this round. It goes in the order of the parameters, so that random draws repeat.
func (s *Session) evaluate(c call) args {
	values := maps.Clone(c.args)
	for _, p := range c.params {
		if n, ok := values[p.name].(number); ok && n.random {
			values[p.name] = min(n.from, n.to) + s.random.Int64N(max(n.to-n.from, n.from-n.to)+1)
		} else if ok {
			values[p.name] = n.from + int64(math.Round(float64(n.to-n.from)*s.round))
		}
	}
	return values
}

func (s *Session) observe() {
	if s.options.Observer != nil {
		status := s.sys.Status()
		s.options.Observer.Observe(s.now, status, s.sampleName, s.pieceName(status.Music.Current))
	}
}

func (s *Session) echo(a args) {
	s.options.Print(a.text("text"))
	s.caption(a.text("text"))
}

func (s *Session) caption(text string) {
	if s.options.Observer != nil {
		s.options.Observer.Caption(s.now, text)
	}
}

func (s *Session) printf(format string, values ...any) {
	s.options.Print(fmt.Sprintf(format, values...))
}

func (s *Session) answer(line string) {
	if s.options.Chatty {
		s.options.Print(line)
	}
}

func (s *Session) log(line string) {
	s.logMu.Lock()
	defer s.logMu.Unlock()
	if s.holding {
		s.heldLog = append(s.heldLog, line)
	} else {
		s.options.Print(line)
	}
}

// once makes a call that logs the error it returns. Unless the logs are on, the user then hears of it only once.
func (s *Session) once(call func() error) error {
	s.logMu.Lock()
	s.holding = true
	s.logMu.Unlock()

	err := call()

	s.logMu.Lock()
	defer s.logMu.Unlock()
	if err == nil || s.sys.SfxLogIsEnabled() || s.sys.MusicLogIsEnabled() {
		for _, line := range s.heldLog {
			s.options.Print(line)
		}
	}
	s.holding, s.heldLog = false, nil
	return err
}
