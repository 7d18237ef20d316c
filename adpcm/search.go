package adpcm

import (
	"math"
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
	history   [pathCount][2]int16 // the last sample, and the one before it
	predictor [pathCount][2]int16 // in 256ths; for IMA it is imaPredictor
	cost      [pathCount]float32  // the sum of squared errors, and of charges for small steps
	step      [pathCount]int16    // IMA's step index, or MS's delta
}

func (p *paths) state(i int) state {
	return state{int32(p.history[i][0]), int32(p.history[i][1]), int32(p.step[i])}
}

func (p *paths) setState(i int, s state) {
	p.history[i], p.step[i] = [2]int16{int16(s.last), int16(s.older)}, int16(s.step)
}

// start makes path i begin at s.
func (p *paths) start(i int, s state, predictor [2]int16) {
	p.setState(i, s)
	p.predictor[i], p.cost[i] = predictor, 0
}

// A level is a code, numbered by the change that it makes: from -8, the greatest fall,
// to 7, the greatest rise.
const (
	lowestLevel  = -8
	highestLevel = 7
)

// A link leads from a path back to its parent. It is twice the level that the path took, plus
// upperParent if path i descends from path (i+pathCount)/2 and not from path i/2.
type link int16

const upperParent link = 1

// A target is a sample to be encoded.
type target struct {
	sample int32
	// The two choices are this many levels below and above the level just under the sample.
	below, above int32
	// wantedStep is the step size that the next few samples need.
	wantedStep float32
}

// appendTargets appends a target for each sample. It leaves their wantedStep at 0.
func appendTargets(targets []target, samples []int16) []target {
	// At full scale the decoder's clamp hides an overshoot, so the greatest change costs no more
	// than a small one, and it keeps the step large for the next edge.
	const fullScale, farthest = 32700, highestLevel - lowestLevel
	for _, sample := range samples {
		t := target{sample: int32(sample), above: 1}
		if sample > fullScale {
			t.above = farthest
		} else if sample < -fullScale {
			t.below = farthest
		}
		targets = append(targets, t)
	}
	return targets
}

// The search sees only five samples ahead, but a step may need longer to grow before a loud
// passage. So competing paths are charged for the square of what its step lacks.
// These values gave the least error on music and speech.
const (
	wantedStepDecay  = 54 // in 64ths, for each sample further ahead
	imaStepPerChange = 1 / 1.5
	msStepPerChange  = 1 / 6.0
)

// These are variables so that the kernels can read them.
var imaShortfallWeight, msShortfallWeight float32 = 0.22, 2

// setWantedSteps fills in the wantedStep of each target, from the changes that follow it.
func (c Codec) setWantedSteps(targets []target, start state, p predictor) {
	stepPerChange := float32(imaStepPerChange)
	if c == MS {
		stepPerChange = msStepPerChange
	}
	var wanted int32 // the largest change ahead, reduced for its distance
	for i := len(targets) - 2; i >= 0; i-- {
		before := state{last: targets[i].sample, older: start.last}
		if i > 0 {
			before.older = targets[i-1].sample
		}
		change := targets[i+1].sample - p.predict(before)
		wanted = max(change, -change, wanted*wantedStepDecay>>6)
		targets[i].wantedStep = float32(wanted) * stepPerChange
	}
}

// A choice is one of the two ways in which a path can go on.
type choice struct {
	state
	level     int32
	error     float32 // squared
	shortfall float32 // the charge for a step that is too small
}

// choices sets the two ways in which path i can go on.
func (c Codec) choices(both *[2]choice, p *paths, i int, t *target) {
	s := p.state(i)
	prediction := newPredictor(p.predictor[i]).predict(s)
	var under, lowest, highest int32
	if c == MS {
		under, lowest, highest = msLevels(t.sample-prediction, s.step)
	} else {
		under, lowest, highest = imaLevelUnder(t.sample-prediction, s.step), lowestLevel, highestLevel
	}
	under = max(lowest, min(under, highest-1))
	both[0].level, both[1].level = max(under-t.below, lowest), min(under+t.above, highest)

	for side := range both {
		next := &both[side]
		var stepSize, weight float32
		if c == MS {
			next.state = s.nextMS(prediction, next.level)
			stepSize, weight = float32(next.step), msShortfallWeight
		} else {
			code := imaCode(next.level)
			next.state = s.nextIMA(code)
			next.older = s.last
			stepSize, weight = float32(float32(imaSteps[s.step])*imaStepGrowth[code&^imaNegative]), imaShortfallWeight
		}
		// The conversions forbid fused multiply-adds, which would round differently from the kernels.
		miss, lack := float32(t.sample-next.last), max(t.wantedStep-stepSize, 0)
		next.error, next.shortfall = float32(miss*miss), float32(float32(lack*lack)*weight)
	}
}

