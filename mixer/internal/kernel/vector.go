//go:build (amd64 || arm64) && !purego

package kernel

// These take whole vectors, at least one, and check no bounds: their callers do.

//go:noescape
func doubleVector(dst, src []int16, filter *Doubler)

//go:noescape
func lowpassVector(dst, src, taps []int16, stride int)

//go:noescape
func interpolateVector(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32)

//go:noescape
func splitVector(left, right, stereo []int16)

//go:noescape
func interleaveVector(stereo, left, right []float32)

//go:noescape
func peakVector(x []float32) (bits uint32)
