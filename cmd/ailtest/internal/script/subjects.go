package script

import (
	"cmp"
	"time"

	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

// allSubjects returns what show, expect and wait until can ask about.
func (s *Session) allSubjects() lang.Table {
	which := s.sampleParam()
	playingOrNot := lang.OneOf("playing", "stopped")
	musicOrNone := &lang.Kind{Label: "MUSIC|none", Parse: parseMusic, Choices: append([]string{"none"}, musicChoices()...)}
	ofSample := func(name, help string, get func(sample.Playing) int64) *lang.Entry {
		return subject(name, help, lang.Count, func(a lang.Args) int64 {
			p, _ := s.find(a)
			return get(p)
		}, which)
	}
	return lang.Table{
		subject("sample", "IsSamplePlaying", playingOrNot,
			func(a lang.Args) string { return either(s.sys.IsSamplePlaying(s.handle(a)), "playing", "stopped") }, which),
		subject("voice", "whether it has a voice, or is a loop that waits for one", lang.OneOf("sounding", "waiting", "none"),
			func(a lang.Args) string {
				_, place := s.find(a)
				return place
			}, which),
		subject("started", "the game clock at its start in ms, or 0", lang.Count,
			func(a lang.Args) int64 { return int64(s.sys.SampleStartTime(s.handle(a))) }, which),
		ofSample("handle", "its handle, or 0", func(p sample.Playing) int64 { return int64(p.Handle) }),
		ofSample("pitch", "its pitchbend, or 0", func(p sample.Playing) int64 { return int64(p.Pitchbend) }),
		ofSample("volume", "its volume, or 0", func(p sample.Playing) int64 { return int64(p.Volume) }),
		ofSample("pan", "its pan, or 0", func(p sample.Playing) int64 { return int64(p.Pan) }),
		counter("voices", "the voices in use", func() int { return busyVoices(s.sys.SampleStatus()) }),
		counter("waiting", "the loops that wait for a voice", func() int { return len(s.sys.SampleStatus().Waiting) }),
		counter("plays", "the samples started so far", func() int { return s.samples.plays }),
		counter("steals", "the voices taken from one sample for another so far", func() int { return s.sys.SampleStatus().Steals }),
		counter("rejections", "the samples that got no voice so far", func() int { return s.samples.rejections }),
		counter("pauses", "GetSamplesPausedCount", func() int { return s.sys.GetSamplesPausedCount() }),
		counter("fade", "the samples' fade, from 0 to 100 percent", func() int { return percent(s.sys.SampleStatus().FadeLevel) }),

		subject("music", "the music's state; IsStreamPlaying is true if it is playing or suspended", lang.OneOf("playing", "suspended", "paused", "stopped"),
			func(lang.Args) string { return s.describeMusic() }),
		subject("music name", "StreamName, as playmusic was given it", musicOrNone,
			func(lang.Args) string { return cmp.Or(s.music.names[s.sys.StreamName()], "none") }),
		subject("music position", "how much of the music has played", lang.Time, func(lang.Args) time.Duration { return position(s.sys.StreamStatus().Current) }),
		counter("music volume", "GetVolumeStream", func() int { return s.sys.GetVolumeStream() }),
		flag("music log", "MusicLogIsEnabled", func() bool { return s.sys.MusicLogIsEnabled() }),
		subject("parked", "the music that a resume would play; CD for a track", musicOrNone,
			func(lang.Args) string { return s.pieceName(s.sys.StreamStatus().Parked) }),
		subject("parked position", "where the parked music would resume", lang.Time, func(lang.Args) time.Duration { return position(s.sys.StreamStatus().Parked) }),
		subject("cd", "IsCDPlaying", playingOrNot, func(lang.Args) string { return either(s.sys.IsCDPlaying(), "playing", "stopped") }),
		counter("cd volume", "GetVolumeCD", func() int { return s.sys.GetVolumeCD() }),
		subject("video", "the soundtrack", lang.OneOf("playing", "paused", "stopped"), func(lang.Args) string { return s.describeVideo() }),
		subject("video queued", "how much of it waits to be played", lang.Time, func(lang.Args) time.Duration { return s.sys.Status().Video.Queued }),

		subject("level", "the output's peak over the last 100 ms", lang.Level, func(lang.Args) lang.Decibels { return s.meter.level(false) }),
		subject("peak", "the output's peak over the whole of the last wait", lang.Level, func(lang.Args) lang.Decibels { return s.meter.level(true) }),
		counter("underruns", "how often the device ran dry", func() int { return s.sys.Status().Output.Underruns }),
		flag("driver", "Sample_DriverPlaysSound", func() bool { return s.sys.DriverPlaysSound() }),
		flag("log", "SfxLogIsEnabled", func() bool { return s.sys.SfxLogIsEnabled() }),
		subject("clock", "the game clock in ms", lang.Count, func(lang.Args) int64 { return int64(s.readClock()) }),
	}
}

// subject defines a subject, whose value has one of the types that a condition can compare.
func subject[T string | int64 | time.Duration | lang.Decibels](name, help string, answer *lang.Kind, get func(lang.Args) T, params ...lang.Param) *lang.Entry {
	return &lang.Entry{Name: name, Help: help, Answer: answer, Params: params, Get: func(a lang.Args) any { return get(a) }}
}

func counter(name, help string, get func() int) *lang.Entry {
	return subject(name, help, lang.Count, func(lang.Args) int64 { return int64(get()) })
}

func flag(name, help string, get func() bool) *lang.Entry {
	return subject(name, help, lang.Switch, func(lang.Args) int64 { return map[bool]int64{false: 0, true: 1}[get()] })
}

func percent(gain float32) int { return int(gain*100 + 0.5) }

func busyVoices(status sample.Status) (voices int) {
	for _, p := range status.Voices {
		if p != nil {
			voices++
		}
	}
	return voices
}

func (s *Session) describeMusic() string {
	if s.sys.IsStreamPlaying() {
		return either(s.sys.StreamStatus().Suspended, "suspended", "playing")
	}
	return either(s.sys.StreamStatus().Paused, "paused", "stopped")
}

func position(p *stream.Piece) time.Duration { return cmp.Or(p, &stream.Piece{}).Position }

func (s *Session) pieceName(p *stream.Piece) string {
	if p == nil {
		return "none"
	}
	return either(p.CD, "CD", s.music.names[p.Name])
}

func (s *Session) describeVideo() string {
	if status := s.sys.VideoStatus(); status.Started {
		return either(status.Playing, "playing", "paused")
	}
	return "stopped"
}