// followPlain moves each of the first n paths through targets by itself, always by the nearer choice.
func (c Codec) followPlain(p *paths, n int, targets []target) {
	var both [2]choice
	for at := range targets {
		for i := range n {
			c.choices(&both, p, i, &targets[at])
			nearer := &both[0]
			if both[1].error < nearer.error {
				nearer = &both[1]
			}
			p.setState(i, nearer.state)
			p.cost[i] += nearer.error
		}
	}
}

// branchPlain moves all paths through targets, letting them compete, and writes a row of links
// for each target. Costs are kept relative to path 0, so that they stay precise as floats.
func (c Codec) branchPlain(p *paths, targets []target, links [][pathCount]link) {
	var lower, upper [2]choice
	for at := range targets {
		parents := *p
		for i := range pathCount / 2 {
			c.choices(&lower, &parents, i, &targets[at])
			c.choices(&upper, &parents, i+pathCount/2, &targets[at])
			for side := range 2 {
				winner, parent := &lower[side], link(0)
				cost := parents.cost[i] - parents.cost[0] + lower[side].shortfall + lower[side].error
				upperCost := parents.cost[i+pathCount/2] - parents.cost[0] + upper[side].shortfall + upper[side].error
				if upperCost < cost {
					winner, parent, cost = &upper[side], upperParent, upperCost
				}
				child := 2*i + side
				p.setState(child, winner.state)
				p.cost[child], links[at][child] = cost, link(2*winner.level)+parent
			}
		}
	}
}

// A searcher holds the memory that searches reuse.
type searcher struct {
	codec   Codec
	paths   *paths // allocated by itself, which aligns it for the kernels
	targets []target
	links   [][pathCount]link
}

func newSearcher(codec Codec) *searcher { return &searcher{codec: codec, paths: new(paths)} }

// setSamples sets the samples that the next search encodes.
func (s *searcher) setSamples(samples []int16) { s.targets = appendTargets(s.targets[:0], samples) }

// search writes a code for each sample, and returns the state after the last.
func (s *searcher) search(codes []byte, start state, pair [2]int16) state {
	s.codec.setWantedSteps(s.targets, start, newPredictor(pair))
	s.links = slices.Grow(s.links[:0], len(s.targets))[:len(s.targets)]
	p := s.paths
	for i := range pathCount {
		p.start(i, start, pair)
	}
	s.codec.branch(p, s.targets, s.links)

	best := slices.Index(p.cost[:], slices.Min(p.cost[:]))
	var codeOf [16]byte
	for level := int32(lowestLevel); level <= highestLevel; level++ {
		codeOf[level&15] = byte(level & 15)
		if s.codec == IMA {
			codeOf[level&15] = imaCode(level)
		}
	}
	links := s.links
	for at, i := len(links)-1, uint(best); at >= 0; at-- {
		via := links[at][i%pathCount]
		codes[at] = codeOf[via>>1&15]
		i = i/2 + uint(via&upperParent)*pathCount/2
	}
	return p.state(best)
}

// A candidate is a way to start a block.
type candidate struct {
	predictor int // its place among the coefficients
	step      int32
	cost      float32
}

// measure sets each candidate's cost to that of taking the nearest codes for the first n samples.
func (s *searcher) measure(candidates []candidate, header state, coefficients [][2]int16, n int) {
	for batch := range slices.Chunk(candidates, pathCount) {
		p := s.paths
		for i := range pathCount {
			c := batch[min(i, len(batch)-1)] // The kernels need valid values in their spare lanes.
			p.start(i, state{header.last, header.older, c.step}, coefficients[c.predictor])
		}
		s.codec.follow(p, len(batch), s.targets[:min(n, len(s.targets))])
		for i := range batch {
			batch[i].cost = p.cost[i]
		}
	}
}

// cheapest returns the first candidate of the least cost.
func cheapest(candidates []candidate) candidate {
	best := candidate{cost: math.MaxFloat32}
	for _, c := range candidates {
		if c.cost < best.cost {
			best = c
		}
	}
	return best
}
