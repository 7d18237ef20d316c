//go:build !(amd64 || arm64) || purego

package kernel

const vectorized = false

// Never called: these only let the dispatch compile.
var (
	doubleVector      = double
	lowpassVector     = lowpass
	interpolateVector = interpolate
	splitVector       = split
	interleaveVector  = interleave
	peakVector        = peak
)
