package script

import (
	"fmt"
	"time"

	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

// A fadePoll starts or polls a fade of the samples, and returns the milliseconds that are left.
type fadePoll func(millis int) (left int)

func (s *Session) pollFadeOut(millis int) int { return s.sys.FadeOutSamples(millis) }

func (s *Session) pollFadeIn(millis int) int { return millis - s.sys.FadeInSamples(millis) }

// fadeCommand makes the action of a command that polls a fade to its end, or only once.
func (s *Session) fadeCommand(poll fadePoll) func(lang.Args) error {
	return func(a lang.Args) error {
		millis := int(a.Time("time").Milliseconds())
		if a.On("wait") {
			return s.pollToEnd(poll, millis)
		}
		s.answer(fmt.Sprint(poll(millis), " ms left"))
		return nil
	}
}

// pollToEnd lets time pass until a fade is over.
func (s *Session) pollToEnd(poll fadePoll, millis int) error {
	for left := poll(millis); left > 0; left = poll(millis) {
		if err := s.pass(min(tick, time.Duration(left)*time.Millisecond)); err != nil {
			return err
		}
	}
	return nil
}

// pauseSamples restores the volume straight after the pause, so that a plain resume is heard.
func (s *Session) pauseSamples(a lang.Args) (err error) {
	if a.On("fade") {
		err = s.pollToEnd(s.pollFadeOut, hq.EffectsFade)
		defer s.sys.FadeInSamples(0)
	}
	s.sys.PauseSamples()
	return err
}

func (s *Session) resumeSamples(a lang.Args) error {
	if !a.On("fade") || s.sys.GetSamplesPausedCount() != 1 {
		s.sys.ResumeSamples()
		return nil
	}
	// A fade in starts from the present level, so that must first go to 0.
	if err := s.pollToEnd(s.pollFadeOut, 1); err != nil {
		return err
	}
	s.sys.ResumeSamples()
	return s.pollToEnd(s.pollFadeIn, hq.EffectsFade)
}

// untilFaded makes an action that calls start, and lets time pass until the layer has finished any fade that this began.
// The engine's console also returns only when a fade is over.
func (s *Session) untilFaded(start func(lang.Args)) func(lang.Args) error {
	return func(a lang.Args) error {
		start(a)
		return s.passWhile(tick, s.layer.Fading)
	}
}

func (s *Session) resumeEffects(lang.Args) error {
	before := s.sys.GetSamplesPausedCount()
	s.layer.ResumeEffects()
	if before != 1 {
		return nil // Nothing was paused, or another pause still holds.
	}
	return s.pass(hq.EffectsFade * time.Millisecond)
}
