package script

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// A row defines a command, which may have several spellings.
type row struct {
	names  string // the spellings, with ", " between them
	help   string
	run    func(*ail.System, lang.Args) error
	params []lang.Param
}

// An action is what a command does: a function of its arguments, or a method of the System.
// A method gets the command's only argument, if it has one.
type action interface {
	func(lang.Args) | func(lang.Args) error | func(*ail.System) | func(*ail.System) error | func(*ail.System, int) | func(*ail.System, bool)
}

func command[A action](names, help string, do A, params ...lang.Param) row {
	return row{names, help, func(sys *ail.System, a lang.Args) error {
		switch do := any(do).(type) {
		case func(lang.Args) error:
			return do(a)
		case func(*ail.System) error:
			return do(sys)
		case func(lang.Args):
			do(a)
		case func(*ail.System):
			do(sys)
		case func(*ail.System, int):
			do(sys, a.Int(params[0].Name))
		case func(*ail.System, bool):
			do(sys, a.On(params[0].Name))
		}
		return nil
	}, params}
}

// allCommands returns an entry for each spelling of each command, in the order of their names.
func (s *Session) allCommands() lang.Table {
	commands := lang.Table{lang.Repeat, lang.End}
	for _, r := range slices.Concat(s.calls(), s.sampleCommands(), s.musicCommands(), s.otherAudioCommands(), s.helpCommands(), s.controlCommands()) {
		for name := range strings.SplitSeq(r.names, ", ") {
			commands = append(commands, &lang.Entry{Name: name, Help: r.help, Params: r.params, Run: func(a lang.Args) error { return r.run(s.sys, a) }})
		}
	}
	slices.SortFunc(commands, func(a, b *lang.Entry) int { return strings.Compare(a.Name, b.Name) })
	return commands
}

// otherAudioCommands are the audio commands that are neither one plain call, nor about samples or music alone.
func (s *Session) otherAudioCommands() []row {
	return []row{
		command("audio global reset", "stops all samples and the music", func(lang.Args) {
			s.layer.StopMusic()
			s.layer.StopEffects()
		}),
		command("audio global log", "SfxLogEnable, for all the logs; with no value, shows whether they are on", s.switchLog, switchParam.Or(nil)),
		command("audio global status", "shows the driver, the voices, the music and the levels", s.status),
		command("audio video start", "StartVideoAudio, for a soundtrack that comes from SOUND", s.startVideo,
			s.soundParam(), param("bits", lang.OneOf("8", "16")).Or("16"), number("rate").Or(nil)),
		command("audio video push", "PushVideoAudio with the next TIME of that sound", s.pushVideo, timeParam),
		command("audio clock simulate", "SetGameClock as in a replay: it stands still, now or at N ms", s.simulateClock, count("at").Or(nil)),
		command("audio clock advance", "moves the simulated clock on", s.advanceClock, timeParam),
		command("audio clock real", "ends the simulation", func(lang.Args) { s.clock = gameClock{} }),
	}
}

func (s *Session) switchLog(a lang.Args) {
	if a.Has("switch") {
		s.sys.SfxLogEnable(a.On("switch"))
	} else {
		s.printf("the log is %s", either(s.sys.SfxLogIsEnabled(), "on", "off: switch it on with audio global log 1"))
	}
}

// The parameters that several groups of commands have.
var (
	timeParam   = param("time", lang.Time)
	switchParam = param("switch", lang.Switch)
	fadeParam   = param("fade", lang.Switch).Or(int64(0))
)

func param(name string, kind *lang.Kind) lang.Param { return lang.Param{Name: name, Kind: kind} }

// number is a parameter that takes any int. The contract's calls clamp their arguments themselves.
func number(name string) lang.Param { return param(name, lang.Numbers(math.MinInt, math.MaxInt)) }

func count(name string) lang.Param { return param(name, lang.Count) }

// parseName accepts the name of a file or a sound.
func parseName(word string) (any, error) {
	const maxName = 4096
	if word == "" {
		return nil, errors.New("an empty name")
	} else if len(word) > maxName {
		return nil, fmt.Errorf("a name of over %d bytes", maxName)
	}
	return word, nil
}

// checkOpens takes the results of opening a sound, closes the sound, and returns the error.
func checkOpens(sound *source.Sound, err error) error {
	if err != nil {
		return err
	}
	return sound.Close()
}

// either returns the word for a state that is true or false.
func either(state bool, ifTrue, ifFalse string) string {
	if state {
		return ifTrue
	}
	return ifFalse
}
