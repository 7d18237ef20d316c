package kernel

// A Spline gives the weights of the four frames around a position. A weight of 32768 is a gain of 1.
//
// The weights are polynomials in t, which runs from -1 at the second frame to 1 at the third.
// With u = t²/2, the rows are the terms in 1, t, u, t·u and u², and the columns are the first two
// frames. The weights of the other two frames are their mirror images.
type Spline [5][2]int16

// weights returns the weight of the first or second frame, and that of its mirror image.
// In t and u, 32768 stands for 1. The products are rounded as the vector instructions round them.
func (s *Spline) weights(frame int, t, u int32) (weight, mirrored int32) {
	even := int32(s[0][frame]) + (u*(int32(s[2][frame])+(u*int32(s[4][frame])+half)>>15)+half)>>15
	odd := (t*(int32(s[1][frame])+(u*int32(s[3][frame])+half)>>15) + half) >> 15
	return even + odd, even - odd
}
