// Package resample reads a sound at any rate with its band limited.
//
// One long filter with a row for every phase would need a table larger than the
// processor's first cache. So the work is done in steps that need none: a fixed
// filter doubles the rate, and at that rate a four-point spline is accurate enough.
// A source that is read quickly goes through a lowpass first. No step keeps state,
// so the result depends on the position alone, whatever the pitch was before.
package resample

//go:generate go run design.go

import (
	"sort"

	"github.com/goail/goail/mixer/internal/kernel"
)

// A Step is the source frames for each output frame, in 32.32 fixed point.
type Step uint64

const (
	// Unity is the step of a source at the output rate.
	Unity Step = 1 << 32
	// MaxStep is the largest step.
	MaxStep = Unity << (maxHalvings + 1)

	// History bounds how far before a position its span starts.
	History = 1024
	// MaxSpan bounds the source frames of one [Reader.Span].
	MaxSpan = maxAdvance + 4096

	maxHalvings = 5
	maxAdvance  = 4096
	// grain keeps positions exact however often they are halved.
	grain = Step(1) << maxHalvings
	// Up to this step, which lets 48 kHz in, nothing can fold back below 19 kHz.
	unfiltered = Unity * 11 / 10
)

// NewStep returns the nearest step that can be used.
func NewStep(ratio float64) Step {
	return min(max(Step(ratio*float64(Unity/grain)+0.5), 1), MaxStep/grain) * grain
}

// A Position is a place in a source.
type Position struct {
	Frame    int64
	Fraction uint32
}

// After returns the position n steps later.
func (p Position) After(n int, step Step) Position {
	distance := uint64(p.Fraction) + uint64(n)*uint64(step)
	return Position{p.Frame + int64(distance>>32), uint32(distance)}
}

// StepsBefore returns how many of the next n steps start before the frame end.
func (p Position) StepsBefore(end int64, n int, step Step) int {
	switch {
	case p.Frame >= end:
		return 0
	case p.After(n, step).Frame < end:
		return n
	}
	return int((uint64(end-p.Frame)<<32 - uint64(p.Fraction) + uint64(step) - 1) / uint64(step))
}

// A band is the lowpass for steps up to fastest.
type band struct {
	fastest Step
	taps    []int16
}

type lowpass struct {
	taps   []int16
	stride int
}

var (
	smooth = kernel.NewSpline(smoothTerms)
	// Half of a linear interpolation, since a weight of 1 does not fit.
	straight = kernel.NewSpline([5][2]int16{{0, 1 << 13}, {0, -1 << 13}})
)

// A Plan is the filters for one step.
type Plan struct {
	step       Step
	doubler    *kernel.Doubler // nil when frames are interpolated as they are
	count      int             // of lowpasses
	halvings   int             // how many of them have a stride of 2
	spline     *kernel.Spline
	splineStep uint64
	scale      float32 // from what the spline gives to full scale 1
	lowpasses  [maxHalvings]lowpass
}

// NewPlan plans for a step. A linear plan uses no filter at all, which at [Unity]
// and on whole frames copies the source exactly.
func NewPlan(step Step, linear bool) Plan {
	const halfOfQ15Squared = 1 << 29
	p := Plan{step: step, spline: straight, splineStep: uint64(step), scale: 1.0 / halfOfQ15Squared}
	if linear {
		return p
	}
	p.doubler = &doubler
	if step > unfiltered {
		for ; step > 4*Unity; step /= 2 {
			p.add(halver, 2)
		}
		band := bands[sort.Search(len(bands), func(i int) bool { return bands[i].fastest >= step })]
		if step > 2*Unity {
			p.add(band.taps, 2)
		} else {
			p.add(band.taps, 1)
		}
		p.doubler = &doublerAfterBand
	}
	p.spline, p.splineStep = smooth, uint64(p.step)<<1>>p.halvings
	return p
}

func (p *Plan) add(taps []int16, stride int) {
	p.lowpasses[p.count] = lowpass{taps, stride}
	p.count++
	p.halvings += stride - 1
}

// Step returns the step that p was made for.
func (p *Plan) Step() Step { return p.step }

// Longest returns how many of n output frames fit into one span.
func (p *Plan) Longest(n int) int {
	if Step(n)*p.step <= maxAdvance*Unity {
		return n
	}
	return int(maxAdvance*Unity/p.step) &^ (kernel.Group - 1) // whole vectors
}
