package sampleplayer

import (
	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/internal/feed"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/mixer"
)

// A Request holds the arguments of PlaySample.
type Request struct {
	// Files are whole sound files, which are played one after the other as one sample.
	Files                          [][]byte
	User                           uint32
	Pitchbend, Repeat, Volume, Pan int
	// Report is told of a decoding error that comes to light after the sample has started.
	Report func(error)
}

// A Playback is one sample, from PlaySample until it is stopped or its slot is used again.
// Once it has started, the Player's lock guards it.
type Playback struct {
	Started
	voice  *mixer.Voice
	feed   *feed.Feed
	rate   int
	frames int64 // The length of one repeat.

	user                           uint32
	pitchbend, repeat, volume, pan int
	priority                       sample.Priority
	order                          uint64 // It is higher for samples that started later.

	startTime    uint32 // The game clock when it started.
	replayLength int64  // How many milliseconds of the game clock it lasts in a replay.
	expired      bool   // A replay has passed its end. It is then gone for the API, but may still be heard.
}

// Load copies and parses the files, and builds the voice. It takes no lock. The result must be given to Start.
func (p *Player) Load(request Request) (*Playback, error) {
	if !p.core.DriverOpen.Load() {
		return nil, core.ErrNoDriver
	}
	source, err := openSequence(request.Files, p.files)
	if err != nil {
		return nil, err
	}
	s := &Playback{rate: source.rate, frames: source.frames, user: request.User, repeat: request.Repeat}
	if s.repeat < 0 {
		s.repeat = 1
	}
	sound := feed.Sound{
		Source: source, Rate: source.rate, MaxSpeed: sample.MaxPitchbend / sample.PitchbendNormal,
		Slow: source.slow, Release: source.release, Report: request.Report,
	}
	buffer, err := mixer.NewSampleBuffer(source.rate, source.channels, sound.Ahead(), s.frames, s.repeat)
	if err != nil {
		source.release()
		return nil, err
	}
	s.feed = p.core.Feeder.Start(sound, buffer)
	s.voice = p.bus.NewVoice(buffer)

	if request.Pitchbend <= 0 {
		request.Pitchbend = sample.PitchbendNormal
	}
	s.setPitchbend(request.Pitchbend)
	s.setVolumePan(request.Volume, request.Pan)
	s.replayLength = replayLength(source.storedFrames, s.repeat, s.rate, s.pitchbend)
	return s, nil
}

func (s *Playback) setPitchbend(pitchbend int) {
	s.pitchbend = min(pitchbend, sample.MaxPitchbend)
	s.voice.SetSpeed(float64(s.pitchbend) / sample.PitchbendNormal)
}

func (s *Playback) setVolumePan(volume, pan int) {
	s.volume, s.pan = core.ClampVolume(volume), core.ClampVolume(pan)
	left := min(1, float32(sample.MaxVolume-s.pan)/(sample.MaxVolume-sample.PanCentre))
	right := min(1, float32(s.pan)/sample.PanCentre)
	s.voice.SetGain(core.Gain(s.volume)*left, core.Gain(s.volume)*right)
}

// matches reports whether handle is the sample's handle or its user number. The engine passes a user
// number either whole, or cut to the 16 bits that it has taken out of a handle.
func (s *Playback) matches(handle sample.Handle) bool {
	if handle.Sequence() > 0 {
		return handle == s.Handle
	}
	return uint32(handle) == s.user || uint32(handle) == s.Handle.User()
}

// stop ends the sample, and does nothing if s is nil. It does not allocate, so the audio thread may call it.
func (s *Playback) stop() {
	if s != nil {
		s.voice.Pause()
		s.feed.Stop()
	}
}

func (s *Playback) status() sample.Playing {
	return sample.Playing{
		Handle: s.Handle, User: s.user, Priority: s.priority, Stole: s.Victim,
		Pitchbend: s.pitchbend, Repeat: s.repeat, Volume: s.volume, Pan: s.pan,
		Position: mixer.Duration(s.voice.Position()%s.frames, s.rate), Length: mixer.Duration(s.frames, s.rate),
	}
}
