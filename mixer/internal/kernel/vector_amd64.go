//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var (
	vectorized = cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasFMA
	// VBMI2 is not used. It rules out the early processors that slow their clock for AVX-512.
	wide = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512VBMI2
)

func doubleVector(dst, src []int16, filter *Doubler) {
	if n := len(dst) &^ (4*Group - 1); wide && n > 0 {
		doubleAVX512(dst[:n], src, filter)
		dst, src = dst[n:], src[n/2:]
	}
	if len(dst) > 0 {
		doubleAVX2(dst, src, filter)
	}
}

func lowpassVector(dst, src, taps []int16, stride int) {
	if n := len(dst) &^ (2*Group - 1); wide && n > 0 {
		lowpassAVX512(dst[:n], src, taps, stride)
		dst, src = dst[n:], src[n*stride:]
	}
	if len(dst) > 0 {
		lowpassAVX2(dst, src, taps, stride)
	}
}

func interpolateVector(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32) {
	// AVX-512 picks the neighbours of 16 positions out of the next 64 frames, which must be there to load.
	const window = 64
	if n := len(left) &^ 15; wide && n > 0 && step <= 4<<32 && int((pos+uint64(n-16)*step)>>32)+window <= cap(src) {
		interpolateAVX512(left[:n], right, src, pos, step, spline, gainLeft, gainRight)
		left, right, pos = left[n:], right[n:], pos+uint64(n)*step
	}
	if len(left) > 0 {
		interpolateAVX2(left, right, src, pos, step, spline, gainLeft, gainRight)
	}
}

//go:noescape
func doubleAVX2(dst, src []int16, filter *Doubler)

//go:noescape
func doubleAVX512(dst, src []int16, filter *Doubler)

//go:noescape
func lowpassAVX2(dst, src, taps []int16, stride int)

//go:noescape
func lowpassAVX512(dst, src, taps []int16, stride int)

//go:noescape
func interpolateAVX2(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32)

//go:noescape
func interpolateAVX512(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32)
