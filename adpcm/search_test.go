package adpcm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomSearch returns paths in any valid state, and targets that range from near silence to clipping.
func randomSearch(r *rand.Rand, codec Codec) (p paths, targets []target) {
	peak := 2 << r.IntN(17)
	sample := func() int16 { return int16(clamp16(int32(r.IntN(2*peak) - peak))) }
	for i := range pathCount {
		p.history[i], p.cost[i] = [2]int16{sample(), sample()}, float32(r.IntN(peak))
		p.step[i], p.predictor[i] = int16(r.IntN(imaMaxIndex+1)), imaPredictor
		if codec == MS {
			p.step[i] = int16(max(msMinDelta, r.IntN(msMaxDelta+1)>>r.IntN(12)))
			p.predictor[i] = standardCoefficients[r.IntN(len(standardCoefficients))]
			if r.IntN(8) == 0 {
				p.predictor[i] = [2]int16{math.MinInt16, int16(r.Uint32())}
			}
		}
	}
	samples := make([]int16, r.IntN(40))
	for i := range samples {
		samples[i] = sample()
	}
	targets = appendTargets(nil, samples)
	codec.setWantedSteps(targets, p.state(0), newPredictor(p.predictor[0]))
	return p, targets
}

func TestSearchKernelsEqualPlainSearch(t *testing.T) {
	needKernels(t)
	r := rand.New(rand.NewPCG(12, 12))
	for i := range 1000 {
		codec := IMA + Codec(i%2)
		start, targets := randomSearch(r, codec)

		got, want, n := start, start, pathCount
		if codec == MS && r.IntN(2) == 0 {
			n = 8
		}
		codec.follow(&got, n, targets)
		codec.followPlain(&want, n, targets)
		if got != want {
			t.Fatalf("%v: following gave\n%v, want\n%v", codec, got, want)
		}

		got, want = start, start
		gotLinks, wantLinks := make([][pathCount]link, len(targets)), make([][pathCount]link, len(targets))
		codec.branch(&got, targets, gotLinks)
		codec.branchPlain(&want, targets, wantLinks)
		if got != want || !slices.Equal(gotLinks, wantLinks) {
			t.Fatalf("%v: branching gave\n%v, want\n%v, or other links", codec, got, want)
		}
	}
}

func TestNoAllowedLevelOverflowsTheDelta(t *testing.T) {
	for delta := int32(msMinDelta); delta <= msMaxDelta; delta++ {
		_, lowest, highest := msLevels(0, delta)
		for _, level := range []int32{lowest, highest} {
			if next := (state{step: delta}).nextMS(0, level).step; next > msMaxDelta || highest <= lowest {
				t.Fatalf("a delta of %d allows levels %d to %d, and becomes %d", delta, lowest, highest, next)
			}
		}
	}
}
