package resample

import "github.com/goail/goail/mixer/internal/kernel"

// A Reader resamples one span at a time. [Reader.Span] says which source frames are needed.
// Then, for each channel, [Reader.Load] filters those frames and [Reader.AddTo] reads the
// result. A Reader keeps nothing from one span to the next, so one serves all voices.
type Reader struct {
	scratch [2][2 * MaxSpan]int16 // Each filter reads one of these and writes the other.

	plan    *Plan
	lengths [maxHalvings + 1]int // How many frames each lowpass writes, and then the doubler.
	start   Position             // Where the spline starts in frames.
	first   int64                // The number of frames[0], as Plan.splinePosition counts.
	needed  int                  // How many of frames the spline will read.

	frames []int16  // What the spline reads.
	pos    Position // Where it reads next.
}

// Span prepares for n output frames that start at pos, and returns the source frames that
// they need. [Plan.SpanFrames] gives the limit for n.
func (r *Reader) Span(p *Plan, pos Position, n int) (from int64, frames int) {
	r.plan, r.start = p, p.splinePosition(pos)
	r.first = r.start.Frame
	if p.doubler != nil {
		r.first &^= 1 // The doubler writes pairs of frames.
	}
	r.start.Frame -= r.first
	r.needed = int(r.start.After(n-1, p.splineStep).Frame) + splineWidth
	if p.doubler == nil {
		return r.first, r.needed
	}

	// Work back through the filters, from what each must write to what it must read.
	frames = wholeGroups((r.needed + 1) / 2)
	r.lengths[p.lowpassCount] = 2 * frames
	from, frames = r.first/2-int64(len(p.doubler.between)/2-1), frames+len(p.doubler.between)
	for i := p.lowpassCount - 1; i >= 0; i-- {
		filter := &p.lowpasses[i]
		r.lengths[i] = wholeGroups(frames)
		from = from*int64(filter.stride) - int64(len(filter.taps)/2-1)
		frames = r.lengths[i]*filter.stride + len(filter.taps)
	}
	return from, frames
}

func wholeGroups(frames int) int { return (frames + kernel.Group - 1) &^ (kernel.Group - 1) }

// Load filters one channel of the span. src must not change before the last call of AddTo.
func (r *Reader) Load(src []int16) {
	p := r.plan
	r.pos, r.frames = r.start, src
	if p.doubler == nil {
		return
	}
	for i := range p.lowpassCount {
		dst := r.scratch[i%2][:r.lengths[i]]
		kernel.Lowpass(dst, src, p.lowpasses[i].taps, p.lowpasses[i].stride)
		src = dst
	}
	n := r.lengths[p.lowpassCount]
	halves := r.scratch[p.lowpassCount%2][:n]
	kernel.Lowpass(halves[:n/2], src, p.doubler.existing, 1)
	kernel.Lowpass(halves[n/2:], src, p.doubler.between, 1)
	r.frames = r.scratch[1-p.lowpassCount%2][:n]
	kernel.Join(r.frames, halves[:n/2], halves[n/2:])
}

// AddTo adds the channel's next frames to left and right. At a gain of 1, full scale is 1.
func (r *Reader) AddTo(left, right []float32, gainLeft, gainRight float32) {
	p := r.plan
	pos := uint64(r.pos.Frame)<<32 | uint64(r.pos.Fraction)
	kernel.Interpolate(left, right, r.frames, pos, uint64(p.splineStep), p.spline, gainLeft/splineFullScale, gainRight/splineFullScale)
	r.pos = r.pos.After(len(left), p.splineStep)
}
