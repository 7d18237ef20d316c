package script

import (
	"cmp"
	"errors"
	"math"
	"slices"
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
	output    func(stereo []float32) error
	outputErr error
	rendered  int64 // frames
	stereo    []float32

	// The game clock is now, unless a script simulates it or a recording gives its readings.
	simulated  bool
	clockGiven bool
	givenClock uint32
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

// OpenOffline makes time pass without a device. Output is given the mix, from Options.From on.
func (s *Session) OpenOffline(output func(stereo []float32) error) {
	s.attach(ail.OpenOffline(s.options.Config))
	s.output = output
}

func (s *Session) offline() bool { return s.output != nil }

// Now returns how much time has passed.
func (s *Session) Now() time.Duration { return s.now }

// Drain lets the last of the sound reach the speakers or the output.
func (s *Session) Drain() error {
	if s.offline() {
		return s.render(s.mixerDelay())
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

// pass lets time go by.
func (s *Session) pass(d time.Duration) error {
	if !s.offline() && time.Since(s.openedAt)-s.now > 5*tick {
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
	for s.now < end {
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

func (s *Session) render(count int64) error {
	s.stereo = slices.Grow(s.stereo[:0], int(2*count))[:2*count]
	s.sys.Render(s.stereo)
	s.meter.measure(s.stereo)
	first := frames(s.options.From, ail.SampleRate) + s.mixerDelay()
	skip := min(max(first-s.rendered, 0), count)
	s.rendered += count
	s.outputErr = s.output(s.stereo[2*skip:])
	return s.outputErr
}

// mixerDelay returns how many frames are left out at the start of the output, and added at its end. The mix trails
// the calls by that much, so leaving them out puts a sound that starts at time 0 in the first frame.
// A recording keeps them, because its output must be the very one that the game had.
func (s *Session) mixerDelay() int64 { return choose[int64](s.replay.isRecording, 0, mixer.Delay) }

func (s *Session) gameClock() uint32 {
	return choose(s.clockGiven, s.givenClock, uint32(s.now.Milliseconds()))
}

func (s *Session) clockCommands() lang.Table {
	return lang.Table{
		command("audio clock simulate", "SetGameClock as in a replay: it stands still, now or at so many ms",
			noError(s.simulateClock), param("at", lang.Count).Or(nil)),
		command("audio clock advance", "moves the simulated clock on", s.advanceClock, timeParam),
		command("audio clock real", "ends the simulation", noError(func(lang.Args) { s.simulated, s.clockGiven = false, false })),
	}
}

func (s *Session) simulateClock(a lang.Args) {
	s.givenClock = s.gameClock()
	if a.Has("at") {
		s.givenClock = uint32(a.Int("at"))
	}
	s.simulated, s.clockGiven = true, true
}

func (s *Session) advanceClock(a lang.Args) error {
	if !s.simulated {
		return errors.New("the game clock is not simulated: start with audio clock simulate")
	}
	s.givenClock += uint32(a.Time("time").Milliseconds())
	return nil
}
