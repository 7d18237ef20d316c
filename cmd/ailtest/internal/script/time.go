package script

import (
	"errors"
	"math"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/mixer"
)

// tick is the longest step in which time passes. It stands in for a frame of the game.
const tick = 10 * time.Millisecond

// A timeline is a session's time. On a device that follows the wall clock, and offline it is the length of the sound rendered.
type timeline struct {
	now   time.Duration
	meter meter

	// On a device.
	openedAt time.Time

	// Offline.
	record    func(stereo []float32) error
	recordErr error
	rendered  int64 // frames

	// The game clock is now, unless a script simulates it.
	simulated      bool
	simulatedClock uint32
}

// Open opens the sound device. After a failure it may be tried again, with another driver.
func (s *Session) Open(driver backend.Driver) error {
	config := s.options.Config
	config.Backend = meteredDriver{driver, &s.meter}
	s.attach(ail.New(config))
	err := s.reportOnce(s.sys.InitSampleDriver)
	s.openedAt = time.Now()
	return err
}

// OpenOffline makes time pass without a device. Record is given the mix, whose first frame is that of time 0.
func (s *Session) OpenOffline(record func(stereo []float32) error) {
	s.attach(ail.OpenOffline(s.options.Config))
	s.record = record
}

func (s *Session) offline() bool { return s.record != nil }

// Now returns how much time has passed.
func (s *Session) Now() time.Duration { return s.now }

// Drain lets the last of the sound reach the speakers or the recording.
func (s *Session) Drain() error {
	if s.offline() {
		return s.render(mixer.Delay)
	}
	time.Sleep(2 * s.sys.Status().Output.Latency)
	return nil
}

// Idle does a frame's work while no script runs. A console calls it as it waits for a line, so that queued music starts.
func (s *Session) Idle() {
	s.catchUp()
	s.updateLayer()
}

func (s *Session) updateLayer() {
	_ = s.layer.Update() // It can only fail to start queued music, which the library has logged.
}

// catchUp brings the time up to the wall clock, after a wait at the prompt or a slow command.
func (s *Session) catchUp() {
	if !s.offline() {
		s.now = time.Since(s.openedAt)
	}
}

func (s *Session) wait(d time.Duration) error {
	s.meter.resetPeak()
	return s.pass(d)
}

// pass lets time go by. On a device it sleeps until deadlines, so that many short waits do not drift.
func (s *Session) pass(d time.Duration) error {
	if !s.offline() && time.Since(s.openedAt)-s.now > 5*tick {
		s.catchUp() // Otherwise the time that a slow command took would be taken off this wait.
	}
	for end := s.now + d; s.now < end; {
		s.now = min(s.now+tick, end)
		if !s.offline() {
			time.Sleep(time.Until(s.openedAt.Add(s.now)))
		} else if err := s.render(frames(s.now, ail.SampleRate) - s.rendered); err != nil {
			return err
		}
		if err := s.ctx.Err(); err != nil {
			return err
		}
		s.updateLayer()
		s.observe()
		if s.options.Progress != nil {
			s.options.Progress(s.now)
		}
	}
	return nil
}

func frames(d time.Duration, rate int) int64 { return int64(math.Round(d.Seconds() * float64(rate))) }

func (s *Session) render(frames int64) error {
	stereo := make([]float32, 2*frames)
	s.sys.Render(stereo)
	s.meter.measure(stereo)
	// The output trails the calls by mixer.Delay frames. Leaving those out puts time 0 at the recording's first frame.
	skip := min(max(mixer.Delay-s.rendered, 0), frames)
	s.rendered += frames
	s.recordErr = s.record(stereo[2*skip:])
	return s.recordErr
}

func (s *Session) gameClock() uint32 {
	return choose(s.simulated, s.simulatedClock, uint32(s.now.Milliseconds()))
}

func (s *Session) clockCommands() lang.Table {
	return lang.Table{
		command("audio clock simulate", "SetGameClock as in a replay: it stands still, now or at so many ms",
			noError(s.simulateClock), param("at", lang.Count).Or(nil)),
		command("audio clock advance", "moves the simulated clock on", s.advanceClock, timeParam),
		command("audio clock real", "ends the simulation", noError(func(lang.Args) { s.simulated = false })),
	}
}

func (s *Session) simulateClock(a lang.Args) {
	s.simulatedClock = s.gameClock()
	if a.Has("at") {
		s.simulatedClock = uint32(a.Int("at"))
	}
	s.simulated = true
}

func (s *Session) advanceClock(a lang.Args) error {
	if !s.simulated {
		return errors.New("the game clock is not simulated: start with audio clock simulate")
	}
	s.simulatedClock += uint32(a.Time("time").Milliseconds())
	return nil
}
