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
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	sourcePassband = 0.36            // Tones up to this share of the source's rate must keep their level,
	sourceEdge     = 0.40            // and up to this share nearly so,
	outputPassband = 16000.0 / 44100 // if they land below this share of the output's rate.
	sourceStopband = 1 - 0.45        // Images from this share of the source's rate on must be removed,
	outputStopband = 30000.0 / 44100 // and so must what would land above this share of the output's.
	unityTap       = 1 << 15         // A tap of this size is a gain of 1.

	// bandGain is the level at which the spline gets its frames. It is low enough that no input can overshoot 16 bits.
	bandGain = unityTap * 13 / 32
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
// It lets high tones lose level, because the lowpass before it makes up for that. The weights always sum to 1.
func designSpline() spline {
	fixed := spline{1: 0.5}
	free := []spline{{0: 1, 1: -1}, {2: 1}, {3: 1}, {4: 1, 5: -1}, {6: 1}, {7: 1}, {8: 1, 9: -1}}
	var goals []goal
	// The fit goes a little past the edge, where the lowpass has not yet lowered a tone by much.
	for _, f := range grid(0.005, (sourceEdge+0.01)/2) {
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

// A shape says what a lowpass must do.
type shape struct {
	pass, ripple float64 // Up to pass, its gain is within ripple of 1.
	edge         float64 // If this is above pass, the gain there is 0.4 to 0.8 dB down. Falling early hides the spline's errors, which grow with frequency.
	stop, level  float64 // From stop on, its gain is below level.
	before       *spline // If this is not nil, the gains are those of the lowpass and the spline together.
}

// goals returns the goals for a symmetric filter whose taps sum to gain. The unknowns are the taps
// at these distances from its centre. The shape is met if no error is above 1.
func (s shape) goals(distances []float64, gain float64) (goals []goal) {
	want := func(f, response, tolerance float64) {
		later := 1.0
		if s.before != nil {
			later, _ = s.before.response(f)
		}
		var row []float64
		for _, d := range distances {
			row = append(row, later*math.Cos(2*math.Pi*f*d)*min(1+d, 2)/gain)
		}
		goals = append(goals, goal{scaled(1/tolerance, append(row, response))})
	}
	for _, f := range grid(0, s.pass) {
		want(f, 1, s.ripple)
	}
	if s.edge > s.pass {
		want(s.edge, 0.93, 0.02)
	}
	for _, f := range grid(s.stop, 0.5) {
		want(f, 0, s.level)
	}
	// The even and the odd taps must each sum to exactly half of the gain, which lets a constant through unchanged.
	want(0, 1, 1e-6)
	want(0.5, 0, 1e-6)
	return goals
}

// taps returns the shortest filter of this shape whose taps sum to gain. It ends with a zero
// that makes its length a multiple of 4, because the kernels take the taps of each half in pairs.
func (s shape) taps(gain float64) []int {
	distances := []float64{2, 3, 1, 0}
	for {
		if _, worst := minimax(s.goals(distances, gain)); worst <= 1 {
			break
		}
		n := float64(len(distances))
		distances = slices.Insert(distances, len(distances)-2, n, n+1)
	}
	// Rounding all taps at once would raise the stopband by several dB. So after each tap is
	// rounded, the rest are fitted again to make up for it. The two nearest the centre come last.
	goals, taps, centre := s.goals(distances, gain), make([]int, 2*len(distances)), len(distances)-1
	for _, d := range distances {
		rest, _ := minimax(goals)
		tap := math.Round(rest[0])
		taps[centre-int(d)], taps[centre+int(d)] = int(tap), int(tap)
		for _, g := range goals {
			g[0][len(rest)] -= tap * g[0][0]
			g[0] = g[0][1:]
		}
	}
	return taps
}

func main() {
	var out bytes.Buffer
	list := func(x []int) string { return strings.Replace(fmt.Sprintf("%#v", x), "int", "int16", 1) }
	fmt.Fprint(&out, "// Code generated by design.go. DO NOT EDIT.\n\npackage resample\n\n")
	fmt.Fprint(&out, "import \"github.com/goail/goail/mixer/internal/kernel\"\n\n")

	smooth := designSpline()
	fmt.Fprint(&out, "var smoothSpline = &kernel.Spline{")
	for row := range slices.Chunk(scaled(unityTap, smooth[:]), 2) {
		fmt.Fprintf(&out, "{%.0f, %.0f}, ", row[0], row[1])
	}
	fmt.Fprintf(&out, "}\n\n// smoothFullScale is what the filters and smoothSpline together make of full scale.\nconst smoothFullScale = %d << 15\n\n", bandGain)

	// The halver can be short, because the band's lowpass that follows removes the aliases that it lets through.
	halver := shape{pass: outputPassband / 4, ripple: 0.002, stop: 0.5 - outputStopband/4, level: 3e-4}
	fmt.Fprintf(&out, "var halver = lowpass{\nfirst: %s,\nlater: %s,\n}\n\n", list(halver.taps(unityTap/2)), list(halver.taps(unityTap)))

	steep := shape{pass: 0.42 / 2, ripple: 0.01, stop: 0.52 / 2, level: 2.5e-4}
	fmt.Fprint(&out, "// SteepHalver is a lowpass for halving a rate. It keeps up to 0.42 of the new rate, and removes from 0.52 on.\n")
	fmt.Fprintf(&out, "var SteepHalver = %s\n\n", list(steep.taps(unityTap)))

	// The first band's lowpass is shaped by the source's rate, and the others by the output's.
	fmt.Fprint(&out, "var bands = []band{\n")
	band := shape{pass: sourcePassband / 2, ripple: 0.02, edge: sourceEdge / 2, level: 7e-5, before: &smooth}
	for _, fastest := range []float64{2.5, 2.9, 3.3, 3.65, 4} {
		band.stop = min(sourceStopband/2, outputStopband/fastest)
		fmt.Fprintf(&out, "newBand(%v, lowpass{\nfirst: %s,\nlater: %s,\n}),\n", fastest, list(band.taps(bandGain)), list(band.taps(2*bandGain)))
		band.pass, band.edge = outputPassband/fastest, 0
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
