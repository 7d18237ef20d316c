//go:build (amd64 || arm64) && !purego

package kernel

//go:noescape
func splitVector(left, right, stereo []int16)

//go:noescape
func joinVector(pairs, first, second []int16)

//go:noescape
func interleaveVector(pairs, first, second []float32)

//go:noescape
func peakVector(x []float32) (bits uint32)
