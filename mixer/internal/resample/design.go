//go:build ignore

// This program designs the resampler's filters and writes filters.go.
//
// Each design is a minimax fit by Lawson's method, which repeats a least-squares fit and each
// time gives more weight to the places where the error was largest. Frequencies are in cycles a frame.
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"math"
	"math/cmplx"
	"os"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	sourcePassband = 0.36            // Tones up to this share of the source's rate must be kept,
	outputPassband = 16000.0 / 44100 // if they land below this share of the output's rate.
	outputStopband = 30000.0 / 44100 // What would land above this share must be removed.
	unityTap       = 1 << 15         // A tap of this size is a gain of 1.
)

// A goal is a group of linear equations whose errors are combined into one.
// Each row holds the coefficients of the unknowns, and then the wanted value.
type goal [][]float64

// minimax returns the solution whose largest error in any goal is least, and that error.
func minimax(goals []goal) (solution []float64, worst float64) {
	unknowns := len(goals[0][0]) - 1
	weights := slices.Repeat([]float64{1}, len(goals))
	for range 100 {
		var cells []float64
		for i, g := range goals {
			for _, row := range g {
				cells = append(cells, scaled(math.Sqrt(weights[i]), row)...)
			}
		}
		rows := len(cells) / (unknowns + 1)
		system := mat.NewDense(rows, unknowns+1, cells)
		var x mat.VecDense
		if err := x.SolveVec(system.Slice(0, rows, 0, unknowns), system.ColView(unknowns)); err != nil {
			log.Fatal(err)
		}
		solution, worst = x.RawVector().Data, 0
		for i, g := range goals {
			var miss float64
			for _, row := range g {
				miss = math.Hypot(miss, floats.Dot(row[:unknowns], solution)-row[unknowns])
			}
			weights[i] *= miss + 1e-9
			worst = max(worst, miss)
		}
		floats.Scale(1/floats.Max(weights), weights)
	}
	return solution, worst
}

func scaled(by float64, x []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(x)), by, x)
}

func grid(from, to float64) []float64 { return floats.Span(make([]float64, 120), from, to) }

// A spline is a kernel.Spline, row after row.
type spline [10]float64

// response returns the mean gain of s for a tone at f, and how far the gain differs from
// that at each of several positions between two frames.
func (s spline) response(f float64) (gain float64, errors []float64) {
	const phases = 16
	var gains [phases]complex128
	for p := range gains {
		t := (2*float64(p)+1)/phases - 1
		for frame := range 2 {
			for _, side := range []float64{1, -1} {
				u := t * t / 2
				weight := s[frame] + s[4+frame]*u + s[8+frame]*u*u + side*t*(s[2+frame]+s[6+frame]*u)
				gains[p] += cmplx.Rect(weight, 2*math.Pi*f*(side*(float64(frame)-1.5)-t/2))
			}
		}
		gain += real(gains[p]) / phases
	}
	for _, g := range gains {
		errors = append(errors, real(g)-gain, imag(g))
	}
	return gain, errors
}

// designSpline makes the gain as nearly equal as it can at every position between two frames.
// It lets high tones lose level, because the doubler makes up for that. The weights always sum to 1.
func designSpline() spline {
	fixed := spline{1: 0.5}
	free := []spline{{0: 1, 1: -1}, {2: 1}, {3: 1}, {4: 1, 5: -1}, {6: 1}, {7: 1}, {8: 1, 9: -1}}
	var goals []goal
	for _, f := range grid(0.005, sourcePassband/2) {
		_, want := fixed.response(f)
		g := make(goal, len(want))
		for _, part := range free {
			_, errors := part.response(f)
			for i := range g {
				g[i] = append(g[i], errors[i])
			}
		}
		for i := range g {
			g[i] = append(g[i], -want[i])
		}
		goals = append(goals, g)
	}
	amounts, _ := minimax(goals)
	for i, part := range free {
		floats.AddScaled(fixed[:], amounts[i], part[:])
	}
	return fixed
}

// symmetric designs the taps of a symmetric filter, at these distances from its centre. Together
// with a later stage whose gain is given by after, it has a gain of 1 up to pass and of 0 from stop
// to top. An error in the passband may be tolerance times that in the stopband, except at 0 Hz.
func symmetric(distances []float64, pass, stop, top, tolerance float64, after func(f float64) float64) (taps []float64, worst float64) {
	var goals []goal
	want := func(f, gain, weight float64) {
		var row []float64
		for _, d := range distances {
			row = append(row, after(f)*math.Cos(2*math.Pi*f*d)*(1+math.Min(1, 2*d)))
		}
		goals = append(goals, goal{scaled(weight, append(row, gain))})
	}
	want(0, 1, 1)
	for _, f := range grid(0, pass) {
		want(f, 1, 1/tolerance)
	}
	for _, f := range grid(stop, top) {
		want(f, 0, 1)
	}
	want(top, 0, 10)
	return minimax(goals)
}

