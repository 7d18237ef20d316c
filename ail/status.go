package ail

import (
	"time"

	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/mixer"
)

// Status is a snapshot of a System.
type Status struct {
	// Output is the device, with its delay and underruns. Its Driver is "offline"
	// for an offline System, and "" while no driver is open.
	Output backend.Status
	// Rendered is how much sound has been mixed. On a device it stands still while nothing plays.
	Rendered time.Duration
	Levels   mixer.Levels
	Samples  sample.Status
	Music    stream.Status
	Video    videoaudio.Status
	// SoundPacks names the packs that are in use. Where two have the same sound, the later one wins.
	SoundPacks []string
	// Recording is true if Config.Record is set.
	Recording bool
}

// Status returns a snapshot. Taking one changes nothing that is heard.
func (s *System) Status() Status {
	status := Status{
		Rendered:   mixer.Duration(s.mixer.Rendered(), SampleRate),
		Levels:     s.mixer.Levels(),
		Samples:    s.SampleStatus(),
		Music:      s.StreamStatus(),
		Video:      s.VideoStatus(),
		SoundPacks: s.packs.Load().Names(),
		Recording:  s.recorder.Load() != nil,
	}
	if output := s.output.Load(); output != nil {
		status.Output = output.Status()
	} else if s.feeder.Offline() && s.driverOpen.Load() {
		status.Output.Driver = s.backendName()
	}
	return status
}
