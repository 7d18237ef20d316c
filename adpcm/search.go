package adpcm

import (
	"cmp"
	"slices"
)

// The nearest code is not always the best one, because a code also sets the next step and the
// next prediction. So the encoders use the Viterbi algorithm. At each sample, a path through
// the codes may take the code just below the sample or the one just above it. Paths whose last
// five choices agree compete, and only the cheapest goes on, which leaves 32 paths.
//
// The functions in this file define the search. The AVX2 kernels give the same results.

// pathCount is the number of paths in a search. A path's number is its last choices, as bits.
const pathCount = 32

// paths holds the ends of the paths, laid out for vector instructions.
type paths struct {
	last, older, step [pathCount]int16    // These make up each path's state.
	predictor         [pathCount][2]int16 // For IMA it is imaPredictor.
	cost              [pathCount]float32  // The sum of the costs of the path's choices.
}

func (p *paths) state(i int) state {
	return state{int32(p.last[i]), int32(p.older[i]), int32(p.step[i])}
}

func (p *paths) set(i int, s state, cost float32) {
	p.last[i], p.older[i], p.step[i], p.cost[i] = int16(s.last), int16(s.older), int16(s.step), cost
}

// A level is a code, numbered by the change that it makes: from -8, the greatest fall,
// to 7, the greatest rise.
const (
	lowestLevel  = -8
	highestLevel = 7
	levelRange   = highestLevel - lowestLevel
)

// floorDiv divides and rounds down. A result that is far below the range of levels may be inexact.
func floorDiv(dividend, divisor int32) int32 {
	const offset = 2 * levelRange // Go's division rounds down only if the result is positive.
	return (dividend+offset*divisor)/divisor - offset
}

// A linkRow leads from each path back to its parent. The link of path i is at [i%2][i/2]. It is twice
// the level that the path took, plus 1 if the parent is path (i+pathCount)/2 and not path i/2.
type linkRow [2][pathCount / 2]int16

// A choice is one of the two ways in which a path can go on.
type choice struct {
	state
	level int32
	cost  float32 // The cost of the whole path.
}

// choices sets the low and the high choice of path i, whose cost so far is given.
func (c Codec) choices(both *[2]choice, p *paths, i int, cost float32, t *target) {
	s := p.state(i)
	prediction := newPredictor(p.predictor[i]).predict(s)
	var under, limit int32
	if c == MS {
		under, limit = floorDiv(t.sample-prediction, s.step), msLevelLimit(s.step)
	} else {
		under = imaLevelUnder(t.sample-prediction, s.step)
	}
	for side := range int32(2) {
		level := max(lowestLevel+side, min(under+int32(t.offsets[side]), highestLevel-1+side))
		var next state
		var step int32
		if c == MS {
			level = max(-limit, min(level, limit))
			next = s.nextMS(prediction, level)
			step = next.step
		} else {
			code := imaCode(level)
			next = s.nextIMA(code)
			step = imaSteps[s.step] * int32(imaHalfGrowth[code&^imaNegative]) >> 8
		}
		// The kernels have 16 bits for the error. A larger one is rare, and soon followed by smaller ones.
		sampleError, shortfall := clamp16(next.last-t.sample), max(int32(t.wantedStep)-step, 0)
		out := &both[side]
		out.state, out.level, out.cost = next, level, cost+float32(sampleError*sampleError+shortfall*shortfall)
	}
}

// oneIf turns a comparison into an index. A branch in its place would be mispredicted half of the time.
func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

