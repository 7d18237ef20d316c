package script

import (
	"cmp"
	"fmt"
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
	music := s.describeMusic()
	if status.Music.Current != nil {
		music += " " + s.describePiece(status.Music.Current)
	}
	s.printf("driver   %s", DescribeOutput(status.Output))
	s.printf("clock    %d ms%s", s.readClock(), either(s.clock.simulated, ", simulated", ""))
	s.printf("peaks    left %v, right %v, highest %v; the limiter passes %d%%",
		toDecibels(levels.Peak[0]), toDecibels(levels.Peak[1]), toDecibels(levels.Highest), percent(levels.LimiterGain))
	s.printf("music    %s; volume %d, CD volume %d", music, s.sys.GetVolumeStream(), s.sys.GetVolumeCD())
	s.printf("parked   %s", s.describePiece(status.Music.Parked))
	s.printf("video    %s%s", s.describeVideo(), either(status.Video.Started, ", "+text.Clock(status.Video.Queued)+" queued", ""))
	s.printf("samples  pause count %d, master volume %d, fade %d%%%s; %d of %d voices, %d waiting, %s",
		samples.PausedCount, samples.MasterVolume, percent(samples.FadeLevel), either(samples.InverseStereo, ", inverse stereo", ""),
		busyVoices(samples), sample.MaxVoices, len(samples.Waiting), text.Count(samples.Steals, "steal"))

	const columns = "%-7v  %-10v  %-5v  %-8v  %-5v  %-6v  %-6v  %-3v  %-15v  %v"
	s.printf(columns, "voice", "handle", "user", "class", "pitch", "repeat", "volume", "pan", "position", "sound")
	printSample := func(voice any, p sample.Playing) {
		s.printf(columns, voice, p.Handle, p.User, p.Priority, p.Pitchbend, p.Repeat, p.Volume, p.Pan,
			text.Clock(p.Position)+"/"+text.Clock(p.Length), s.samples.names[p.User])
	}
	for slot, p := range samples.Voices {
		if p != nil {
			printSample(slot, *p)
		} else {
			s.printf("%-7d  free", slot)
		}
	}
	for _, p := range samples.Waiting {
		printSample("waiting", p)
	}
}

func (s *Session) describePiece(p *stream.Piece) string {
	if p == nil {
		return "none"
	}
	return fmt.Sprintf("%s at %s%s", s.origin(p), text.Clock(p.Position), either(p.Length > 0, " of "+text.Clock(p.Length), ""))
}

// origin gives a piece's name and its source. It leaves out a source that is only a temporary copy.
func (s *Session) origin(p *stream.Piece) string {
	if s.library.IsCopy(p.Name) {
		return s.pieceName(p)
	}
	return fmt.Sprintf("%s (%s)", s.pieceName(p), p.Source)
}
