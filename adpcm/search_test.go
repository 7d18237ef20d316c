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
		p.last[i], p.older[i], p.cost[i] = sample(), sample(), float32(r.IntN(peak))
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
	codec.lookAhead(targets, p.state(0), newPredictor(p.predictor[0]))
	return p, targets
}

// samePaths compares paths, apart from the older sample where the codec has no use for it.
func samePaths(codec Codec, a, b paths) bool {
	if codec == IMA {
		a.older = b.older
	}
	return a == b
}

func TestSearchKernelsEqualPlainSearch(t *testing.T) {
	needKernels(t)
	r := rand.New(rand.NewPCG(12, 12))
	for i := range 1000 {
		codec := IMA + Codec(i%2)
		start, targets := randomSearch(r, codec)

		got, want := start, start
		codec.follow(&got, pathCount, targets)
		codec.followPlain(&want, pathCount, targets)
		if !samePaths(codec, got, want) {
			t.Fatalf("%v: following gave\n%v, want\n%v", codec, got, want)
		}

		got, want = start, start
		gotLinks, wantLinks := make([]linkRow, len(targets)), make([]linkRow, len(targets))
		codec.branch(&got, targets, gotLinks)
		codec.branchPlain(&want, targets, wantLinks)
		if !samePaths(codec, got, want) || !slices.Equal(gotLinks, wantLinks) {
			t.Fatalf("%v: branching gave\n%v, want\n%v, or other links", codec, got, want)
		}
	}
}

// Without lookAhead, the step is still small when the attack comes, which costs 2 to 4 dB.
func TestLookingAheadLowersTheErrorOfAttacks(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 13))
	var pcm []int16
	for range 40 {
		pcm = slices.Concat(pcm, noise(r, 150, 200), noise(r, 30, 8000))
	}
	for codec, least := range map[Codec]float64{IMA: 14, MS: 13} {
		f := Format{Codec: codec, Channels: 1, BlockSize: 512}
		if db := snr(pcm, decode(t, f, encode(t, f, pcm))); db < least {
			t.Errorf("%v: the SNR is %.1f dB, want at least %.0f", codec, db, least)
		}
	}
}

func TestNoAllowedLevelOverflowsTheDelta(t *testing.T) {
	for delta := int32(msMinDelta); delta <= msMaxDelta; delta++ {
		limit := msLevelLimit(delta)
		for _, level := range []int32{max(-limit, lowestLevel), min(limit, highestLevel)} {
			if next := (state{step: delta}).nextMS(0, level).step; next > msMaxDelta {
				t.Fatalf("a delta of %d allows level %d, and becomes %d", delta, level, next)
			}
		}
	}
}