// followPlain adds to each of the first n paths the cost of going through targets by itself, with no search.
//
// IMA always takes the cheaper choice. MS is followed through whole blocks, so it is simpler: it takes
// the nearest level, and caps the delta where the search limits the level. Only IMA's states are updated.
func (c Codec) followPlain(p *paths, n int, targets []target) {
	var both [2]choice
	for i := range n {
		s, weights := p.state(i), newPredictor(p.predictor[i])
		for at := range targets {
			t := &targets[at]
			if c == IMA {
				c.choices(&both, p, i, p.cost[i], t)
				cheaper := &both[oneIf(both[1].cost < both[0].cost)]
				p.set(i, cheaper.state, cheaper.cost)
				continue
			}
			prediction := weights.predict(s)
			level := floorDiv(t.sample-prediction+s.step/2, s.step)
			s = s.nextMS(prediction, max(lowestLevel, min(level, highestLevel)))
			s.step = min(s.step, msMaxDelta)
			sampleError := float32(t.sample - s.last)
			p.cost[i] += float32(sampleError * sampleError) // The conversion forbids a fused multiply-add.
		}
	}
}

// branchPlain moves all paths through targets, letting them compete, and writes a row of links
// for each target. Costs are kept relative to path 0, so that they stay precise as floats.
func (c Codec) branchPlain(p *paths, targets []target, links []linkRow) {
	const half = pathCount / 2
	var choices [2][2]choice // By parent, the lower and the upper, and then by side.
	for at := range targets {
		parents := *p
		for i := range half {
			c.choices(&choices[0], &parents, i, parents.cost[i]-parents.cost[0], &targets[at])
			c.choices(&choices[1], &parents, i+half, parents.cost[i+half]-parents.cost[0], &targets[at])
			for side := range 2 {
				isUpper := oneIf(choices[1][side].cost < choices[0][side].cost)
				winner := &choices[isUpper][side]
				p.set(2*i+side, winner.state, winner.cost)
				links[at][side][i] = int16(2*winner.level + isUpper)
			}
		}
	}
}

// A searcher holds the memory that searches reuse.
type searcher struct {
	codec   Codec
	paths   *paths // It is allocated by itself, which aligns it for the kernels.
	targets []target
	links   []linkRow
}

func newSearcher(codec Codec) *searcher { return &searcher{codec: codec, paths: new(paths)} }

// setSamples sets the samples that the next search encodes.
func (s *searcher) setSamples(samples []int16) { s.targets = appendTargets(s.targets[:0], samples) }

// search writes a code for each sample, and returns the state after the last.
func (s *searcher) search(codes []byte, start state, pair [2]int16) state {
	s.codec.lookAhead(s.targets, start, newPredictor(pair))
	s.links = slices.Grow(s.links[:0], len(s.targets))[:len(s.targets)]
	p := s.paths
	for i := range pathCount {
		p.set(i, start, 0)
		p.predictor[i] = pair
	}
	s.codec.branch(p, s.targets, s.links)

	best := slices.Index(p.cost[:], slices.Min(p.cost[:]))
	for at, i := len(s.links)-1, uint(best); at >= 0; at-- {
		link := s.links[at][i%2][i%pathCount/2]
		codes[at] = byte(link >> 1 & 15)
		if s.codec == IMA {
			codes[at] = imaCode(int32(link >> 1))
		}
		i = i/2 + uint(link&1)*pathCount/2
	}
	return p.state(best)
}

// A candidate is a way to start a block.
type candidate struct {
	predictor int // Its index among the coefficients.
	step      int32
	cost      float32
}

// measure sets each candidate's cost to that of encoding the first n samples greedily, with no search.
func (s *searcher) measure(candidates []candidate, header state, coefficients [][2]int16, n int) {
	for batch := range slices.Chunk(candidates, pathCount) {
		p := s.paths
		for i := range pathCount {
			c := batch[min(i, len(batch)-1)] // The kernels need valid values in their spare lanes.
			p.set(i, state{header.last, header.older, c.step}, 0)
			p.predictor[i] = coefficients[c.predictor]
		}
		s.codec.follow(p, len(batch), s.targets[:min(n, len(s.targets))])
		for i := range batch {
			batch[i].cost = p.cost[i]
		}
	}
}

// cheapest returns the first candidate of the least cost.
func cheapest(candidates []candidate) candidate {
	return slices.MinFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
}
