package audiotest

import (
	"fmt"
	"math"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

// settleFrames is how long the output takes to follow a call: the mixer's delay, and then a ramp.
const settleFrames = mixer.Delay + mixer.RampFrames

// A Sound is the output of [System.Advance] or [System.Run], or several of those after [Join].
//
// Its measurements leave out its first 4.4 ms, if it is longer than that. In that time the calls made before
// Advance are still taking effect, so a sound that was stopped would otherwise not measure as silent.
//
// Each Want method fails the test with Errorf if the measurement is not the one wanted, and returns the Sound,
// so that the checks can be chained. A Sound that is written as a literal has no test, so its failure is a panic.
type Sound struct {
	// Stereo has every frame, left and right interleaved.
	Stereo []float32

	t     TB
	start time.Duration
}

// Join returns the sounds one after another as a single Sound, whose checks fail the test that they came from.
// An empty Sound may be among them, so that a loop can add to a variable.
func Join(sounds ...Sound) (all Sound) {
	for _, s := range sounds {
		if all.t == nil {
			all.t, all.start = s.t, s.start
		}
		all.Stereo = append(all.Stereo, s.Stereo...)
	}
	return all
}

// test returns the test that a failure is reported to.
func (s Sound) test() TB {
	if s.t == nil {
		return noTest{}
	}
	return s.t
}

// noTest has the two methods of TB that a Sound calls.
type noTest struct{ TB }

func (noTest) Helper() {}

func (noTest) Errorf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

// settled returns the two sides of the part that is measured.
func (s Sound) settled() (left, right []float32) {
	if len(s.Stereo) > 2*settleFrames {
		return signal.Sides(s.Stereo[2*settleFrames:])
	}
	return signal.Sides(s.Stereo)
}

// Silent reports whether every measured frame is exactly 0.
func (s Sound) Silent() bool {
	left, right := s.Peak()
	return left == 0 && right == 0
}

// Peak returns the highest magnitude on each side, where 1 is full scale.
func (s Sound) Peak() (left, right float64) {
	l, r := s.settled()
	return float64(signal.Peak(l)), float64(signal.Peak(r))
}

// Level returns the mean (RMS) level of the louder side in dB, where a full-scale sine wave is 0.
// Half the volume is 6 dB less, and silence is minus infinity.
func (s Sound) Level() float64 {
	left, right := s.settled()
	return signal.DB(math.Sqrt2 * max(signal.RMS(left), signal.RMS(right)))
}

// Pan returns the pan at which a mono sample has this balance: 0 is left, 64 is the centre and 127 is right.
// Silence is at the centre.
func (s Sound) Pan() int {
	l, r := s.settled()
	left, right := signal.RMS(l), signal.RMS(r)
	switch {
	case left > right:
		return int(math.Round(sample.PanCentre * right / left))
	case left < right:
		return int(math.Round(sample.MaxVolume - (sample.MaxVolume-sample.PanCentre)*left/right))
	}
	return sample.PanCentre
}

// Pitch returns the frequency of the strongest tone on the louder side, in hertz, or 0 for silence.
// It needs about five cycles of that tone.
func (s Sound) Pitch() float64 {
	louder, right := s.settled()
	if signal.RMS(right) > signal.RMS(louder) {
		louder = right
	}
	return signal.StrongestFrequency(louder) * ail.SampleRate
}

// String describes the sound, as in "-6.0 dB at pan 64, strongest at 440.0 Hz".
func (s Sound) String() string {
	if s.Silent() {
		return "silence"
	}
	return fmt.Sprintf("%.1f dB at pan %d, strongest at %.1f Hz", s.Level(), s.Pan(), s.Pitch())
}

// WantSilence checks that the sound is [Sound.Silent].
func (s Sound) WantSilence() Sound {
	s.test().Helper()
	return s.check(s.Silent(), "silence")
}

// WantSound checks that the sound is not [Sound.Silent].
func (s Sound) WantSound() Sound {
	s.test().Helper()
	return s.check(!s.Silent(), "some sound")
}

// WantLevel checks [Sound.Level], to within 0.5 dB.
func (s Sound) WantLevel(dB float64) Sound {
	s.test().Helper()
	return s.check(math.Abs(s.Level()-dB) <= 0.5, "a level of %.1f dB", dB)
}

// WantPeak checks [Sound.Peak], to within 0.0001.
func (s Sound) WantPeak(left, right float64) Sound {
	s.test().Helper()
	l, r := s.Peak()
	ok := math.Abs(l-left) <= 1e-4 && math.Abs(r-right) <= 1e-4
	return s.check(ok, "peaks of %.4f on the left and %.4f on the right, not %.4f and %.4f", left, right, l, r)
}

// WantPan checks that there is sound, and that [Sound.Pan] is within 1 of pan.
func (s Sound) WantPan(pan int) Sound {
	s.test().Helper()
	got := s.Pan()
	return s.check(!s.Silent() && pan-1 <= got && got <= pan+1, "a pan of %d", pan)
}

// WantPitch checks [Sound.Pitch], to within 1%.
func (s Sound) WantPitch(hertz float64) Sound {
	s.test().Helper()
	return s.check(math.Abs(s.Pitch()-hertz) <= hertz/100, "a pitch of %.1f Hz", hertz)
}

func (s Sound) check(ok bool, wanted string, args ...any) Sound {
	s.test().Helper()
	if !ok {
		s.test().Errorf("from %v to %v heard %v; wanted %s", s.timeOf(0), s.timeOf(len(s.Stereo)), s, fmt.Sprintf(wanted, args...))
	}
	return s
}

// timeOf returns the time, since the System was made, of an index into Stereo.
func (s Sound) timeOf(index int) time.Duration {
	return (s.start + mixer.Duration(int64(index/2), ail.SampleRate)).Round(100 * time.Microsecond)
}
