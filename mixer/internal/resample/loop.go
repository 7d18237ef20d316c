package resample

import "math/bits"

// A LoopCache keeps the filtered frames of one channel of a sound that repeats. After one pass,
// only the spline has to run. The result is exactly what the filters would have given.
//
// The filters change with the step, though not at all up to a step of 1.25. When they do,
// the cache starts again.
type LoopCache struct {
	period int // The number of source frames after which the sound repeats.

	filtering
	first  int64   // The number of frames[0], as Plan.splinePosition counts.
	length int     // The number of filtered frames after which they repeat.
	frames []int16 // When the cache is full, it has length frames and those that the spline reads beyond them.
}

// NewLoopCache returns an empty cache for a sound that repeats every period frames.
// It allocates all its memory now: twice as much as one channel of the period takes.
func NewLoopCache(period int) LoopCache {
	// The AVX-512 kernel is used only if it may load this far past the frames that it needs.
	const spare = 64
	return LoopCache{period: period, frames: make([]int16, 0, 2*period+spare)}
}

func (c *LoopCache) fullLength() int { return c.length + splineWidth - 1 }

// Save adds the frames that Load has just filtered to a cache.
// All source frames within [Reach] of the span's positions must belong to the repeating sound.
func (r *Reader) Save(c *LoopCache) {
	p := r.plan
	if p.band == nil {
		return
	}
	next := c.first + int64(len(c.frames))
	if c.filtering != p.filtering || r.first < c.first || r.first > next {
		// Halving keeps every second frame. If the period is odd, the next pass keeps the others,
		// so the filtered frames repeat only after more passes.
		c.length = 2 * c.period >> min(p.octaves, bits.TrailingZeros(uint(2*c.period)))
		c.filtering, c.first, c.frames = p.filtering, r.first, c.frames[:0]
		next = r.first
	}
	unsaved := r.frames[min(int(next-r.first), r.needed):r.needed]
	c.frames = append(c.frames, unsaved[:min(len(unsaved), c.fullLength()-len(c.frames))]...)
}

// Holds reports whether the cache is full of the frames that p's filters give.
func (c *LoopCache) Holds(p *Plan) bool {
	return c.filtering == p.filtering && len(c.frames) == c.fullLength()
}

// LoadSaved takes the place of Span and Load, for a cache that [LoopCache.Holds] the plan's frames.
// It returns how many of the n output frames from pos on AddTo may read, which is at least one.
// As for Save, the source frames around them must belong to the repeating sound.
func (r *Reader) LoadSaved(c *LoopCache, p *Plan, pos Position, n int) int {
	pos, length := p.splinePosition(pos), int64(c.length)
	pos.Frame -= c.first
	if pos.Frame < 0 || pos.Frame >= length {
		// Renumber the frames for the pass that pos is in, so that the next calls need no division.
		offset := (pos.Frame%length + length) % length
		c.first += pos.Frame - offset
		pos.Frame = offset
	}
	r.plan, r.frames, r.pos = p, c.frames, pos
	return pos.StepsBefore(length, n, p.splineStep)
}
