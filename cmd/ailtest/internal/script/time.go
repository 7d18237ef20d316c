package script

import (
	"errors"
	"math"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/mixer"
)

// tick is the longest step of time.
const tick = 10 * time.Millisecond

// A timeline is a session's time: the wall clock's or, offline, that of the sound rendered.
type timeline struct {
	now   time.Duration
	meter meter

	began time.Time // live

	record   func(stereo []float32) error // offline
	broken   error                        // what record failed with
	rendered int64
}

// Open opens the sound device. It may be tried again, with another driver.
func (s *Session) Open(driver backend.Driver) error {
	config := s.options.Config
	config.Backend = meteredDriver{driver, &s.meter}
	s.attach(ail.New(config))
	err := s.once(s.sys.InitSampleDriver)
	s.began = time.Now()
	return err
}

// OpenOffline makes time pass without a device. Record takes the mix, whose first frame is that of time 0.
func (s *Session) OpenOffline(record func(stereo []float32) error) {
	s.attach(ail.OpenOffline(s.options.Config))
	s.record = record
}

// Now returns how much time has passed.
func (s *Session) Now() time.Duration { return s.now }

// Drain lets the last of the sound reach the speakers or the recording.
func (s *Session) Drain() error {
	if s.record != nil {
		return s.render(mixer.Delay)
	}
	time.Sleep(2 * s.sys.Status().Output.Latency)
	return nil
}

// catchUp counts in the time spent at the prompt.
func (s *Session) catchUp() {
	if s.record == nil {
		s.now = time.Since(s.began)
	}
}

func (s *Session) wait(d time.Duration) error {
	s.meter.restart()
	return s.pass(d)
}

// pass goes by deadlines, so that many short waits do not drift.
func (s *Session) pass(d time.Duration) error {
	if s.record == nil && time.Since(s.began)-s.now > 5*tick { // a slow command must not eat the wait
		s.catchUp()
	}
	for end := s.now + d; s.now < end; {
		if s.now = min(s.now+tick, end); s.record == nil {
			time.Sleep(time.Until(s.began.Add(s.now)))
		} else if err := s.render(frames(s.now, ail.SampleRate) - s.rendered); err != nil {
			return err
		}
		if err := s.ctx.Err(); err != nil {
			return err
		}
		if s.observe(); s.options.Progress != nil {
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
	early := min(max(mixer.Delay-s.rendered, 0), frames) // the output trails the calls
	s.rendered += frames
	s.broken = s.record(stereo[2*early:])
	return s.broken
}

func (s *Session) gameClock() uint32 {
	return pick(s.simulated, s.clock, uint32(s.now.Milliseconds()))
}

func (s *Session) simulateClock(a args) {
	if s.clock, s.simulated = s.gameClock(), true; a.has("at") {
		s.clock = uint32(a.int("at"))
	}
}

func (s *Session) advanceClock(a args) error {
	if !s.simulated {
		return errors.New("the game clock is not simulated: start with audio clock simulate")
	}
	s.clock += uint32(a.time().Milliseconds())
	return nil
}
