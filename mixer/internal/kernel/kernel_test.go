package kernel

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

// noise returns random values up to limit. Half are the extremes, because mistakes in clamping show there.
func noise(rng *rand.Rand, n, limit int) []int16 {
	x := make([]int16, n)
	for i := range x {
		x[i] = int16([]int{-limit - 1, limit, rng.IntN(2*limit) - limit, rng.IntN(2*limit) - limit}[rng.IntN(4)])
	}
	return x
}

func floats(rng *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(rng.NormFloat64())
	}
	return x
}

func randomSpline(rng *rand.Rand) *Spline {
	var terms Spline
	for i := range terms {
		terms[i] = [2]int16(noise(rng, 2, 4000))
	}
	return &terms
}

func equal[T comparable](t *testing.T, got, want []T) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("value %d of %d is %v, but plain Go gives %v", i, len(want), got[i], want[i])
		}
	}
}

func TestNEONKernelsEqualPlainGo(t *testing.T) {
	if !vectorized || runtime.GOARCH != "arm64" {
		t.Skip("this build has no NEON kernels")
	}
	compareWithPlainGo(t)
}

// compareWithPlainGo checks that the exported functions, with whichever kernels they
// choose, give exactly what the plain Go functions give.
func compareWithPlainGo(t *testing.T) {
	kernels := map[string]func(t *testing.T, rng *rand.Rand, n int){
		"Join": func(t *testing.T, rng *rand.Rand, n int) {
			n = (n/Group + 1) * Group
			x, got, want := noise(rng, 2*n, math.MaxInt16), make([]int16, 2*n), make([]int16, 2*n)
			Join(got, x[:n], x[n:])
			zip(want, x[:n], x[n:])
			equal(t, got, want)
		},
		"Lowpass": func(t *testing.T, rng *rand.Rand, n int) {
			n = (n/Group + 1) * Group
			count, stride := 2+2*rng.IntN(30), 1+rng.IntN(2)
			src, taps := noise(rng, stride*n+count, math.MaxInt16), noise(rng, count, 60000/count)
			got, want := make([]int16, n), make([]int16, n)
			Lowpass(got, src, taps, stride)
			lowpass(want, src, taps, stride)
			equal(t, got, want)
		},
		"Interpolate": func(t *testing.T, rng *rand.Rand, n int) {
			pos, step := rng.Uint64N(4<<32), rng.Uint64N(5<<32)
			if rng.IntN(4) == 0 {
				pos, step = pos>>31<<31, step>>31<<31
			}
			src, spline := noise(rng, 5*n+8+rng.IntN(64), math.MaxInt16), randomSpline(rng)
			got, gains := floats(rng, 2*n), floats(rng, 2)
			want := slices.Clone(got)
			Interpolate(got[:n], got[n:], src, pos, step, spline, gains[0]/(1<<30), gains[1]/(1<<30))
			interpolate(want[:n], want[n:], src, pos, step, spline, gains[0]/(1<<30), gains[1]/(1<<30))
			equal(t, got, want)
		},
		"Split": func(t *testing.T, rng *rand.Rand, n int) {
			stereo, got, want := noise(rng, 2*n, math.MaxInt16), make([]int16, 2*n), make([]int16, 2*n)
			Split(got[:n], got[n:], stereo)
			split(want[:n], want[n:], stereo)
			equal(t, got, want)
		},
		"Interleave": func(t *testing.T, rng *rand.Rand, n int) {
			x, got, want := floats(rng, 2*n), make([]float32, 2*n), make([]float32, 2*n)
			Interleave(got, x[:n], x[n:])
			zip(want, x[:n], x[n:])
			equal(t, got, want)
		},
		"Peak": func(t *testing.T, rng *rand.Rand, n int) {
			x := floats(rng, n)
			equal(t, []float32{Peak(x)}, []float32{math.Float32frombits(peak(x))})
		},
	}
	for name, compare := range kernels {
		t.Run(name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 2))
			for range 1000 {
				compare(t, rng, rng.IntN(100))
			}
		})
	}
}

func TestPeakIsTheLargestMagnitude(t *testing.T) {
	for at := range 19 {
		x := slices.Repeat([]float32{0.5}, 19)
		x[at] = -2
		if got := Peak(x); got != 2 {
			t.Errorf("with -2 at %d the peak is %v", at, got)
		}
	}
}

func BenchmarkLowpass(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	src, dst, taps := noise(rng, 1100, 9999), make([]int16, 1024), noise(rng, 22, 999)
	for b.Loop() {
		Lowpass(dst, src, taps, 1)
	}
}

func BenchmarkInterpolate(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	src, out, spline := noise(rng, 1300, 9999), make([]float32, 2*1088), randomSpline(rng)
	for b.Loop() {
		Interpolate(out[:1024], out[1088:], src, 0, 0x1_2345_6789, spline, 1e-9, 1e-9)
	}
}
