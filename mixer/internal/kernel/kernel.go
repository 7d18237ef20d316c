// Package kernel holds the mixer's inner loops.
//
// Each loop is defined by a plain Go function in this file. Its AVX2, AVX-512 and NEON versions
// give exactly the same results. So a mix does not depend on the machine, and the plain function
// can finish the frames that do not fill a vector.
//
// The assembly needs at least one whole vector and checks no bounds. The exported functions see to both.
package kernel

import "math"

// Group is the number of frames that [Double] and [Lowpass] work on at a time.
const Group = 16

// half is added to a product before its low 15 bits are dropped, which rounds it.
const half = 1 << 14

// A Doubler holds the two filters that double a sample rate. Both are symmetric,
// and a tap of 32768 is a gain of 1.
type Doubler struct {
	Existing [4]int16  // Three taps and a zero, for the output frames that fall on source frames.
	Between  [16]int16 // The taps for the output frames half way between those.
}

// These are the numbers of frames that [Double] reads before and after each one that it doubles.
const (
	DoubleBefore = 7
	DoubleAfter  = 10 // The last two are loaded by the vector kernels, but do not affect the result.
)

// Double writes src at twice its rate into dst, whose length is a multiple of 2*Group.
// src starts DoubleBefore frames early and ends DoubleAfter frames late.
func Double(dst, src []int16, filter *Doubler) {
	src = src[:len(dst)/2+DoubleBefore+DoubleAfter]
	if vectorized {
		doubleVector(dst, src, filter)
	} else {
		double(dst, src, filter)
	}
}

// double packs two frames into the halves of an int64, so that one multiplication serves both.
func double(dst, src []int16, filter *Doubler) {
	const half = Group / 2
	existing, between := &filter.Existing, &filter.Between
	for ; len(dst) > 0; dst, src = dst[2*Group:], src[Group:] {
		var x [half + len(between) - 1]int64
		in, out := (*[half + len(x)]int16)(src), (*[2 * Group]int16)(dst)
		for i := range x {
			x[i] = int64(in[i]) + int64(in[i+half])<<32
		}
		for i := range half {
			tapPair := func(tap int16, j, k int) int64 { return int64(tap) * (x[i+j] + x[i+k]) }
			out[2*i], out[2*i+Group] = narrowTwo(tapPair(existing[0], 6, 8) + int64(existing[1])*x[i+7])
			out[2*i+1], out[2*i+1+Group] = narrowTwo(tapPair(between[0], 0, 15) + tapPair(between[1], 1, 14) +
				tapPair(between[2], 2, 13) + tapPair(between[3], 3, 12) + tapPair(between[4], 4, 11) +
				tapPair(between[5], 5, 10) + tapPair(between[6], 6, 9) + tapPair(between[7], 7, 8))
		}
	}
}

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

// Interleave joins two channels into stereo.
func Interleave(stereo, left, right []float32) {
	n := wholeVectors(len(left))
	if n > 0 {
		interleaveVector(stereo[:2*n], left[:n], right[:n])
	}
	interleave(stereo[2*n:], left[n:], right[n:])
}

func interleave(stereo, left, right []float32) {
	for i := range left {
		stereo[2*i], stereo[2*i+1] = left[i], right[i]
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

// narrowTwo narrows the two sums in the halves of an int64.
func narrowTwo(sums int64) (low, high int16) {
	return narrow(int32(sums)), narrow(int32((sums + 1<<31) >> 32))
}

// narrow turns a sum of frames times taps into a frame. It rounds, and clamps to 16 bits.
func narrow(sum int32) int16 {
	frame := (sum + half) >> 15
	if frame != int32(int16(frame)) {
		return int16(frame>>31) ^ math.MaxInt16
	}
	return int16(frame)
}
