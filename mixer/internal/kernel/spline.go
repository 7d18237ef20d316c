package kernel

const (
	// phaseBits is the number of bits of a position's fraction that choose its weights.
	phaseBits = 12
	// phaseMask picks those bits from the upper 16 bits of a fraction.
	phaseMask = 1<<16 - 1<<(16-phaseBits)
)

// A Spline gives the weights of the four frames around a position. A weight of 32768 is a gain of 1.
type Spline struct {
	weights [1 << phaseBits][4]int16 // The weights for each fraction.
	terms   [5][2]int16              // Most vector kernels compute the same weights from these.
}

// NewSpline takes the weights as polynomials in t, which runs from -1 at the second
// frame to 1 at the third. With u = t²/2, the rows are the terms in 1, t, u, t·u and u²,
// and the columns are the first two frames. The weights of the other two frames are
// their mirror images.
func NewSpline(terms [5][2]int16) *Spline {
	// This rounds as the vector instructions do.
	times := func(a, b int32) int32 { return (a*b + 1<<14) >> 15 }
	spline := &Spline{terms: terms}
	for phase := range spline.weights {
		t := int32(phase<<(16-phaseBits)&phaseMask - 1<<15)
		u := t * t >> 16
		for frame := range 2 {
			term := func(row int) int32 { return int32(terms[row][frame]) }
			even := term(0) + times(u, term(2)+times(u, term(4)))
			odd := times(t, term(1)+times(u, term(3)))
			spline.weights[phase][frame], spline.weights[phase][3-frame] = int16(even+odd), int16(even-odd)
		}
	}
	return spline
}
