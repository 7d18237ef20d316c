package script

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/lang"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
)

// tick is the longest step in which time passes. It stands in for a frame of the game.
const tick = 10 * time.Millisecond

// A timeline is a session's time. On a device that follows the wall clock, and offline it is the length of the sound rendered.
type timeline struct {
	now   time.Duration
	meter meter

	driver   backend.Driver
	openedAt time.Time // when the device was opened

	// These are used only offline.
	output    func(stereo []float32) error
	outputErr error     // the last result of output
	rendered  int64     // the number of frames so far
	stereo    []float32 // the buffer that is rendered into
	// delay is how many frames are left out at the start of the output, and added at its end. The mix trails
	// the calls by that much, so leaving them out puts a sound that starts at time 0 in the first frame.
	delay int64
}

// Open opens the sound device. After a failure it may be tried again, with another driver.
func (s *Session) Open(driver backend.Driver) error {
	config := s.options.Config
	config.Backend = meteredDriver{driver, &s.meter}
	s.driver = driver
	s.attach(ail.New, config)
	err := s.reportOnce(s.sys.InitSampleDriver)
	s.openedAt, s.now = time.Now(), 0
	return err
}

// OpenOffline makes time pass without a device. Output is given the mix, from Options.From on.
// It comes after Check, which reads the settings of a recording.
func (s *Session) OpenOffline(output func(stereo []float32) error) {
	s.attach(ail.OpenOffline, s.options.Config)
	s.output = output
}

// Offline reports whether time passes without a device.
func (s *Session) Offline() bool { return s.output != nil }

// Now returns how much time has passed.
func (s *Session) Now() time.Duration { return s.now }

// Drain lets the last of the sound reach the speakers or the output.
func (s *Session) Drain() error {
	if s.Offline() {
		return s.render(s.delay)
	}
	time.Sleep(2 * s.sys.Status().Output.Latency)
	return nil
}

// Idle updates the hq layer while no script runs. A console calls it as it waits for a line, so that queued music starts.
func (s *Session) Idle() {
	s.catchUp()
	_ = s.layer.Update() // It can only fail to start queued music, which the library has logged.
}

// catchUp brings the time up to the wall clock, after a wait at the prompt or a slow command.
func (s *Session) catchUp() {
	if !s.Offline() {
		s.now = time.Since(s.openedAt)
	}
}

// passWhile lets time go by in steps, for as long as more returns true.
func (s *Session) passWhile(step time.Duration, more func() bool) (err error) {
	for err == nil && more() {
		err = s.pass(step)
	}
	return err
}

// pass lets the time d go by, counted from now.
func (s *Session) pass(d time.Duration) error {
	if !s.Offline() && time.Since(s.openedAt)-s.now > 5*tick {
		s.catchUp() // Otherwise the time that a slow command took would be taken off this wait.
	}
	return s.passUntil(s.now + d)
}

// passUntil lets time go by in ticks. On a device it sleeps until deadlines, so that many short waits do not drift.
// It returns [ErrQuit] if end lies past Options.To.
func (s *Session) passUntil(end time.Duration) error {
	if to := s.options.To; to > 0 && end > to {
		return cmp.Or(s.passUntil(to), ErrQuit)
	}
	s.log.set(true, false)
	for s.now < end {
		s.now = min(s.now+tick, end)
		if !s.Offline() {
			time.Sleep(time.Until(s.openedAt.Add(s.now)))
		} else if err := s.render(frames(s.now, ail.SampleRate) - s.rendered); err != nil {
			return err
		}
		if err := s.ctx.Err(); err != nil {
			return err
		}
		_ = s.layer.Update()
		s.observe()
		if s.options.Progress != nil {
			s.options.Progress(s.now)
		}
	}
	return nil
}

func frames(d time.Duration, rate int) int64 { return int64(math.Round(d.Seconds() * float64(rate))) }

// render mixes count frames, and gives the output those that lie after Options.From.
func (s *Session) render(count int64) error {
	s.stereo = slices.Grow(s.stereo[:0], int(2*count))[:2*count]
	s.sys.Render(s.stereo)
	s.meter.measure(s.stereo)
	first := frames(s.options.From, ail.SampleRate) + s.delay
	skip := min(max(first-s.rendered, 0), count)
	s.rendered += count
	if s.options.Chart != nil {
		s.options.Chart.Record(s.stereo[2*skip:])
	}
	s.outputErr = s.output(s.stereo[2*skip:])
	return s.outputErr
}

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
