package script

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/mixer"
)

// recordingVersion is the latest version of recordings that can be replayed. Every earlier one must stay playable.
const recordingVersion = 1

var errLaterVersion = errors.New("a later goail made this recording")

// recordingCommands are the lines that the library's recorder writes. Each "call" is exactly one call of the contract.
// Recordings are stored, so none of these may ever change its meaning.
func (s *Session) recordingCommands() lang.Table {
	// A Go host can pass any int, and the library clamps it.
	integer := &lang.Kind{Label: "N", Parse: func(word string) (any, error) { return lang.ParseInt(word, math.MinInt, math.MaxInt) }}
	number := func(name string) lang.Param { return param(name, integer) }
	count := func(name string) lang.Param { return param(name, lang.Count) }
	on := func(name string) lang.Param { return param(name, lang.Switch) }
	text := func(name string) lang.Param { return param(name, encodedText).Or("") }
	stored := param("sound", &lang.Kind{Label: "FILE", Parse: parseName, Files: true, Check: s.checkStored})
	which, volume, times := s.sampleParam(), number("volume"), count("times").Or(int64(1))

	commands := lang.Table{
		command("recording", "is the first line of a recording, with its version and settings", noError(func(lang.Args) {}),
			param("version", &lang.Kind{Label: "N", Parse: parseVersion, Check: s.noteRecording}), param("resampler", s.resamplerKind()).Or(nil)),
		command("call", "lists the calls that a recording is made of", noError(s.listCalls)),
	}
	add := func(name string, run action, params ...lang.Param) {
		commands = append(commands, command("call "+name, "", run, params...))
	}
	add("InitSampleDriver", func(lang.Args) error { return s.reportOnce(s.sys.InitSampleDriver) })
	add("Close", func(lang.Args) error { return s.sys.Close() })
	add("SetFocus", noError(func(a lang.Args) { s.sys.SetFocus(a.On("focused")) }), on("focused"))
	add("SetGameClock", noError(s.replayClock), count("clock"), on("simulated"))

	add("PlaySample", s.replaySample, stored, count("user"), number("pitchbend"), number("repeat"), volume, number("pan"),
		count("clock").Or(nil), count("handle").Or(nil))
	add("ChangePitchbendSample", noError(func(a lang.Args) { s.sys.ChangePitchbendSample(s.handle(a), a.Int("pitchbend")) }), which, number("pitchbend"))
	add("ChangeVolumePanSample", noError(func(a lang.Args) { s.sys.ChangeVolumePanSample(s.handle(a), a.Int("volume"), a.Int("pan")) }),
		which, volume, number("pan"))
	add("StopOneSample", noError(func(a lang.Args) { s.sys.StopOneSample(s.handle(a)) }), which)
	add("StopSamples", s.call((*ail.System).StopSamples))
	add("PauseSamples", s.call((*ail.System).PauseSamples))
	add("ResumeSamples", s.call((*ail.System).ResumeSamples))
	add("SetMasterVolumeSample", s.callWithVolume((*ail.System).SetMasterVolumeSample), volume)
	add("InverseStereoSample", noError(func(a lang.Args) { s.sys.InverseStereoSample(a.On("inverse")) }), on("inverse"))
	add("FadeOutSamples", s.replayPolls((*ail.System).FadeOutSamples), number("delay"), times)
	add("FadeInSamples", s.replayPolls((*ail.System).FadeInSamples), number("delay"), times)
	add("SetSamplePriority", noError(func(a lang.Args) { s.sys.SetSamplePriority(uint32(a.Int("user")), sample.Priority(a.Int("priority"))) }),
		count("user"), number("priority"))

	add("OpenStream", s.call((*ail.System).OpenStream))
	add("PlayStream", noError(s.replayStream), text("name"), stored.Or(nil))
	add("ChangeVolumeStream", s.callWithVolume((*ail.System).ChangeVolumeStream), volume)
	add("StopStream", s.call((*ail.System).StopStream))
	add("PauseStream", s.call((*ail.System).PauseStream))
	add("ResumeStream", s.call((*ail.System).ResumeStream))
	add("SuspendStreamOutput", s.call((*ail.System).SuspendStreamOutput))
	add("ResumeStreamOutput", s.call((*ail.System).ResumeStreamOutput))

	add("OpenCD", noError(func(a lang.Args) { s.sys.OpenCD(a.Text("name")) }), text("name"))
	add("PlayCD", noError(s.replayTrack), number("track"), stored.Or(nil))
	add("ChangeVolumeCD", s.callWithVolume((*ail.System).ChangeVolumeCD), volume)
	add("StopCD", s.call((*ail.System).StopCD))
	add("PauseCD", s.call((*ail.System).PauseCD))
	add("ResumeCD", s.call((*ail.System).ResumeCD))
	add("SetDiscImage", noError(func(lang.Args) {}), text("path")) // The music that came from the disc is stored.

	// The library logs the errors of these two, as it did for the game.
	add("StartVideoAudio", noError(func(a lang.Args) { _ = s.sys.StartVideoAudio(a.Int("rate"), a.Int("channels"), a.On("is16bit")) }),
		number("rate"), number("channels"), on("is16bit"))
	add("PushVideoAudio", s.replayPush, count("size"), stored.Or(nil), count("offset").Or(int64(0)))
	add("ResumeVideoAudio", s.call((*ail.System).ResumeVideoAudio))
	add("PauseVideoAudio", s.call((*ail.System).PauseVideoAudio))
	add("StopVideoAudio", s.call((*ail.System).StopVideoAudio))
	add("ChangeVolumeVideoAudio", s.callWithVolume((*ail.System).ChangeVolumeVideoAudio), volume)
	return commands
}

func (s *Session) listCalls(lang.Args) {
	for _, e := range s.commands {
		if strings.HasPrefix(e.Name, "call ") {
			s.options.Print(e.Usage())
		}
	}
}

// encodedText is the kind of a name that the recorder has percent-encoded.
var encodedText = &lang.Kind{Label: "TEXT", Parse: func(word string) (any, error) { return url.PathUnescape(word) }}

func parseVersion(word string) (any, error) {
	version, err := lang.ParseInt(word, 1, math.MaxInt64)
	if version > recordingVersion {
		err = fmt.Errorf("%w, in version %d of the format. This ailtest reads up to version %d", errLaterVersion, version, recordingVersion)
	}
	return version, err
}

// noteRecording is called when the first line is checked, because checking the other lines depends on it.
func (s *Session) noteRecording(any) error {
	s.replay.isRecording = true
	return nil
}

// resamplerKind sets the resampler when the script is checked, because that is before the library is opened.
func (s *Session) resamplerKind() *lang.Kind {
	kind := lang.OneOf("band-limited", "linear")
	kind.Check = func(name any) error {
		if name == "linear" {
			s.options.Config.Resampler = mixer.Linear
		}
		return nil
	}
	return kind
}
