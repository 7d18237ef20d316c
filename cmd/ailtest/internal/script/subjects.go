package script

import (
	"cmp"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/stream"
)

var (
	playingOrNot = oneOf("playing", "stopped")
	pieceName    = &kind{label: "MUSIC|none", parse: parseMusic, choices: append([]string{"none"}, musicName.choices...)}
)

// subjects is what show, expect and wait until can ask about.
var subjects = table{
	subject("sample", "IsSamplePlaying", playingOrNot,
		func(s *Session, a args) string { return pick(s.sys.IsSamplePlaying(s.handle(a)), "playing", "stopped") }, which),
	subject("voice", "whether it has a voice, or is a loop that waits for one", oneOf("sounding", "waiting", "none"),
		func(s *Session, a args) string { _, place := s.find(s.handle(a)); return place }, which),
	subject("started", "the game clock at its start in ms, or 0", count,
		func(s *Session, a args) int64 { return int64(s.sys.SampleStartTime(s.handle(a))) }, which),
	ofSample("handle", "its handle, or 0", func(p sample.Playing) int64 { return int64(p.Handle) }),
	ofSample("pitch", "its pitchbend, or 0", func(p sample.Playing) int64 { return int64(p.Pitchbend) }),
	ofSample("volume", "its volume, or 0", func(p sample.Playing) int64 { return int64(p.Volume) }),
	ofSample("pan", "its pan, or 0", func(p sample.Playing) int64 { return int64(p.Pan) }),
	counter("voices", "the voices in use", func(s *Session) int { return busy(s.sys.SampleStatus()) }),
	counter("waiting", "the loops that wait for a voice", func(s *Session) int { return len(s.sys.SampleStatus().Waiting) }),
	counter("plays", "the samples started so far", func(s *Session) int { return s.plays }),
	counter("steals", "the voices taken from one sample for another so far", func(s *Session) int { return s.sys.SampleStatus().Steals }),
	counter("rejections", "the samples that got no voice so far", func(s *Session) int { return s.rejections }),
	counter("pauses", "GetSamplesPausedCount", func(s *Session) int { return s.sys.GetSamplesPausedCount() }),
	counter("fade", "the samples' fade, from 0 to 100 percent", func(s *Session) int { return percent(s.sys.SampleStatus().FadeLevel) }),

	subject("music", "IsStreamPlaying is true for the first two", oneOf("playing", "suspended", "paused", "stopped"),
		func(s *Session, _ args) string { return musicState(s.sys.IsStreamPlaying(), s.sys.StreamStatus()) }),
	subject("music name", "StreamName, as playmusic was given it", pieceName,
		func(s *Session, _ args) string { return cmp.Or(s.musicNames[s.sys.StreamName()], "none") }),
	subject("music position", "how far it has come", timeSpan,
		func(s *Session, _ args) time.Duration { return position(s.sys.StreamStatus().Current) }),
	counter("music volume", "GetVolumeStream", func(s *Session) int { return s.sys.GetVolumeStream() }),
	flag("music log", "MusicLogIsEnabled", (*ail.System).MusicLogIsEnabled),
	subject("parked", "the music that a resume would play; CD for a track", pieceName,
		func(s *Session, _ args) string { return s.pieceName(s.sys.StreamStatus().Parked) }),
	subject("parked position", "where it would go on", timeSpan,
		func(s *Session, _ args) time.Duration { return position(s.sys.StreamStatus().Parked) }),
	subject("cd", "IsCDPlaying", playingOrNot, func(s *Session, _ args) string { return pick(s.sys.IsCDPlaying(), "playing", "stopped") }),
	counter("cd volume", "GetVolumeCD", func(s *Session) int { return s.sys.GetVolumeCD() }),
	subject("video", "the soundtrack", oneOf("playing", "paused", "stopped"), func(s *Session, _ args) string { return s.videoState() }),
	subject("video queued", "how much of it waits to be played", timeSpan,
		func(s *Session, _ args) time.Duration { return s.sys.VideoStatus().Queued }),

	subject("level", "the output's peak over the last 100 ms", level, func(s *Session, _ args) decibels { return s.meter.level() }),
	subject("peak", "the output's peak over the whole of the last wait", level, func(s *Session, _ args) decibels { return s.meter.peak() }),
	counter("underruns", "how often the device ran dry", func(s *Session) int { return s.sys.Status().Output.Underruns }),
	flag("driver", "Sample_DriverPlaysSound", (*ail.System).DriverPlaysSound),
	flag("log", "SfxLogIsEnabled", (*ail.System).SfxLogIsEnabled),
	subject("clock", "the game clock in ms", count, func(s *Session, _ args) int64 { return int64(s.gameClock()) }),
}

func subject[T string | int64 | time.Duration | decibels](name, help string, answer *kind, get func(*Session, args) T, params ...param) *entry {
	return &entry{name: name, help: help, answer: answer, params: params, get: func(s *Session, a args) any { return get(s, a) }}
}

func counter(name, help string, get func(*Session) int) *entry {
	return subject(name, help, count, func(s *Session, _ args) int64 { return int64(get(s)) })
}

func flag(name, help string, get func(*ail.System) bool) *entry {
	return subject(name, help, onOff, func(s *Session, _ args) string { return pick(get(s.sys), "1", "0") })
}

func ofSample(name, help string, get func(sample.Playing) int64) *entry {
	return subject(name, help, count, func(s *Session, a args) int64 { p, _ := s.find(s.handle(a)); return get(p) }, which)
}

func pick[T any](yes bool, a, b T) T {
	if yes {
		return a
	}
	return b
}

func percent(gain float32) int { return int(gain*100 + 0.5) }

func busy(status sample.Status) (voices int) {
	for _, p := range status.Voices {
		voices += pick(p != nil, 1, 0)
	}
	return voices
}

func musicState(playing bool, status stream.Status) string {
	if playing {
		return pick(status.Suspended, "suspended", "playing")
	}
	return pick(status.Paused, "paused", "stopped")
}

func position(p *stream.Piece) time.Duration {
	if p == nil {
		return 0
	}
	return p.Position
}

func (s *Session) pieceName(p *stream.Piece) string {
	if p == nil {
		return "none"
	}
	return pick(p.CD, "CD", s.musicNames[p.Name])
}

func (s *Session) videoState() string {
	status := s.sys.VideoStatus()
	return pick(status.Started, pick(status.Playing, "playing", "paused"), "stopped")
}
