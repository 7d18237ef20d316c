//go:build !(amd64 || arm64) || purego

package kernel

const vectorized = false

// These are never called. They exist so that kernel.go compiles without assembly.
var (
	lowpassVector     = lowpass
	interpolateVector = interpolate
	splitVector       = split
	joinVector        = zip[int16]
	interleaveVector  = zip[float32]
	peakVector        = peak
)
