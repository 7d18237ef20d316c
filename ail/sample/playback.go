package sample

import (
	"cmp"
	"errors"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/volume"
	"github.com/goail/goail/mixer"
	"github.com/goail/goail/mixer/feed"
)

// A Request holds the arguments of PlaySample, and what goail adds to them.
type Request struct {
	// Parts are whole sound files of one rate and number of channels, which play in turn with no hole between them.
	Parts                          [][]byte
	User                           uint32
	Pitchbend, Repeat, Volume, Pan int
	// Replacement, if not empty, is streamed in place of Parts, which then only set how long the sample lasts
	// in a replay. Its files play in turn. They are closed when they are no longer needed, also after an error.
	Replacement []*install.Music
	// Report, if not nil, is told of a decoding error that comes to light after the sample has started.
	Report func(error)
}

// A playback is one sample, from PlaySample until it is stopped or its slot is used again.
// Once it has started, the Player's lock guards it.
type playback struct {
	Playing
	audio
	order    uint64 // It is higher for samples that started later.
	isFiller bool   // Its replacement is a single frame, as that of a dubbed line's later part is.

	replayLength int64 // How many milliseconds of the game clock it lasts in a replay.
	expired      bool  // A replay has passed its end. It is then gone for the API, but may still be heard.
}

// audio is what a sample plays.
type audio struct {
	voice  *mixer.Voice
	feed   *feed.Feed
	rate   int
	frames int64 // The length of one repeat, or unknownLength.
}

// Load is the slow half of PlaySample: it copies the sound, and reads its headers. The quick half is start, which gives
// the sample a voice or fails with [ErrNoVoice]. Unless Load fails, start must be called, once.
func (p *Player) Load(request Request) (start func() (Playing, error), err error) {
	s := &playback{Playing: Playing{Handle: NoHandle, User: request.User, Repeat: request.Repeat, Pitchbend: min(request.Pitchbend, MaxPitchbend)}}
	if s.Repeat < 0 {
		s.Repeat = 1
	}
	if s.Pitchbend <= 0 {
		s.Pitchbend = PitchbendNormal
	}
	source := &sequence{cache: &p.files, repeat: s.Repeat}
	if err = source.open(request.Parts); err == nil {
		s.replayLength = replayLength(source.storedFrames, s.Repeat, source.rate, s.Pitchbend)
	}
	if len(request.Replacement) > 0 {
		err = cmp.Or(err, source.replace(request.Replacement))
	}
	if err != nil {
		source.release()
		return nil, err
	}
	s.rate, s.frames, s.isFiller = source.rate, source.frames, len(request.Replacement) > 0 && source.frames == 1

	decoded := feed.Sound{
		Source: source, Rate: source.rate, Speed: speedOf(s.Pitchbend), MaxSpeed: speedOf(MaxPitchbend),
		Slow: source.slow, Release: source.release, Report: request.Report,
	}
	buffer, err := mixer.NewSampleBuffer(source.rate, source.channels, decoded.Ahead(), s.frames, s.Repeat)
	if err != nil {
		source.release()
		return nil, err
	}
	s.feed, s.voice = p.feeder.Start(decoded, buffer), p.bus.NewVoice(buffer)
	if len(request.Replacement) > 0 && buffer.Len() == 0 {
		return nil, errors.New("no frame of it can be decoded") // The feed has ended, and has closed the files.
	}
	s.setPitchbend(s.Pitchbend)
	s.setVolumePan(request.Volume, request.Pan)
	return func() (Playing, error) { return p.start(s) }, nil
}

func speedOf(pitchbend int) float64 { return float64(pitchbend) / PitchbendNormal }

func (s *playback) setPitchbend(pitchbend int) {
	s.Pitchbend = min(pitchbend, MaxPitchbend)
	s.feed.SetSpeed(speedOf(s.Pitchbend))
	s.voice.SetSpeed(speedOf(s.Pitchbend))
}

func (s *playback) setVolumePan(level, pan int) {
	s.Volume, s.Pan = volume.Clamp(level), volume.Clamp(pan)
	left := min(1, float32(MaxVolume-s.Pan)/(MaxVolume-PanCentre))
	right := min(1, float32(s.Pan)/PanCentre)
	s.voice.SetGain(volume.Gain(s.Volume)*left, volume.Gain(s.Volume)*right)
}

// isPlaying reports whether the sample counts as playing. It is false if s is nil.
func (s *playback) isPlaying(replaying bool) bool {
	return s != nil && !s.expired && (replaying || !s.voice.Ended())
}

// overdue returns how many milliseconds ago the sample's time in a replay ran out. It is negative until then.
func (s *playback) overdue(now gameTime) int64 { return int64(now.millis-s.Started) - s.replayLength }

// isOverdue reports whether the sample is playing in a replay, although its time has run out.
func (s *playback) isOverdue(now gameTime) bool {
	return now.replaying && s.isPlaying(true) && s.overdue(now) >= 0
}

// stop ends the sample, and does nothing if s is nil. It does not allocate, so the audio thread may call it.
func (s *playback) stop() {
	if s != nil {
		s.voice.Pause()
		s.feed.Stop()
	}
}

func (s *playback) status() Playing {
	playing := s.Playing
	playing.Position = mixer.Duration(s.voice.Position()%s.frames, s.rate)
	if s.frames != unknownLength {
		playing.Length = mixer.Duration(s.frames, s.rate)
	}
	return playing
}
