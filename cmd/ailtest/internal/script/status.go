package script

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

// DescribeOutput describes a device's state in one line.
func DescribeOutput(o backend.Status) string {
	if o.Driver == "" || o.Driver == "offline" {
		return cmp.Or(o.Driver, "closed")
	}
	return fmt.Sprintf("%s, device %s%s, delay %v, %s", o.Driver, o.Device, either(o.Lost, " (lost)", ""),
		o.Latency.Round(time.Millisecond), text.Count(o.Underruns, "underrun"))
}

func (s *Session) status(lang.Args) {
	status := s.sys.Status()
	samples, levels := status.Samples, status.Levels
	var t text.Table
	t.Add("driver", DescribeOutput(status.Output))
	t.Add("clock", fmt.Sprint(s.readClock(), " ms", either(s.clock.simulated, ", simulated", "")))
	t.Add("peaks", fmt.Sprintf("left %v, right %v, highest %v; the limiter passes %d%%",
		toDecibels(levels.Peak[0]), toDecibels(levels.Peak[1]), toDecibels(levels.Highest), percent(levels.LimiterGain)))
	music := s.describeMusic()
	if status.Music.Current != nil {
		music += " " + s.describePiece(status.Music.Current)
	}
	t.Add("music", fmt.Sprintf("%s; volume %d, CD volume %d", music, s.sys.GetVolumeStream(), s.sys.GetVolumeCD()))
	t.Add("parked", s.describePiece(status.Music.Parked))
	t.Add("video", s.describeVideo()+either(status.Video.Started, ", "+text.Clock(status.Video.Queued)+" queued", ""))
	t.Add("samples", fmt.Sprintf("pause count %d, master volume %d, fade %d%%%s; %d of %d voices, %d waiting, %s",
		samples.PausedCount, samples.MasterVolume, percent(samples.FadeLevel), either(samples.InverseStereo, ", inverse stereo", ""),
		busyVoices(samples), sample.MaxVoices, len(samples.Waiting), text.Count(samples.Steals, "steal")))
	s.printTable(t)
	s.printVoices(samples)
}

func (s *Session) printVoices(samples sample.Status) {
	var t text.Table
	add := func(voice any, p sample.Playing) {
		t.Add(voice, p.Handle, p.User, p.Priority, p.Pitchbend, p.Repeat, p.Volume, p.Pan,
			text.Clock(p.Position)+"/"+text.Clock(p.Length), s.samples.names[p.User])
	}
	t.Add("voice", "handle", "user", "class", "pitch", "repeat", "volume", "pan", "position", "sound")
	for slot, p := range samples.Voices {
		if p != nil {
			add(slot, *p)
		} else {
			t.Add(slot, "free")
		}
	}
	for _, p := range samples.Waiting {
		add("waiting", p)
	}
	s.printTable(t)
}

func (s *Session) describePiece(p *stream.Piece) string {
	if p == nil {
		return "none"
	}
	return fmt.Sprintf("%s at %s%s", s.origin(p), text.Clock(p.Position), either(p.Length > 0, " of "+text.Clock(p.Length), ""))
}

// origin gives a piece's name and its source. It leaves out a source that is only a temporary copy.
func (s *Session) origin(p *stream.Piece) string {
	if filepath.Dir(p.Name) == s.music.tempDir {
		return s.pieceName(p)
	}
	return fmt.Sprintf("%s (%s)", s.pieceName(p), p.Source)
}
