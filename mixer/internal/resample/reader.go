package resample

import "github.com/goail/goail/mixer/internal/kernel"

// A Reader resamples a stretch at a time: Span says which source frames that takes, and then,
// for each channel, Load filters them and AddTo reads the result. One Reader serves all voices.
type Reader struct {
	scratch [2][2 * MaxSpan]int16 // A span may be doubled without having been halved.

	plan    *Plan
	lengths [maxHalvings + 1]int // what each lowpass writes, and then the doubler
	start   uint64               // the first position in frames
	frames  []int16              // what the spline reads
	pos     uint64
}

// Span works back through the filters from n output frames that start at pos.
func (r *Reader) Span(p *Plan, pos Position, n int) (from int64, frames int) {
	r.plan = p
	if p.doubler == nil {
		r.start = uint64(pos.Fraction)
		return pos.Frame - 1, r.splineReads(n)
	}
	// Halving keeps the same frames wherever a span starts, because it counts from frame 0.
	from = pos.Frame>>p.halvings - 1
	r.start = (uint64(pos.Frame-from<<p.halvings)<<32|uint64(pos.Fraction))<<1>>p.halvings - 1<<32
	frames = wholeGroups((r.splineReads(n) + 1) / 2)
	r.lengths[p.count] = 2 * frames
	from, frames = from-kernel.DoubleBefore, frames+kernel.DoubleBefore+kernel.DoubleAfter
	for i := p.count - 1; i >= 0; i-- {
		filter := &p.lowpasses[i]
		r.lengths[i] = wholeGroups(frames)
		from = from*int64(filter.stride) - int64(len(filter.taps)/2-1)
		frames = r.lengths[i]*filter.stride + len(filter.taps)
	}
	return from, frames
}

func (r *Reader) splineReads(n int) int {
	return int((r.start+uint64(n-1)*r.plan.splineStep)>>32) + 4
}

func wholeGroups(frames int) int { return (frames + kernel.Group - 1) &^ (kernel.Group - 1) }

// Load filters one channel of the span. AddTo may still read src.
func (r *Reader) Load(src []int16) {
	p := r.plan
	r.pos, r.frames = r.start, src
	if p.doubler == nil {
		return
	}
	for i := range p.count {
		dst := r.scratch[i%2][:r.lengths[i]]
		kernel.Lowpass(dst, src, p.lowpasses[i].taps, p.lowpasses[i].stride)
		src = dst
	}
	r.frames = r.scratch[p.count%2][:r.lengths[p.count]]
	kernel.Double(r.frames, src, p.doubler)
}

// AddTo adds the channel's next frames to left and right. At a gain of 1, full scale is 1.
func (r *Reader) AddTo(left, right []float32, gainLeft, gainRight float32) {
	p := r.plan
	kernel.Interpolate(left, right, r.frames, r.pos, p.splineStep, p.spline, gainLeft*p.scale, gainRight*p.scale)
	r.pos += uint64(len(left)) * p.splineStep
}
