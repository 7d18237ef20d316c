package resample

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/goail/goail/internal/seeded"
	"github.com/goail/goail/internal/signal"
)

// load makes r ready to give n frames of a source that is given as a function of the frame.
func load(r *Reader, plan *Plan, pos Position, n int, source func(frame int64) int16) {
	from, frames := r.Span(plan, pos, n)
	src := make([]int16, frames)
	for i := range src {
		src[i] = source(from + int64(i))
	}
	r.Load(src)
}

// read resamples n frames of such a source, in as many spans as that takes.
func read(plan Plan, pos Position, n int, source func(frame int64) int16) []float32 {
	out, unused := make([]float32, n), make([]float32, n)
	for at, r := 0, new(Reader); at < n; {
		piece := plan.SpanFrames(n - at)
		load(r, &plan, pos, piece, source)
		r.AddTo(out[at:at+piece], unused[at:], 1, 0)
		at, pos = at+piece, pos.After(piece, plan.Step())
	}
	return out
}

func tone(frequency, amplitude float64) func(int64) int16 {
	return func(frame int64) int16 {
		return int16(math.Round(math.MaxInt16 * amplitude * math.Sin(2*math.Pi*frequency*float64(frame))))
	}
}

// testedSteps returns some ordinary steps, and those at both ends of every lowpass's range.
func testedSteps() []Step {
	steps := []Step{NewStep(0.0227), NewStep(0.25), NewStep(0.3663), NewStep(0.5), NewStep(0.7447), NewStep(0.9521),
		NewStep(48000.0 / 44100), maxUnfilteredStep / stepUnit * stepUnit, NewStep(1.1001), NewStep(4.3537), NewStep(8), NewStep(17.3), NewStep(34.83)}
	for _, b := range bands {
		edge := b.maxStep / stepUnit * stepUnit
		steps = append(steps, edge, edge+stepUnit)
	}
	return steps
}

func ratio(step Step) float64 { return float64(step) / float64(Unity) }

func TestTonesComeThroughClean(t *testing.T) {
	worstLevel, worstRest := 0.0, math.Inf(-1)
	for _, step := range testedSteps() {
		highest := min(0.36, 16000.0/44100/ratio(step))
		for share := 1.0; share > 0.05; share -= 0.0623 {
			frequency := share * highest
			out := read(NewPlan(step, false), Position{}, 1500, tone(frequency, 0.5))
			amplitude, rest := signal.Fit(out, frequency*ratio(step))
			level := math.Abs(signal.DB(amplitude / 0.5))
			if level > 0.4 || rest > -74 {
				t.Errorf("step %.4f, tone at %.4f: off by %.2f dB, the rest at %.1f dB", ratio(step), frequency, level, rest)
			}
			worstLevel, worstRest = max(worstLevel, level), max(worstRest, rest)
		}
	}
	t.Logf("at worst the level is off by %.2f dB and the rest is at %.1f dB", worstLevel, worstRest)
}

// Rounding to 16 bits between the stages must not add too much noise to a tone that is 20 dB below full scale.
func TestQuietTonesComeThroughClean(t *testing.T) {
	for _, step := range testedSteps() {
		frequency := 0.3117 / max(ratio(step), 1)
		out := read(NewPlan(step, false), Position{}, 1500, tone(frequency, 0.1))
		if _, rest := signal.Fit(out, frequency*ratio(step)); rest > -70 {
			t.Errorf("step %.4f: the rest is at %.1f dB", ratio(step), rest)
		}
	}
}

func TestWhatWouldLandAbove30kHzIsRemoved(t *testing.T) {
	worst := math.Inf(-1)
	for _, step := range testedSteps() {
		for frequency := 30000.0 / 44100 / ratio(step); frequency < 0.5; frequency *= 1.043 {
			out := read(NewPlan(step, false), Position{}, 300, tone(frequency, 0.5))
			level := signal.DB(signal.RMS(out) * math.Sqrt2 / 0.5)
			if level > -63 {
				t.Errorf("step %.4f: the tone at %.4f folds back at %.1f dB", ratio(step), frequency, level)
			}
			worst = max(worst, level)
		}
	}
	t.Logf("at worst it folds back at %.1f dB", worst)
}

