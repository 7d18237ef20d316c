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
	// MaxSpan bounds the source frames of one [Plan.Span].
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

// A band is the lowpass for steps up to fastest. It halves the level, as the doubler
// does, to leave room for overshoot.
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
	step      Step
	lowpasses [maxHalvings]lowpass
	count     int  // of lowpasses
	halvings  int  // how many of them have a stride of 2
	filtered  bool // false when frames are interpolated as they are
}

// NewPlan plans for a step. A linear plan uses no filter at all, which at [Unity]
// and on whole frames copies the source exactly.
func NewPlan(step Step, linear bool) Plan {
	p := Plan{step: step, filtered: !linear}
	if linear || step <= unfiltered {
		return p
	}
	for ; step > 4*Unity; step /= 2 {
		p.lowpasses[p.count] = lowpass{halver, 2}
		p.count++
	}
	last := lowpass{bands[sort.Search(len(bands), func(i int) bool { return bands[i].fastest >= step })].taps, 1}
	p.halvings = p.count
	if step > 2*Unity {
		last.stride = 2
		p.halvings++
	}
	p.lowpasses[p.count] = last
	p.count++
	return p
}

// Step returns the step that p was made for.
func (p *Plan) Step() Step { return p.step }

// Longest returns how many of n output frames fit into one span.
func (p *Plan) Longest(n int) int {
	if Step(n)*p.step <= maxAdvance*Unity {
		return n
	}
	return int(maxAdvance * Unity / p.step)
}

// A Span is the source frames that some output needs.
type Span struct {
	From   int64
	Frames int

	lengths [maxHalvings + 1]int // what each lowpass writes, and then the doubler
	pos     uint64               // the first position, in what the spline reads
}

// Span works back through the filters from n output frames that start at pos.
func (p *Plan) Span(pos Position, n int) Span {
	if !p.filtered {
		return Span{From: pos.Frame - 1, Frames: splineReads(uint64(pos.Fraction), uint64(p.step), n), pos: uint64(pos.Fraction)}
	}
	// Halving keeps the same frames wherever a span starts, because it counts from frame 0.
	first := pos.Frame>>p.halvings - 1
	span := Span{pos: (uint64(pos.Frame-first<<p.halvings)<<32|uint64(pos.Fraction))<<1>>p.halvings - 1<<32}
	frames := wholeGroups((splineReads(span.pos, p.splineStep(), n) + 1) / 2)
	span.lengths[p.count] = 2 * frames
	first, frames = first-kernel.DoubleBefore, frames+kernel.DoubleBefore+kernel.DoubleAfter
	for i := p.count - 1; i >= 0; i-- {
		filter := p.lowpasses[i]
		span.lengths[i] = wholeGroups(frames)
		first = first*int64(filter.stride) - int64(len(filter.taps)/2-1)
		frames = span.lengths[i]*filter.stride + len(filter.taps)
	}
	span.From, span.Frames = first, frames
	return span
}

func (p *Plan) splineStep() uint64 { return uint64(p.step) << 1 >> p.halvings }

func splineReads(pos, step uint64, n int) int { return int((pos+uint64(n-1)*step)>>32) + 4 }

func wholeGroups(frames int) int { return (frames + kernel.Group - 1) &^ (kernel.Group - 1) }

// Scratch is the memory that filters work in.
type Scratch [2][MaxSpan]int16

// Filter prepares one channel of a span. The result lives in src or in scratch.
func (p *Plan) Filter(span *Span, src []int16, scratch *Scratch) Channel {
	const fullScale = 1 << 15
	const halved = 2.0 / fullScale / fullScale
	if !p.filtered {
		return Channel{src, span.pos, uint64(p.step), straight, halved}
	}
	for i, filter := range p.lowpasses[:p.count] {
		dst := scratch[i%2][:span.lengths[i]]
		kernel.Lowpass(dst, src, filter.taps, filter.stride)
		src = dst
	}
	dst := scratch[p.count%2][:span.lengths[p.count]]
	kernel.Double(dst, src, &doubler)
	channel := Channel{dst, span.pos, p.splineStep(), smooth, halved}
	if p.count > 0 {
		channel.scale *= 2
	}
	return channel
}

// A Channel is filtered frames, ready to be read at the output rate.
type Channel struct {
	frames    []int16
	pos, step uint64
	spline    *kernel.Spline
	scale     float32
}

// AddTo adds the channel's next frames to left and right. At a gain of 1, full scale is 1.
func (c *Channel) AddTo(left, right []float32, gainLeft, gainRight float32) {
	kernel.Interpolate(left, right, c.frames, c.pos, c.step, c.spline, gainLeft*c.scale, gainRight*c.scale)
	c.pos += uint64(len(left)) * c.step
}
