package resample

import (
	"sort"

	"github.com/goail/goail/mixer/internal/kernel"
)

// maxUnfilteredStep is the largest step that needs no lowpass. It is enough for a 48 kHz
// source, and no alias can land below 19 kHz.
const maxUnfilteredStep = Unity * 11 / 10

// A band is the lowpass for a range of steps, up to maxStep.
type band struct {
	maxStep Step
	taps    []int16
}

// A doubling holds two filters of one length, for the frames that fall on source frames and for those between them.
type doubling struct{ existing, between []int16 }

// A lowpass is a filter that keeps every stride-th frame.
type lowpass struct {
	taps   []int16
	stride int
}

// Both splines give values at which full scale is splineFullScale. A weight of 1 does not fit
// in 16 bits, so the linear spline halves the level. The filters do that for the smooth one,
// which also leaves room for their overshoot.
const splineFullScale = 1 << 29

var linearSpline = &kernel.Spline{{0, 1 << 13}, {0, -1 << 13}}

// filtering identifies a plan's filters. Plans that agree in it give the spline the same frames.
type filtering struct {
	doubler  *doubling // It is nil if the spline reads the source directly.
	band     *band     // It is nil if there is no lowpass.
	halvings int       // The number of lowpasses with a stride of 2.
}

// A Plan holds the filters and the spline for one step.
type Plan struct {
	step Step
	filtering
	spline     *kernel.Spline
	splineStep Step // The step in the frames that the spline reads.

	lowpassCount int
	lowpasses    [maxHalvings]lowpass
}

// NewPlan returns the plan for a step. A linear plan uses no filter, so at [Unity] and
// on whole frames it copies the source exactly.
func NewPlan(step Step, linear bool) Plan {
	if linear {
		return Plan{step: step, spline: linearSpline, splineStep: step}
	}
	p := Plan{step: step, spline: smoothSpline}
	p.doubler = &doubler
	if step > maxUnfilteredStep {
		for ; step > 4*Unity; step /= 2 {
			p.addLowpass(halver, 2)
		}
		p.band = &bands[sort.Search(len(bands), func(i int) bool { return bands[i].maxStep >= step })]
		if step > 2*Unity {
			p.addLowpass(p.band.taps, 2)
		} else {
			p.addLowpass(p.band.taps, 1)
		}
		p.doubler = &doublerAfterBand
	}
	p.splineStep = 2 * p.step >> p.halvings
	return p
}

func (p *Plan) addLowpass(taps []int16, stride int) {
	p.lowpasses[p.lowpassCount] = lowpass{taps, stride}
	p.lowpassCount++
	p.halvings += stride - 1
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
	if p.doubler == nil {
		return Position{pos.Frame - 1, pos.Fraction}
	}
	halved := pos.Frame >> p.halvings
	rest := uint64(pos.Frame-halved<<p.halvings)<<32 | uint64(pos.Fraction)
	rest = 2 * rest >> p.halvings
	return Position{2*halved + int64(rest>>32) - 1, uint32(rest)}
}
