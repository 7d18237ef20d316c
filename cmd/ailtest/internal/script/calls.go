package script

import (
	"math"
	"net/url"
	"strings"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

// call defines a command that makes one call of the contract. A recording spells it "call NAME", and the console
// as in spellings, which may be empty. An explanation may follow the name, after a colon.
func call[A action](help, spellings string, do A, params ...lang.Param) row {
	name, _, _ := strings.Cut(help, ":")
	return command(strings.TrimSuffix("call "+name+", "+spellings, ", "), help, do, params...)
}

// calls has every line that the library's recorder writes. Recordings are stored, so none may ever change its meaning.
func (s *Session) calls() []row {
	// The names of these parameters are those of a recording, and their aliases those of the console.
	aliased := func(p lang.Param, alias string) lang.Param {
		p.Alias = alias
		return p
	}
	on := func(name string) lang.Param { return aliased(param(name, lang.Switch), "switch") }
	pitchbend, priority := aliased(number("pitchbend"), "pitch"), aliased(number("priority"), "class")

	encoded := &lang.Kind{Label: "TEXT", Parse: func(word string) (any, error) { return url.PathUnescape(word) }}
	name, stored := param("name", encoded).Or(""), param("sound", s.storedKind())
	which, user, volume := s.sampleParam(), param("user", lang.Numbers(0, math.MaxUint32)), number("volume")
	delay, times := number("delay"), param("times", lang.Numbers(0, maxPolls)).Or(int64(1))
	return []row{
		command("recording", "is the first line of a recording, with its version and settings", func(lang.Args) {},
			param("version", &lang.Kind{Label: "N", Parse: parseVersion}),
			param("resampler", lang.OneOf("band-limited", "linear")).Or(nil), param("mono", lang.Switch).Or(int64(0))),

		call("InitSampleDriver", "audio global open", (*ail.System).InitSampleDriver),
		call("Close: stops everything and releases the device", "audio global close", (*ail.System).Close),
		call("SetFocus: the window loses it with 0, and regains it with 1", "audio global focus", (*ail.System).SetFocus, on("focused")),
		call("SetGameClock", "", s.replayClock, count("clock"), on("simulated")),

		call("PlaySample", "", s.replaySample, stored, user, pitchbend, number("repeat"), volume, number("pan"),
			count("clock").Or(nil), count("handle").Or(nil), param("replacement", stored.Kind).Or(nil)),
		call("ChangePitchbendSample", "audio sample pitch",
			func(a lang.Args) { s.sys.ChangePitchbendSample(s.handle(a), a.Int("pitchbend")) }, which, pitchbend),
		call("ChangeVolumePanSample", "audio sample volume", s.changeVolumePan, which, volume, number("pan").Or(nil)),
		call("StopOneSample", "audio sample stop", func(a lang.Args) { s.sys.StopOneSample(s.handle(a)) }, which),
		call("StopSamples", "", (*ail.System).StopSamples),
		call("PauseSamples", "", (*ail.System).PauseSamples),
		call("PauseSamplesAfter", "", (*ail.System).PauseSamplesAfter, delay),
		call("ResumeSamples", "", (*ail.System).ResumeSamples),
		call("SetMasterVolumeSample", "audio sample master", (*ail.System).SetMasterVolumeSample, volume),
		call("InverseStereoSample", "audio sample inverse, audio global reverse_stereo", (*ail.System).InverseStereoSample, on("inverse")),
		call("FadeOutSamples", "", s.replayPolls((*ail.System).FadeOutSamples), delay, times),
		call("FadeInSamples", "", s.replayPolls((*ail.System).FadeInSamples), delay, times),
		call("SetSamplePriority: 0 is flavour, 1 ambience, 2 effect, 3 critical", "audio sample priority",
			func(a lang.Args) { s.sys.SetSamplePriority(uint32(a.Int("user")), sample.Priority(a.Int("priority"))) }, user, priority),

		call("OpenStream: stops the music, and forgets the parked piece and the install", "audio music open", (*ail.System).OpenStream),
		call("PlayStream", "", s.replayStream, name, stored.Or(nil)),
		call("ChangeVolumeStream", "audio music volume", (*ail.System).ChangeVolumeStream, volume),
		call("StopStream", "", (*ail.System).StopStream),
		call("PauseStream", "", (*ail.System).PauseStream),
		call("ResumeStream", "", (*ail.System).ResumeStream),
		call("SuspendStreamOutput", "", (*ail.System).SuspendStreamOutput),
		call("ResumeStreamOutput", "", (*ail.System).ResumeStreamOutput),

		call("OpenCD", "audio cd open", func(a lang.Args) { s.answer("drive " + s.sys.OpenCD(a.Text("name"))) }, name),
		call("PlayCD", "", s.replayTrack, number("track"), stored.Or(nil)),
		call("ChangeVolumeCD", "audio cd volume", (*ail.System).ChangeVolumeCD, volume),
		call("StopCD", "audio cd stop", (*ail.System).StopCD),
		call("PauseCD", "audio cd pause", (*ail.System).PauseCD),
		call("ResumeCD", "audio cd resume", (*ail.System).ResumeCD),
		call("SetDiscImage: does nothing, since the disc's music is stored", "", func(lang.Args) {}, param("path", encoded).Or("")),

		call("StartVideoAudio", "", func(a lang.Args) { _ = s.sys.StartVideoAudio(a.Int("rate"), a.Int("channels"), a.On("is16bit")) },
			number("rate"), number("channels"), on("is16bit")),
		call("PushVideoAudio", "", s.replayPush, count("size"), stored.Or(nil), count("offset").Or(int64(0))),
		call("ResumeVideoAudio", "audio video resume", (*ail.System).ResumeVideoAudio),
		call("PauseVideoAudio", "audio video pause", (*ail.System).PauseVideoAudio),
		call("StopVideoAudio", "audio video stop", (*ail.System).StopVideoAudio),
		call("ChangeVolumeVideoAudio", "audio video volume", (*ail.System).ChangeVolumeVideoAudio, volume),
	}
}
