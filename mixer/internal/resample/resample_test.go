package resample

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/goail/goail/internal/seeded"
	"github.com/goail/goail/internal/signal"
)

var sweep = flag.Int("sweep", 2000, "the number of random tones to resample")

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

// testedSteps returns the steps of common rates, at which the spline meets only a few fractions,
// and those on both sides of every change of filters.
func testedSteps() (steps []Step) {
	for _, rate := range []float64{1000, 5512.5, 8000, 11025, 14700, 16000, 22050, 33075, 44100, 48000, 66150, 96000, 132300, 192000, 8 * 192000} {
		steps = append(steps, NewStep(rate/44100))
	}
	for octaves := range maxOctaves {
		for _, b := range bands {
			edge := b.maxStep << octaves / 2 / stepUnit * stepUnit
			steps = append(steps, edge, edge+stepUnit)
		}
	}
	return steps
}

func ratio(step Step) float64 { return float64(step) / float64(Unity) }

// These are frequencies in the output, in cycles a frame.
const (
	highestKept   = 16000.0 / 44100
	lowestRemoved = 30000.0 / 44100
)

// figures holds the worst that was measured of each figure in the contract, in dB.
type figures struct{ level, rest, edgeLevel, topRest, alias float64 }

func newFigures() *figures {
	return &figures{rest: math.Inf(-1), topRest: math.Inf(-1), alias: math.Inf(-1)}
}

func (worst *figures) String() string {
	return fmt.Sprintf("at worst, in dB: up to 0.36, level %.2f and the rest %.1f; up to 0.40, level %.2f; up to 0.45, the rest %.1f; aliases %.1f",
		worst.level, worst.rest, worst.edgeLevel, worst.topRest, worst.alias)
}

// check resamples a tone, and holds it to each figure of the contract that covers it.
func (worst *figures) check(t rapid.TB, step Step, pos Position, frequency, amplitude float64) {
	hold := func(name string, worst *float64, got, limit float64) {
		if *worst = max(*worst, got); got > limit {
			t.Errorf("step %.4f, tone at %.4f: %s is %.2f dB, over %v", ratio(step), frequency, name, got, limit)
		}
	}
	lands := frequency * ratio(step)
	out := read(NewPlan(step, false), pos, 700+int(30/ratio(step)), tone(frequency, amplitude))
	if lands >= lowestRemoved && step <= 4*Unity {
		hold("the alias", &worst.alias, signal.DB(signal.RMS(out)*math.Sqrt2/amplitude), -60)
	}
	if lands > 0.499 || frequency > 0.45 {
		return
	}
	got, rest := signal.Fit(out, lands)
	level := signal.DB(got / amplitude)
	hold("the rest, beside the source's tone,", &worst.topRest, rest+level, -70)
	if lands <= highestKept && frequency <= 0.40 {
		hold("the error in level", &worst.edgeLevel, math.Abs(level), 1)
	}
	if lands <= highestKept && frequency <= 0.36 {
		hold("the error in level", &worst.level, math.Abs(level), 0.5)
		hold("the rest", &worst.rest, rest, -70)
	}
}

func TestTonesMeetTheContract(t *testing.T) {
	worst := newFigures()
	for _, step := range testedSteps() {
		frequencies := []float64{0.36, 0.40, 0.45, highestKept / ratio(step), lowestRemoved / ratio(step)}
		for f := 0.0113; f < 0.5; f += 0.0131 {
			frequencies = append(frequencies, f/max(ratio(step)/4, 1))
		}
		for _, frequency := range frequencies {
			if frequency < 0.5 {
				worst.check(t, step, Position{}, frequency, 0.5)
			}
		}
	}
	t.Log(worst)
}

func TestAnyToneAtAnyStepMeetsTheContract(t *testing.T) {
	rng, worst := rand.New(rand.NewPCG(1, 2)), newFigures()
	between := func(low, high float64) float64 { return low + rng.Float64()*(high-low) }
	steps := testedSteps()
	for range *sweep {
		step, pos := NewStep(math.Exp2(between(-5.5, 6))), Position{rng.Int64N(1 << 20), rng.Uint32()}
		if rng.IntN(3) == 0 {
			step = steps[rng.IntN(len(steps))]
		}
		worst.check(t, step, pos, between(0.005, 0.5)/max(ratio(step)/4, 1), between(0.25, 1))
	}
	t.Log(worst)
}

// Rounding to 16 bits between the stages must not add too much noise to a tone that is 18 dB below full scale.
func TestQuietTonesComeThroughClean(t *testing.T) {
	worst := newFigures()
	for _, step := range testedSteps() {
		worst.check(t, step, Position{}, 0.3117/max(ratio(step), 1), 0.125)
	}
	t.Log(worst)
}

// convolve returns the taps that have the effect of a followed by b, where b's taps are spacing frames apart.
func convolve(a []float64, b []int16, spacing int) []float64 {
	both := make([]float64, len(a)+spacing*len(b))
	for i := range a {
		for j := range b {
			both[i+spacing*j] += a[i] * float64(b[j]) / (1 << 15)
		}
	}
	return both
}

// The largest value that a filter can give is the sum of its taps' magnitudes, times full scale.
func largestGain(taps []float64) (sum float64) {
	for _, tap := range taps {
		sum += math.Abs(tap)
	}
	return sum
}

func TestNoInputOverflowsAFilter(t *testing.T) {
	impulse := []float64{1}
	for _, step := range append(testedSteps(), MaxStep) {
		p := NewPlan(step, false)
		var responses [][]float64
		if p.doubles() {
			responses = append(responses, convolve(impulse, p.band.existing, 1), convolve(impulse, p.band.between, 1))
		}
		response := impulse
		for i := range p.octaves {
			taps, _ := p.stage(i)
			response = convolve(response, taps, 1<<i)
			responses = append(responses, response)
		}
		for _, response := range responses {
			if gain := largestGain(response); gain > 0.999 {
				t.Errorf("step %.4f: a filter can reach %.3f of full scale", ratio(step), gain)
			}
		}
	}
	// The Converter's filter clamps its frames, so only its sums must fit, which have one more bit.
	if gain := largestGain(convolve(impulse, SteepHalver, 1)); gain > 1.999 {
		t.Errorf("the steep halver can reach %.3f of full scale", gain)
	}
}

func TestAConstantComesThroughUnchanged(t *testing.T) {
	for _, step := range testedSteps() {
		for _, got := range read(NewPlan(step, false), Position{}, 100, func(int64) int16 { return math.MinInt16 }) {
			if math.Abs(float64(got)+1) > 1e-4 {
				t.Fatalf("step %.4f: got %v, want -1", ratio(step), got)
			}
		}
	}
}

func TestNothingBeyondLookAheadAffectsAFrame(t *testing.T) {
	for _, step := range testedSteps() {
		for _, linear := range []bool{false, true} {
			plan := NewPlan(step, linear)
			for pos := (Position{}); pos.Frame < 40; pos = pos.After(7, step) {
				end := pos.After(int(plan.LookAhead()), step).Frame
				if got := read(plan, pos, 1, func(frame int64) int16 { return int16(min(max(frame-end, 0), 1) * math.MaxInt16) }); got[0] != 0 {
					t.Fatalf("step %.4f: the frame at %v is %v", ratio(step), pos, got[0])
				}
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
