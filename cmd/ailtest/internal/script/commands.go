package script

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// allCommands returns every command, in the order in which help lists them. Each group is defined beside its code.
func (s *Session) allCommands() lang.Table {
	audio := slices.Concat(s.sampleCommands(), s.musicCommands(), s.cdCommands(), s.videoCommands(), s.clockCommands(), s.globalCommands())
	return slices.Concat(audio, s.groupHelpCommands(audio), s.controlCommands(), s.recordingCommands())
}

func (s *Session) globalCommands() lang.Table {
	return lang.Table{
		command("audio global stop_all", "stops all samples, and ends their pause and their fade", s.stopEffects),
		command("audio global pause", "fades the samples out over 200 ms, and pauses them",
			func(lang.Args) error { return s.waitForFade(s.layer.PauseEffects) }),
		command("audio global resume", "resumes the samples, and fades them in over 200 ms", s.resumeEffects),
		command("audio global reset", "stops all samples and the music", func(a lang.Args) error {
			s.layer.StopMusic()
			return s.stopEffects(a)
		}),
		command("audio global reverse_stereo", "InverseStereoSample", s.callWithSwitch((*ail.System).InverseStereoSample), switchParam),
		command("audio global log", "SfxLogEnable, for all the logs; with no value, shows whether they are on", noError(s.switchLog), switchParam.Or(nil)),
		command("audio global status", "shows the driver, the voices, the music and the levels", noError(s.status)),
		command("audio global focus", "SetFocus: the window loses it with 0, and regains it with 1", s.callWithSwitch((*ail.System).SetFocus), switchParam),
		command("audio global close", "Close: stops everything and releases the device", func(lang.Args) error { return s.sys.Close() }),
		command("audio global open", "InitSampleDriver", func(lang.Args) error { return s.reportOnce(s.sys.InitSampleDriver) }),
	}
}

func (s *Session) switchLog(a lang.Args) {
	if a.Has("switch") {
		s.sys.SfxLogEnable(a.On("switch"))
	} else {
		s.printf("the log is %s", choose(s.sys.SfxLogIsEnabled(), "on", "off: switch it on with audio global log 1"))
	}
}

// anyNumber is the kind of most arguments. The contract's calls take any 32-bit number, and clamp it themselves.
var anyNumber = lang.Numbers(math.MinInt32, math.MaxInt32)

// The parameters that several groups of commands have.
var (
	volumeParam = param("volume", anyNumber)
	timeParam   = param("time", lang.Time)
	switchParam = param("switch", lang.Switch)
	fadeParam   = param("fade", lang.Switch).Or("0")
)

type action = func(lang.Args) error

func command(name, help string, run action, params ...lang.Param) *lang.Entry {
	return &lang.Entry{Name: name, Help: help, Run: run, Params: params}
}

func param(name string, kind *lang.Kind) lang.Param { return lang.Param{Name: name, Kind: kind} }

// noError makes an action of a function that cannot fail.
func noError(do func(lang.Args)) action {
	return func(a lang.Args) error {
		do(a)
		return nil
	}
}

// call and its two variants make an action of one method of the System.
func (s *Session) call(method func(*ail.System)) action {
	return noError(func(lang.Args) { method(s.sys) })
}

func (s *Session) callWithVolume(method func(*ail.System, int)) action {
	return noError(func(a lang.Args) { method(s.sys, a.Int("volume")) })
}

func (s *Session) callWithSwitch(method func(*ail.System, bool)) action {
	return noError(func(a lang.Args) { method(s.sys, a.On("switch")) })
}

// parseName accepts the name of a file or a sound.
func parseName(word string) (any, error) {
	const maxName = 4096
	switch {
	case word == "":
		return nil, errors.New("an empty name")
	case len(word) > maxName:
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

// choose returns a if the condition is true, and otherwise b.
func choose[T any](condition bool, a, b T) T {
	if condition {
		return a
	}
	return b
}
