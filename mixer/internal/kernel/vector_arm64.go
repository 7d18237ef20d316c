//go:build !purego

package kernel

// Every arm64 processor has NEON.
const vectorized = true

//go:noescape
func lowpassVector(dst, src, taps []int16, stride int)

//go:noescape
func interpolateVector(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32)
