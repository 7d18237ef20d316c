package script

import (
	"errors"
	"fmt"
	"time"

	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

const (
	// firstUser is the first number for sounds that have none: above the game's, and below its dialogue.
	firstUser = 2000
	// recent is how long the engine waits before it starts a sample again, in ms.
	recent = 100
	// fadeMillis is the length of the engine's fades.
	fadeMillis = 200
)

type loaded struct {
	data []byte
	user int
}

func (s *Session) load(name string) (l loaded, err error) {
	l, ok := s.samples[name]
	if ok {
		return l, nil
	}
	if l.data, l.user, err = s.library.Load(s.ctx, name); err != nil {
		return l, err
	}
	if l.user == source.NoUser {
		if s.ownUsers[key(name)] == 0 {
			s.ownUsers[key(name)] = firstUser + len(s.ownUsers)
		}
		l.user = s.ownUsers[key(name)]
	}
	s.samples[name] = l
	return l, nil
}

func (s *Session) checkSound(name string) error {
	s.users[key(name)] = 0
	return closed(s.library.Open(name))
}

func (s *Session) checkSample(value any) error {
	name, isWord := value.(string)
	if _, played := s.users[key(name)]; isWord && !played && key(name) != "last" {
		return fmt.Errorf("%s is no user number, handle, last or dialogue, nor a sound that playsample was given", name)
	}
	return nil
}

func (s *Session) playSample(a args) error {
	name := a.text("sound")
	l, err := s.load(name)
	if err != nil {
		return err
	}
	user := uint32(l.user)
	if a.has("user") {
		user = uint32(a.int("user"))
	}
	s.users[key(name)] = user
	started := s.sys.SampleStartTime(sample.Handle(user))
	if started != 0 && (a["unless"] == "playing" || a["unless"] == "recent" && int32(s.gameClock()-started) < recent) {
		s.answer("skipped")
		return nil
	}
	err = s.once(func() (err error) {
		s.last, err = s.sys.PlaySample(l.data, user, a.int("pitch"), a.int("repeat"), a.int("volume"), a.int("pan"))
		return err
	})
	switch {
	case errors.Is(err, sample.ErrNoVoice): // part of the game, and no failure
		s.rejections++
		s.answer("rejected: " + err.Error())
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	default:
		s.plays++
		s.sampleNames[user] = name
		s.answer(fmt.Sprintf("user %d, handle %v, %s", user, s.last,
			pick(s.last.Slot() == sample.WaitingSlot, "waiting for a voice", fmt.Sprint("voice ", s.last.Slot()))))
	}
	return nil
}

func (s *Session) sampleName(user uint32) string { return s.sampleNames[user] }

// handle returns what the argument "sample" means to the library.
func (s *Session) handle(a args) sample.Handle {
	name, isWord := a["sample"].(string)
	if !isWord {
		return a["sample"].(sample.Handle)
	} else if user, played := s.users[key(name)]; played {
		return sample.Handle(user)
	}
	return pick(key(name) == "last", s.last, sample.NoHandle)
}

// find returns a sample's state, and whether it is sounding, waiting or none.
func (s *Session) find(h sample.Handle) (sample.Playing, string) {
	status := s.sys.SampleStatus()
	for _, p := range status.Voices {
		if p != nil && (p.Handle == h || p.User == uint32(h)) {
			return *p, "sounding"
		}
	}
	for _, p := range status.Waiting {
		if p.Handle == h || p.User == uint32(h) {
			return p, "waiting"
		}
	}
	return sample.Playing{}, "none"
}

func (s *Session) changeVolumePan(a args) {
	p, _ := s.find(s.handle(a))
	if a.has("volume") {
		p.Volume = a.int("volume")
	}
	if a.has("pan") {
		p.Pan = a.int("pan")
	}
	s.sys.ChangeVolumePanSample(s.handle(a), p.Volume, p.Pan)
}

func fading(out bool) action {
	return func(s *Session, a args) error {
		millis := int(a.time().Milliseconds())
		if a.on("wait") {
			return s.fade(out, millis)
		}
		s.answer(fmt.Sprint(s.pollFade(out, millis), " ms left"))
		return nil
	}
}

func (s *Session) pollFade(out bool, millis int) (left int) {
	if out {
		return s.sys.FadeOutSamples(millis)
	}
	return millis - s.sys.FadeInSamples(millis)
}

// fade spins on a fade as the engine does.
func (s *Session) fade(out bool, millis int) error {
	for {
		left := s.pollFade(out, millis)
		if left == 0 {
			return nil
		}
		if err := s.pass(min(tick, time.Duration(left)*time.Millisecond)); err != nil {
			return err
		}
	}
}

func (s *Session) pauseSamples(a args) (err error) {
	if a.on("fade") {
		defer s.sys.FadeInSamples(0) // the engine restores the volume straight after the pause
		err = s.fade(true, fadeMillis)
	}
	s.sys.PauseSamples()
	return err
}

func (s *Session) resumeSamples(a args) error {
	if !a.on("fade") || s.sys.GetSamplesPausedCount() != 1 {
		s.sys.ResumeSamples()
		return nil
	}
	if err := s.fade(true, 1); err != nil {
		return err
	}
	s.sys.ResumeSamples()
	return s.fade(false, fadeMillis)
}
