//go:build !purego

package kernel

import "testing"

// Where there is AVX-512, the exported functions leave AVX2 only the last vector.
func TestAVX2EqualsItsTwins(t *testing.T) {
	if !vectorized {
		t.Skip("this processor has no AVX2")
	}
	compareKernels(t, doubleAVX2, lowpassAVX2, func(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32) {
		n := wholeVectors(len(left))
		if n > 0 {
			interpolateAVX2(left[:n], right[:n], src, pos, step, spline, gainLeft, gainRight)
		}
		interpolate(left[n:], right[n:], src, pos+uint64(n)*step, step, spline, gainLeft, gainRight)
	})
}
