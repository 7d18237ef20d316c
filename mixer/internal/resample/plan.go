package resample

import (
	"sort"

	"github.com/goail/goail/mixer/internal/kernel"
)

// A lowpass holds one filter at two gains. The first filter that a source meets lowers its level,
// which leaves room for overshoot.
type lowpass struct {
	first []int16
	later []int16 // These taps have twice the gain.
}

// A band is the lowpass that comes just before the spline, for a range of the spline's steps.
// It removes images and what would alias, and raises the treble that the spline will lower.
type band struct {
	maxStep Step
	lowpass
	// Doubling a rate means putting a zero after each frame and then filtering. These are the halves of
	// the later taps that miss the zeros, for a frame that falls on one of the source's and for one between two.
	existing, between []int16
}

func newBand(maxStep float64, filter lowpass) band {
	n := len(filter.later) / 2
	b := band{NewStep(maxStep), filter, make([]int16, n), make([]int16, n)}
	kernel.Split(b.between, b.existing, filter.later)
	return b
}

// A weight of 1 does not fit in 16 bits, so the linear spline halves the level.
var linearSpline = &kernel.Spline{{0, 1 << 13}, {0, -1 << 13}}

const linearFullScale = 1 << 29

// filtering identifies a plan's filters. Plans that agree in it give the spline the same frames.
type filtering struct {
	band *band // It is nil if the spline reads the source directly.
	// octaves is how far the band's rate is below twice the source's. At 0 the band doubles the
	// rate, at 1 it keeps it, and each further octave puts a halver before it.
	octaves int
}

// A Plan holds the filters and the spline for one step.
type Plan struct {
	step Step
	filtering
	spline     *kernel.Spline
	splineStep Step    // The step in the frames that the spline reads.
	fullScale  float32 // What the spline gives for a source at full scale.
}

// NewPlan returns the plan for a step. A linear plan uses no filter, so at [Unity] and
// on whole frames it copies the source exactly.
func NewPlan(step Step, linear bool) Plan {
	if linear {
		return Plan{step: step, spline: linearSpline, splineStep: step, fullScale: linearFullScale}
	}
	p := Plan{step: step, spline: smoothSpline, splineStep: 2 * step, fullScale: smoothFullScale}
	for ; p.splineStep > 4*Unity; p.splineStep /= 2 {
		p.octaves++
	}
	p.band = &bands[sort.Search(len(bands), func(i int) bool { return bands[i].maxStep >= p.splineStep })]
	return p
}

func (p *Plan) doubles() bool { return p.band != nil && p.octaves == 0 }

// stage returns the taps of filter i of a plan that does not double, and every how many frames it keeps one.
// There are as many filters as octaves.
func (p *Plan) stage(i int) (taps []int16, stride int) {
	filter, stride := &halver, 2
	if i == p.octaves-1 {
		filter, stride = &p.band.lowpass, 1
	}
	if i == 0 {
		return filter.first, stride
	}
	return filter.later, stride
}

// LookAhead returns how many output frames pass between the moment that a source frame first affects
// the output and the moment that the position reaches it.
func (p *Plan) LookAhead() int64 {
	// This counts half frames of the source. The spline reads two frames ahead.
	reach := 2 * 2
	if p.band != nil {
		reach = (2 + len(p.band.later)/2) << p.octaves
		for i := 1; i < p.octaves; i++ {
			reach += len(halver.later) / 2 << i
		}
	}
	return int64(Step(reach)*Unity/2/p.step) + 1
}

// Step returns the step that p was made for.
func (p *Plan) Step() Step { return p.step }

// SpanFrames returns how many of n output frames fit into one span.
func (p *Plan) SpanFrames(n int) int {
	if Step(n)*p.step <= maxAdvance*Unity {
		return n
	}
	// A multiple of the group size leaves nothing to the slow, plain kernels.
	return int(maxAdvance*Unity/p.step) &^ (kernel.Group - 1)
}

// splineWidth is the number of frames that the spline reads for one position.
const splineWidth = 4

// splinePosition converts a position in the source to one in the frames that the spline reads.
// Its Frame is the first of the four. Those frames are numbered from the start of the source,
// so halving keeps the same ones wherever a span starts.
func (p *Plan) splinePosition(pos Position) Position {
	if p.band == nil {
		return Position{pos.Frame - 1, pos.Fraction}
	}
	halved := pos.Frame >> p.octaves
	rest := uint64(pos.Frame-halved<<p.octaves)<<32 | uint64(pos.Fraction)
	rest = 2 * rest >> p.octaves
	return Position{2*halved + int64(rest>>32) - 1, uint32(rest)}
}
