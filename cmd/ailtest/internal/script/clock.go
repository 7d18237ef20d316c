package script

import (
	"errors"

	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

// A gameClock follows the session's time, unless a script simulates it or a recording gives its readings.
type gameClock struct {
	simulated bool
	isGiven   bool
	given     uint32
}

func (s *Session) readClock() uint32 {
	if s.clock.isGiven {
		return s.clock.given
	}
	return uint32(s.now.Milliseconds())
}

func (s *Session) simulateClock(a lang.Args) {
	s.clock = gameClock{simulated: true, isGiven: true, given: s.readClock()}
	if a.Has("at") {
		s.clock.given = uint32(a.Int("at"))
	}
}

func (s *Session) advanceClock(a lang.Args) error {
	if !s.clock.simulated {
		return errors.New("the game clock is not simulated: start with audio clock simulate")
	}
	s.clock.given += uint32(a.Time("time").Milliseconds())
	return nil
}
