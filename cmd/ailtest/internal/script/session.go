// Package script has the audio commands of ailtest's scripts and console, and the [Session] that
// runs them. Package lang parses them. The commands that the engine's own console has go through
// ail/hq, as they do in the engine; the others make one call of the contract each.
package script

import (
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/chart"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/mixer"
)

// Options are the settings of a Session. Only Print is required.
type Options struct {
	Config ail.Config
	// Print takes the lines that commands print and the library logs. Any goroutine may call it.
	Print func(line string)
	// Interactive makes commands say what they did, which suits a prompt.
	Interactive bool
	// Recording confines the session as a recording's lines do, even if the script has none.
	Recording bool
	// NoPacks leaves the game's sound packs out. A recording never has them.
	NoPacks bool
	// Progress is called with the session's time while that passes.
	Progress func(now time.Duration)
	// Chart, if set, is given the mix of an offline session, and told what is playing.
	Chart *chart.Chart
	// From and To choose the part of the mix that goes to the output and the Chart, whose times then count from From.
	// The script ends at To, unless that is 0.
	From, To time.Duration
}

// A Session runs commands on one sound system. It is not safe for concurrent use.
type Session struct {
	// Passed counts the expectations that were true.
	Passed int

	options     Options
	library     *source.Library
	commands    lang.Table
	subjects    lang.Table
	interpreter lang.Interpreter
	ctx         context.Context // the context of the script that is running
	log         logGate

	sys   *ail.System
	layer *hq.Layer // runs the commands that the engine's console has
	// assets is where layer looks for sounds. A command puts its sound there before it calls layer.
	assets hq.Memory

	timeline
	clock      gameClock
	samples    samplesState
	music      musicState
	soundtrack soundtrack
	replay     replayState
}

// NewSession returns a session that can parse and check scripts. To run them it must be opened.
func NewSession(library *source.Library, options Options) *Session {
	s := &Session{
		options: options, library: library, timeline: timeline{delay: mixer.Delay},
		interpreter: lang.Interpreter{Random: rand.New(rand.NewPCG(1, 2))},
		log:         logGate{print: options.Print},
		assets:      hq.Memory{Effects: map[int][]byte{}, Music: map[int]string{}},
		samples: samplesState{
			handles: map[string]sample.Handle{"last": sample.NoHandle, "dialogue": sample.Dialogue},
			names:   map[uint32]string{}, givenUsers: map[string]int{}, sizes: map[sample.Handle]int64{},
		},
		music: musicState{names: map[string]string{}},
	}
	s.options.Config.Logger = ail.NewLineLogger(s.log.write)
	s.subjects = s.allSubjects()
	s.commands = s.allCommands()
	return s
}

// Commands returns the table by which the session's scripts are parsed.
func (s *Session) Commands() lang.Table { return s.commands }

// Complete extends the last word of a line, as [lang.Table.Complete] does.
func (s *Session) Complete(line string) (longer string, completions []string) {
	return s.commands.Complete(line, func(dir string) []fs.DirEntry {
		entries, _ := os.ReadDir(s.library.Path(dir))
		return entries
	})
}

// attach makes the session's system, and gives it a clock, a disc and sound packs as the engine would.
func (s *Session) attach(open func(ail.Config) *ail.System, config ail.Config) {
	sys := open(config)
	s.sys = sys
	s.layer = hq.New(sys, s.assets, hq.Config{
		Clock: s.readClock, Simulated: func() bool { return s.clock.simulated }, Random: s.interpreter.Random.IntN,
	})
	sys.SetDiscImageFunc(func() (string, bool) {
		if game, err := s.library.Game(); err == nil && game.Disc != nil {
			return game.Disc.String(), true
		}
		return "", false
	})
	if !s.options.NoPacks && !s.confined() {
		config.SoundPacks = s.library.PacksDir() // The packs need the disc, which may hold the game's archives.
		sys.Configure(config)
	}
}

// Close releases the device and the files.
func (s *Session) Close() {
	if s.sys != nil {
		s.sys.Close()
	}
	s.soundtrack.close()
}

// charting reports whether there is a chart, and its time has begun.
func (s *Session) charting() bool { return s.options.Chart != nil && s.now >= s.options.From }

func (s *Session) observe() {
	if s.charting() {
		status := s.sys.Status()
		s.options.Chart.Observe(status, s.samples.names, s.pieceName(status.Music.Current))
	}
}

func (s *Session) caption(text string) {
	if s.charting() {
		s.options.Chart.Caption(s.now-s.options.From, text)
	}
}

func (s *Session) printf(format string, values ...any) {
	s.options.Print(fmt.Sprintf(format, values...))
}

// answer prints what a command did, if the session is interactive.
func (s *Session) answer(line string) {
	if s.options.Interactive {
		s.options.Print(line)
	}
}
