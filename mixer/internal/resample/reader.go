package resample

import "github.com/goail/goail/mixer/internal/kernel"

// A Reader resamples one span at a time. [Reader.Span] says which source frames are needed.
// Then, for each channel, [Reader.Load] filters those frames and [Reader.AddTo] reads the
// result. A Reader keeps nothing from one span to the next, so one serves all voices.
type Reader struct {
	scratch [2][2 * MaxSpan]int16 // Each filter reads one of these and writes the other.

	plan    *Plan
	lengths [maxOctaves]int // How many frames each filter writes.
	start   Position        // Where the spline starts in frames.
	first   int64           // The number of frames[0], as Plan.splinePosition counts.
	needed  int             // How many of frames the spline will read.

	frames []int16  // What the spline reads.
	pos    Position // Where it reads next.
}

// Span prepares for n output frames that start at pos, and returns the source frames that
// they need. [Plan.SpanFrames] gives the limit for n.
func (r *Reader) Span(p *Plan, pos Position, n int) (from int64, frames int) {
	r.plan, r.start = p, p.splinePosition(pos)
	r.first = r.start.Frame
	if p.doubles() {
		r.first &^= 1 // Doubling writes pairs of frames.
	}
	r.start.Frame -= r.first
	r.needed = int(r.start.After(n-1, p.splineStep).Frame) + splineWidth

	// Work back through the filters, from what each must write to what it must read.
	from, frames = r.first, r.needed
	if p.doubles() {
		from, frames = r.prepare(0, from/2, (frames+1)/2, p.band.between, 1)
	}
	for i := p.octaves - 1; i >= 0; i-- {
		taps, stride := p.stage(i)
		from, frames = r.prepare(i, from, frames, taps, stride)
	}
	return from, frames
}

// prepare notes that filter i must write n frames from first on, and returns the frames that it will read.
func (r *Reader) prepare(i int, first int64, n int, taps []int16, stride int) (from int64, frames int) {
	r.lengths[i] = (n + kernel.Group - 1) &^ (kernel.Group - 1)
	return first*int64(stride) - int64(len(taps)/2-1), r.lengths[i]*stride + len(taps)
}

// Load filters one channel of the span. src must not change before the last call of AddTo.
func (r *Reader) Load(src []int16) {
	p := r.plan
	r.pos, r.frames = r.start, src
	if p.doubles() {
		n := r.lengths[0]
		existing, between := r.scratch[0][:n], r.scratch[0][n:2*n]
		kernel.Lowpass(existing, src, p.band.existing, 1)
		kernel.Lowpass(between, src, p.band.between, 1)
		r.frames = r.scratch[1][:2*n]
		kernel.Join(r.frames, existing, between)
	}
	for i := range p.octaves {
		taps, stride := p.stage(i)
		filtered := r.scratch[i%2][:r.lengths[i]]
		kernel.Lowpass(filtered, r.frames, taps, stride)
		r.frames = filtered
	}
}

// AddTo adds the channel's next frames to left and right. At a gain of 1, full scale is 1.
func (r *Reader) AddTo(left, right []float32, gainLeft, gainRight float32) {
	p := r.plan
	pos := uint64(r.pos.Frame)<<32 | uint64(r.pos.Fraction)
	kernel.Interpolate(left, right, r.frames, pos, uint64(p.splineStep), p.spline, gainLeft/p.fullScale, gainRight/p.fullScale)
	r.pos = r.pos.After(len(left), p.splineStep)
}
