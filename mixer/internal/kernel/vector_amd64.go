//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var (
	vectorized = cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasFMA

	// The kernels do not use VBMI2. Asking for it rules out the early processors that lower their clock for AVX-512.
	useAVX512 = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512VBMI2
)

func lowpassVector(dst, src, taps []int16, stride int) {
	if n := len(dst) &^ (2*Group - 1); useAVX512 && n > 0 {
		lowpassAVX512(dst[:n], src, taps, stride)
		dst, src = dst[n:], src[n*stride:]
	}
	if len(dst) > 0 {
		lowpassAVX2(dst, src, taps, stride)
	}
}

func interpolateVector(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32) {
	// The AVX-512 kernel loads 64 frames for each 16 positions, so all of those must be in the array.
	const window = 64
	if n := len(left) &^ 15; useAVX512 && n > 0 && step <= 4<<32 && int((pos+uint64(n-16)*step)>>32)+window <= cap(src) {
		interpolateAVX512(left[:n], right, src, pos, step, spline, gainLeft, gainRight)
		left, right, pos = left[n:], right[n:], pos+uint64(n)*step
	}
	if len(left) > 0 {
		interpolateAVX2(left, right, src, pos, step, spline, gainLeft, gainRight)
	}
}

//go:noescape
func lowpassAVX2(dst, src, taps []int16, stride int)

//go:noescape
func lowpassAVX512(dst, src, taps []int16, stride int)

//go:noescape
func interpolateAVX2(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32)

//go:noescape
func interpolateAVX512(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32)
