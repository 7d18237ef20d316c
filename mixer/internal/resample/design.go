//go:build ignore

// This program designs the resampler's filters and writes filters.go.
//
// Each design is a minimax fit by Lawson's method: least squares, again and again,
// with more weight wherever the error is largest.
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
	passShare = 0.36            // of the source rate: what must come through clean
	passLimit = 16000.0 / 44100 // of the output rate: what must come through at all
	stopLimit = 30000.0 / 44100 // of the output rate: what must not
	one       = 1 << 15
)

// A goal is a few equations whose joint error counts as one. Each row ends in its wanted value.
type goal [][]float64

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

// A spline is the argument of kernel.NewSpline, row after row.
type spline [10]float64

// response returns the mean gain of s for a tone at f, and its departures from that between two frames.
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

// designSpline lets the treble droop, which the doubler makes up for, and spends its
// freedom on giving the same gain at every phase. Its weights always sum to 1.
func designSpline() spline {
	fixed := spline{1: 0.5}
	free := []spline{{0: 1, 1: -1}, {2: 1}, {3: 1}, {4: 1, 5: -1}, {6: 1}, {7: 1}, {8: 1, 9: -1}}
	var goals []goal
	for _, f := range grid(0.005, passShare/2) {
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

// symmetric fits the taps at these distances from the centre, followed by another
// filter, to a gain of 1 up to pass and of 0 from stop to top. An error in the
// passband may be ease times that in the stopband, except at 0 Hz.
func symmetric(distances []float64, pass, stop, top, ease float64, after func(f float64) float64) (taps []float64, worst float64) {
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
		want(f, 1, 1/ease)
	}
	for _, f := range grid(stop, top) {
		want(f, 0, 1)
	}
	want(top, 0, 10)
	return minimax(goals)
}

// quantize mirrors half of a filter and rounds it so that it sums to exactly gain,
// which lets a constant through unchanged. An odd filter gains a zero at its end.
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

// lowpass returns the shortest filter that keeps up to pass and is at level from stop on.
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
	fmt.Fprint(&out, "var smoothTerms = [5][2]int16{")
	for row := range slices.Chunk(rounded(scaled(one, s[:])), 2) {
		fmt.Fprintf(&out, "%s, ", list(row))
	}

	taps, _ := symmetric([]float64{0, 1, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5}, passShare, 1-passShare, 1, 330,
		func(f float64) float64 { gain, _ := s.response(f / 2); return gain })
	fmt.Fprint(&out, "}\n\n")
	doubler := func(name string, gain int) {
		fmt.Fprintf(&out, "var %s = kernel.Doubler{\nExisting: [4]int16%s,\nBetween: [16]int16%s,\n}\n\n",
			name, list(quantize(taps[:2], true, gain)), list(quantize(taps[2:], false, gain)))
	}
	// Either way the level is halved, to leave room for overshoot. Sharing that out adds the least noise.
	const bandGain = one * 5 / 8
	doubler("doubler", one/2)
	doubler("doublerAfterBand", one*4/5)

	// At the steps where the halver is used, a band's filter removes whatever it lets fold back.
	fmt.Fprintf(&out, "var halver = []int16%s\n\n", list(lowpass(passLimit/4, 0.5-stopLimit/4, 3e-4, 0.002, one)))

	fmt.Fprint(&out, "// SteepHalver is a lowpass for halving a rate. It keeps up to 0.42 of the new rate, and removes from 0.52 on.\n")
	fmt.Fprintf(&out, "var SteepHalver = []int16%s\n\n", list(lowpass(0.42/2, 0.52/2, 2.5e-4, 0.01, one)))

	fmt.Fprint(&out, "var bands = []band{\n")
	for eighth := 2.0; eighth <= 16; eighth++ {
		slowest, fastest := math.Exp2((eighth-1)/8), math.Exp2(eighth/8)
		if eighth == 2 {
			slowest = 1.1
		}
		taps := lowpass(passLimit/slowest, min(stopLimit/fastest, 0.49), 3e-4, 0.01, bandGain)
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