func TestFullScaleHasRoomToOvershoot(t *testing.T) {
	square := func(frame int64) int16 { return int16(math.MaxInt16 * (frame&32/16 - 1)) }
	for _, step := range []Step{NewStep(0.51), NewStep(1.5), NewStep(3)} {
		loud := read(NewPlan(step, false), Position{}, 500, square)
		quiet := read(NewPlan(step, false), Position{}, 500, func(frame int64) int16 { return square(frame) / 4 })
		for i := range loud {
			if math.Abs(float64(loud[i]-4*quiet[i])) > 0.002 {
				t.Fatalf("step %.2f: frame %d is %v, and not four times %v", ratio(step), i, loud[i], quiet[i])
			}
		}
	}
}

func TestLinearJoinsFramesByLines(t *testing.T) {
	got := read(NewPlan(Unity/4, true), Position{}, 9, func(frame int64) int16 { return int16(frame & 1 << 14) })
	if want := []float32{0, 0.125, 0.25, 0.375, 0.5, 0.375, 0.25, 0.125, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOutputDependsOnThePositionAlone(t *testing.T) {
	noise := signal.Noise(1, 1<<12)
	source := func(frame int64) int16 { return noise[frame&(1<<12-1)] }
	rapid.Check(t, func(t *rapid.T) {
		plan := NewPlan(NewStep(math.Exp2(rapid.Float64Range(-8, 7).Draw(t, "octaves"))), rapid.Bool().Draw(t, "linear"))
		pos := Position{Frame: rapid.Int64Range(0, 1<<50).Draw(t, "frame")}.After(rapid.IntRange(0, 99).Draw(t, "steps"), plan.Step())
		n := rapid.IntRange(1, 5000).Draw(t, "frames")
		cut := rapid.IntRange(0, n).Draw(t, "cut")
		pieces := append(read(plan, pos, cut, source), read(plan, pos.After(cut, plan.Step()), n-cut, source)...)
		if !slices.Equal(pieces, read(plan, pos, n, source)) {
			t.Fatal("two pieces differ from the whole")
		}
		if from, frames := new(Reader).Span(&plan, pos, plan.SpanFrames(n)); frames > MaxSpan || from < pos.Frame-Reach {
			t.Fatalf("the span has %d frames and starts %d back", frames, pos.Frame-from)
		}
	})
}

func TestNothingBeyondReachAffectsAFrame(t *testing.T) {
	for _, step := range append(testedSteps(), MaxStep) {
		for at := range int64(40) {
			far := func(frame int64) int16 { return int16(min(max(frame-at, at-frame)/Reach, 1) * math.MaxInt16) }
			if got := read(NewPlan(step, false), Position{Frame: at}, 1, far); got[0] != 0 {
				t.Fatalf("step %.4f: frame %d is %v", ratio(step), at, got[0])
			}
		}
	}
}

func TestAnyRatioGivesAUsableStep(t *testing.T) {
	for _, c := range []struct {
		ratio float64
		want  Step
	}{{math.NaN(), stepUnit}, {-1, stepUnit}, {0, stepUnit}, {0.5, Unity / 2}, {1e30, MaxStep}, {math.Inf(1), MaxStep}} {
		if got := NewStep(c.ratio); got != c.want {
			t.Errorf("NewStep(%v) = %d, want %d", c.ratio, got, c.want)
		}
	}
}

func TestStepsBefore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		step, end := NewStep(rapid.Float64Range(0.01, 40).Draw(t, "step")), rapid.Int64Range(0, 3000).Draw(t, "end")
		pos, want := Position{5, rapid.Uint32().Draw(t, "fraction")}, 0
		for want < 100 && pos.After(want, step).Frame < end {
			want++
		}
		if got := pos.StepsBefore(end, 100, step); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func TestNoInputOverflowsALowpassSum(t *testing.T) {
	filters := [][]int16{halver, SteepHalver}
	for _, b := range bands {
		filters = append(filters, b.taps)
	}
	for _, taps := range filters {
		largest := 0.0
		for _, tap := range taps {
			largest += math.Abs(float64(tap)) * -math.MinInt16
		}
		if largest+1<<14 > math.MaxInt32 {
			t.Errorf("the sum of the filter of %d taps can reach %.0f", len(taps), largest)
		}
	}
}
