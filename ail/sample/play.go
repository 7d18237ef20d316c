package sample

import (
	"errors"
	"log/slog"
	"sync/atomic"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/mixer"
)

// ErrNoVoice means that every voice is taken by a sample of a higher class.
var ErrNoVoice = errors.New("every voice has a sample of higher priority")

// A play is one sample, from PlaySample until it is stopped or its slot is used again.
type play struct {
	voice   *mixer.Voice
	clip    *sound.Clip
	pool    *sound.Pool // which has clip back at the end
	stopped atomic.Bool // tells the goroutine that unpacks clip

	handle                         Handle
	user                           uint32
	pitchbend, repeat, volume, pan int
	priority                       Priority
	order                          uint64 // among all plays
	victim                         Handle // whose voice it took, or 0

	// In a replay it lasts from started for millis, and is then expired: dead to the API, though still heard.
	started uint32
	millis  int64
	expired bool
}

// PlaySample plays a whole sound file that is held in memory, and keeps no reference to it.
// It plays repeat times: [Forever] for an endless loop, and once if repeat is negative.
// A pitchbend of 0 or less is [PitchbendNormal].
//
// It fails, and disturbs no voice, with [ErrNoVoice], with ail.ErrNoDriver, or with the
// error of [sound.Load]. An endless loop that gets no voice waits for one, and counts as playing.
func (s *Samples) PlaySample(data []byte, user uint32, pitchbend, repeat, volume, pan int) (Handle, error) {
	p := &play{pool: &s.pool, handle: NoHandle, user: user, pitchbend: pitchbend, repeat: repeat, volume: volume, pan: pan}
	err := core.ErrNoDriver
	if s.core.IsOpen() {
		if err = s.load(p, data); err == nil {
			err = s.start(p)
		}
	}

	args := append(make([]slog.Attr, 0, 9), slog.Int("size", len(data)), slog.Uint64("user", uint64(user)),
		slog.Int("pitchbend", pitchbend), slog.Int("repeat", repeat), slog.Int("volume", volume), slog.Int("pan", pan))
	switch {
	case errors.Is(err, ErrNoVoice) || errors.Is(err, core.ErrNoDriver):
		s.log.Command("PlaySample REJECTED", append(args, slog.Any("error", err))...)
	case err != nil:
		s.log.Fault("PlaySample REJECTED", err, args...)
	case p.victim != 0:
		s.log.Command("PlaySample STEAL", append(args, slog.Any("handle", p.handle), slog.Any("from", p.victim))...)
	default:
		waiting := p.handle.Slot() == WaitingSlot
		s.log.Command("PlaySample ALLOC", append(args, slog.Any("handle", p.handle), slog.Bool("waiting", waiting))...)
	}
	return p.handle, err
}

// load does all that needs no lock.
func (s *Samples) load(p *play, data []byte) (err error) {
	if p.clip, err = p.pool.Load(data); err != nil {
		return err
	}
	if s.core.Offline {
		p.unpack()
	}
	if p.repeat < 0 {
		p.repeat = 1
	}
	if p.pitchbend <= 0 {
		p.pitchbend = PitchbendNormal
	}
	p.voice = s.bus.NewVoice(mixer.Repeat(p.clip, p.repeat))
	p.setPitchbend(p.pitchbend)
	p.setVolumePan(p.volume, p.pan)
	p.started = s.clock.Load().millis()
	p.millis = gameMillis(p.clip.StoredFrames(), p.repeat, p.clip.Rate(), p.pitchbend)
	return nil
}

func (s *Samples) start(p *play) error {
	s.lock()
	defer s.unlock()
	if !s.core.IsOpen() {
		return core.ErrNoDriver
	}
	p.priority = s.priorityOf(uint16(p.user), p.repeat == Forever)
	if !s.voices.admit(p) {
		return ErrNoVoice
	}
	if p.clip.Packed() {
		s.core.Go(s.log, p.unpack)
	}
	return nil
}

// unpack decodes the rest of an Ogg sample, far faster than it plays.
func (p *play) unpack() {
	for more := true; more && !p.stopped.Load(); {
		more = p.clip.Unpack()
	}
}

func (p *play) setPitchbend(pitchbend int) {
	p.pitchbend = min(pitchbend, MaxPitchbend)
	p.voice.SetSpeed(float64(p.pitchbend) / PitchbendNormal)
}

func (p *play) setVolumePan(volume, pan int) {
	p.volume, p.pan = core.ClampVolume(volume), core.ClampVolume(pan)
	left := min(1, float32(MaxVolume-p.pan)/(MaxVolume-PanCentre))
	right := min(1, float32(p.pan)/PanCentre)
	p.voice.SetGain(core.Gain(p.volume)*left, core.Gain(p.volume)*right)
}

// answersTo reports whether sample is p's handle or user number. The engine passes a
// number either whole or as it has taken it out of a handle.
func (p *play) answersTo(sample Handle) bool {
	if sample.Sequence() > 0 {
		return sample == p.handle
	}
	return uint32(sample) == p.user || uint32(sample) == p.handle.User()
}

// stop ends p, which may be nil.
func (p *play) stop() {
	if p != nil {
		p.stopped.Store(true)
		p.voice.Pause()
		p.pool.Recycle(p.clip)
	}
}
