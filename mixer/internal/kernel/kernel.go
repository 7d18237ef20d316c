// Package kernel holds the mixer's inner loops.
//
// Each loop is defined by a plain Go function in this file. Its AVX2, AVX-512 and NEON versions
// give exactly the same results. So a mix does not depend on the machine, and the plain function
// can finish the frames that do not fill a vector.
//
// The assembly needs at least one whole vector and checks no bounds. The exported functions see to both.
package kernel

import "math"

// Group is the number of frames that [Lowpass] and [Join] work on at a time.
const Group = 16

// half is added to a product before its low 15 bits are dropped, which rounds it.
const half = 1 << 14

// Lowpass writes every stride-th frame of src, filtered, into dst, whose length is a
// multiple of Group. The stride is 1 or 2, the number of taps is even, and a tap of
// 32768 is a gain of 1. src holds stride*len(dst)+len(taps) frames.
func Lowpass(dst, src, taps []int16, stride int) {
	src = src[:stride*len(dst)+len(taps)]
	if vectorized {
		lowpassVector(dst, src, taps, stride)
	} else {
		lowpass(dst, src, taps, stride)
	}
}

func lowpass(dst, src, taps []int16, stride int) {
	for i := 0; i < len(dst); i += 4 {
		var sum0, sum1, sum2, sum3 int32
		x0, x1 := src[stride*i:][:len(taps)], src[stride*(i+1):][:len(taps)]
		x2, x3 := src[stride*(i+2):][:len(taps)], src[stride*(i+3):][:len(taps)]
		for k, tap := range taps {
			sum0 += int32(tap) * int32(x0[k])
			sum1 += int32(tap) * int32(x1[k])
			sum2 += int32(tap) * int32(x2[k])
			sum3 += int32(tap) * int32(x3[k])
		}
		dst[i], dst[i+1], dst[i+2], dst[i+3] = narrow(sum0), narrow(sum1), narrow(sum2), narrow(sum3)
	}
}

// Interpolate reads src at pos, pos+step and so on, in 32.32 fixed point, and adds
// each value to left and right at their gains. Position 0 is src[1].
func Interpolate(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32) {
	n := wholeVectors(len(left))
	if n > 0 {
		lastRead := (pos+uint64(n-1)*step)>>32 + 3
		interpolateVector(left[:n], right[:n], src[:lastRead+1], pos, step, spline, gainLeft, gainRight)
	}
	if n < len(left) {
		interpolate(left[n:], right[n:], src, pos+uint64(n)*step, step, spline, gainLeft, gainRight)
	}
}

func interpolate(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32) {
	right = right[:len(left)]
	toLeft, toRight := float64(gainLeft), float64(gainRight)
	for i := range left {
		at, t := pos>>32, int32(uint32(pos)>>16)-1<<15
		u := t * t >> 16
		w0, w3 := spline.weights(0, t, u)
		w1, w2 := spline.weights(1, t, u)
		x := src[at : at+4 : at+4]
		value := float32(w0*int32(x[0]) + w1*int32(x[1]) + w2*int32(x[2]) + w3*int32(x[3]))
		// The product is exact in a float64, so this rounds as the vector kernels' fused multiply-add does.
		left[i] = float32(float64(left[i]) + float64(value)*toLeft)
		right[i] = float32(float64(right[i]) + float64(value)*toRight)
		pos += step
	}
}

// Split separates interleaved stereo into its channels.
func Split(left, right, stereo []int16) {
	n := wholeVectors(len(left))
	if n > 0 {
		splitVector(left[:n], right[:n], stereo[:2*n])
	}
	split(left[n:], right[n:], stereo[2*n:])
}

func split(left, right, stereo []int16) {
	for i := range left {
		left[i], right[i] = stereo[2*i], stereo[2*i+1]
	}
}

// Join writes the values of first and second in turn into pairs. Their length is a multiple of Group.
func Join(pairs, first, second []int16) {
	pairs, second = pairs[:2*len(first)], second[:len(first)]
	if vectorized {
		joinVector(pairs, first, second)
	} else {
		zip(pairs, first, second)
	}
}

// Interleave joins two channels into stereo.
func Interleave(stereo, left, right []float32) {
	n := wholeVectors(len(left))
	if n > 0 {
		interleaveVector(stereo[:2*n], left[:n], right[:n])
	}
	zip(stereo[2*n:], left[n:], right[n:])
}

func zip[T any](pairs, first, second []T) {
	for i := range first {
		pairs[2*i], pairs[2*i+1] = first[i], second[i]
	}
}

// Peak returns the largest magnitude in x, which holds no NaN.
func Peak(x []float32) float32 {
	n := wholeVectors(len(x))
	bits := peak(x[n:])
	if n > 0 {
		bits = max(bits, peakVector(x[:n]))
	}
	return math.Float32frombits(bits)
}

// peak compares the floats as integers. Without the sign bit their order is the same, and it is faster.
func peak(x []float32) (bits uint32) {
	for _, v := range x {
		bits = max(bits, math.Float32bits(v)&^(1<<31))
	}
	return bits
}

// wholeVectors returns how many of n frames the vector kernels take.
func wholeVectors(n int) int {
	if vectorized {
		return n &^ 7
	}
	return 0
}

// narrow turns a sum of frames times taps into a frame. It rounds, and clamps to 16 bits.
func narrow(sum int32) int16 {
	frame := (sum + half) >> 15
	if frame != int32(int16(frame)) {
		return int16(frame>>31) ^ math.MaxInt16
	}
	return int16(frame)
}
