package script

import (
	"errors"

	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

// A clockState decides what the game clock reads. That is the session's time, unless a script simulates the
// clock or a recording gives its readings.
type clockState struct {
	simulated    bool
	clockIsGiven bool
	givenClock   uint32
}

func (s *Session) gameClock() uint32 {
	return choose(s.clockIsGiven, s.givenClock, uint32(s.now.Milliseconds()))
}

func (s *Session) clockCommands() lang.Table {
	return lang.Table{
		command("audio clock simulate", "SetGameClock as in a replay: it stands still, now or at N ms",
			noError(s.simulateClock), param("at", lang.Count).Or(nil)),
		command("audio clock advance", "moves the simulated clock on", s.advanceClock, timeParam),
		command("audio clock real", "ends the simulation", noError(func(lang.Args) { s.simulated, s.clockIsGiven = false, false })),
	}
}

func (s *Session) simulateClock(a lang.Args) {
	s.givenClock = s.gameClock()
	if a.Has("at") {
		s.givenClock = uint32(a.Int("at"))
	}
	s.simulated, s.clockIsGiven = true, true
}

func (s *Session) advanceClock(a lang.Args) error {
	if !s.simulated {
		return errors.New("the game clock is not simulated: start with audio clock simulate")
	}
	s.givenClock += uint32(a.Time("time").Milliseconds())
	return nil
}
