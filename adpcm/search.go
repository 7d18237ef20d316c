package adpcm

import (
	"cmp"
	"math"
	"slices"
)

// The nearest code is not always the best: a code also sets the next step, and a worse sample
// now can buy a step that suits those to come. So the encoders search a trellis. They sort
// sequences of codes into classes by their step and by the sign of their last error, and at
// each sample keep the cheapest of each class.

const classes = 32 // steps that are far apart share one

// A coder is a codec, and for MS one of its predictors, as a search sees it.
type coder interface {
	// follow moves each of paths on by the code that comes nearest to sample.
	follow(paths []path, sample int32)
	// branch offers to next the codes that t allows, after each of paths.
	branch(next *survivors, paths []path, t target)
}

// target is a sample, and how many codes to try on each side of the one nearest to it.
type target struct{ sample, below, above int32 }

func newTarget(sample int16) target {
	// Near full scale the decoder's clamp hides an overshoot, so any step can be had cheaply.
	const nearlyFull, all = 32000, 15
	t := target{int32(sample), 1, 1}
	if sample > nearlyFull {
		t.above = all
	} else if sample < -nearlyFull {
		t.below = all
	}
	return t
}

// path is the end of a sequence of codes.
type path struct {
	cost int64 // the sum of squared errors
	state
	link
}

// link leads back along a path.
type link struct {
	parent uint8 // a place among the paths of the sample before
	code   uint8
}

// advance moves p on to s, whose sample stands for the given one.
func (p *path) advance(s state, code uint8, sample int32) {
	p.cost += square(sample - s.last)
	p.state, p.code = s, code
}

func square(v int32) int64 { return int64(v) * int64(v) }

// survivors holds the cheapest path of each class.
type survivors [classes]path

const noPath = math.MaxInt64 // the cost in an empty class

// offer considers the path from parent to s. Steps of about the same size have the same rank.
func (v *survivors) offer(parent *path, via link, s state, rank uint32, sample int32) {
	miss := sample - s.last
	holder := &v[(rank<<1|uint32(miss)>>31)%classes]
	if cost := parent.cost + square(miss); cost < holder.cost {
		*holder = path{cost, s, via}
	}
}

// result is a way to encode some samples.
type result struct {
	start, end state
	cost       int64
}

// greedy takes the nearest code for each of samples, from each of starts. It writes the
// codes from the first start, and returns the results, the cheapest first.
func greedy(codes []byte, samples []int16, c coder, starts ...state) []result {
	paths := appendStarts(nil, starts)
	for i, sample := range samples {
		c.follow(paths, int32(sample))
		codes[i] = paths[0].code
	}
	results := make([]result, len(paths))
	for i, p := range paths {
		results[i] = result{starts[i], p.state, p.cost}
	}
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(a.cost, b.cost) })
	return results
}

func appendStarts(paths []path, starts []state) []path {
	for _, start := range starts {
		paths = append(paths, path{state: start})
	}
	return paths
}

// trellis holds the memory that searches reuse.
type trellis struct {
	paths [classes]path
	next  survivors
	links [][classes]link // a row for each sample
}

// search writes a code for each of samples, from whichever of starts turns out best.
func (t *trellis) search(codes []byte, samples []int16, c coder, starts ...state) result {
	t.links = slices.Grow(t.links[:0], len(samples))[:len(samples)]
	paths := appendStarts(t.paths[:0], starts)
	for i, sample := range samples {
		for class := range t.next {
			t.next[class].cost = noPath
		}
		c.branch(&t.next, paths, newTarget(sample))
		paths = paths[:0]
		for class := range t.next {
			if p := &t.next[class]; p.cost != noPath {
				t.links[i][len(paths)] = p.link
				paths = append(paths, *p)
			}
		}
	}

	best := 0
	for i, p := range paths {
		if p.cost < paths[best].cost {
			best = i
		}
	}
	at := best
	for i, row := range slices.Backward(t.links) {
		codes[i], at = row[at].code, int(row[at].parent)
	}
	return result{starts[at], paths[best].state, paths[best].cost}
}