// quantize mirrors half of a filter and rounds it so that it sums to exactly gain,
// which lets a constant through unchanged. A filter of odd length gets a zero at its end,
// because the kernels take taps in pairs.
func quantize(half []float64, odd bool, gain int) []int {
	taps := slices.Clone(half)
	slices.Reverse(taps)
	if odd {
		half = append(slices.Clone(half[1:]), 0)
	}
	taps = append(taps, half...)
	floats.Scale(float64(gain)/floats.Sum(taps), taps)
	whole := rounded(taps)
	for _, tap := range whole {
		gain -= tap
	}
	centre := len(whole)/2 - 1
	if !odd {
		gain /= 2
		whole[centre+1] += gain
	}
	whole[centre] += gain
	return whole
}

func rounded(x []float64) (whole []int) {
	for _, v := range x {
		whole = append(whole, int(math.Round(v)))
	}
	return whole
}

// lowpass returns the shortest filter whose gain is within ripple of 1 up to pass, and below level from stop on.
func lowpass(pass, stop, level, ripple float64, gain int) []int {
	for distances := []float64{0, 1, 2}; ; distances = append(distances, float64(len(distances))) {
		half, worst := symmetric(distances, pass, stop, 0.5, ripple/level, func(float64) float64 { return 1 })
		if worst <= level {
			return quantize(half, true, gain)
		}
	}
}

func main() {
	var out bytes.Buffer
	list := func(x []int) string { return fmt.Sprintf("%#v", x)[len("[]int"):] }
	fmt.Fprint(&out, "// Code generated by design.go. DO NOT EDIT.\n\npackage resample\n\n")
	fmt.Fprint(&out, "import \"github.com/goail/goail/mixer/internal/kernel\"\n\n")

	s := designSpline()
	fmt.Fprint(&out, "var smoothSpline = &kernel.Spline{")
	for row := range slices.Chunk(rounded(scaled(unityTap, s[:])), 2) {
		fmt.Fprintf(&out, "%s, ", list(row))
	}

	taps, _ := symmetric([]float64{0, 1, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5}, sourcePassband, 1-sourcePassband, 1, 330,
		func(f float64) float64 { gain, _ := s.response(f / 2); return gain })
	fmt.Fprint(&out, "}\n\n")
	doubler := func(name string, gain int) {
		fmt.Fprintf(&out, "var %s = doubling{\nexisting: []int16%s,\nbetween: []int16%s,\n}\n\n",
			name, list(quantize(append(taps[:2:2], make([]float64, 6)...), true, gain)), list(quantize(taps[2:], false, gain)))
	}
	// The filters together halve the level, to leave room for overshoot. Where there is a lowpass,
	// it does part of that and the doubler the rest, which adds the least rounding noise.
	const bandGain = unityTap * 5 / 8
	doubler("doubler", unityTap/2)
	doubler("doublerAfterBand", unityTap*4/5)

	// The halver can be short, because the band's lowpass that follows removes the aliases that it lets through.
	fmt.Fprintf(&out, "var halver = []int16%s\n\n", list(lowpass(outputPassband/4, 0.5-outputStopband/4, 3e-4, 0.002, unityTap)))

	fmt.Fprint(&out, "// SteepHalver is a lowpass for halving a rate. It keeps up to 0.42 of the new rate, and removes from 0.52 on.\n")
	fmt.Fprintf(&out, "var SteepHalver = []int16%s\n\n", list(lowpass(0.42/2, 0.52/2, 2.5e-4, 0.01, unityTap)))

	// Each band covers an eighth of an octave of steps.
	fmt.Fprint(&out, "var bands = []band{\n")
	for eighth := 2.0; eighth <= 16; eighth++ {
		slowest, fastest := math.Exp2((eighth-1)/8), math.Exp2(eighth/8)
		if eighth == 2 {
			slowest = 1.1
		}
		taps := lowpass(outputPassband/slowest, min(outputStopband/fastest, 0.49), 3e-4, 0.01, bandGain)
		fmt.Fprintf(&out, "{%#x, []int16%s},\n", uint64(fastest*(1<<32)), list(taps))
	}
	fmt.Fprint(&out, "}\n")

	source, err := format.Source(out.Bytes())
	if err == nil {
		err = os.WriteFile("filters.go", source, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
