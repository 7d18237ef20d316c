package signal

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// Fit finds the sine wave of a frequency, in cycles a frame, that fits x best by least squares.
// It returns the wave's amplitude, and the level of everything else in x relative to it, in dB.
func Fit(x []float32, frequency float64) (amplitude, rest float64) {
	// Each of these sums a product of two of: the sine (s), the cosine (c) and the input (x).
	var ss, cc, sc, xs, xc, xx float64
	for i, sample := range x {
		v := float64(sample)
		sin, cos := math.Sincos(2 * math.Pi * frequency * float64(i))
		ss, cc, sc, xs, xc, xx = ss+sin*sin, cc+cos*cos, sc+sin*cos, xs+v*sin, xc+v*cos, xx+v*v
	}
	a, b := (xs*cc-xc*sc)/(ss*cc-sc*sc), (xc*ss-xs*sc)/(ss*cc-sc*sc)
	tone := a*xs + b*xc
	return math.Hypot(a, b), DB(math.Sqrt(max(xx-tone, 0) / tone))
}

// RMS returns the root of the mean square.
func RMS(x []float32) float64 {
	var sum float64
	for _, v := range x {
		sum += float64(v) * float64(v)
	}
	return math.Sqrt(sum / float64(max(len(x), 1)))
}

// DB returns a ratio of amplitudes in decibels.
func DB(ratio float64) float64 { return 20 * math.Log10(ratio) }

// Peak returns the largest magnitude.
func Peak(x []float32) (peak float32) {
	for _, v := range x {
		peak = max(peak, v, -v)
	}
	return peak
}

// LargestJump returns the largest change from one value to the next.
func LargestJump(x []float32) (jump float32) {
	for i := 1; i < len(x); i++ {
		jump = max(jump, x[i]-x[i-1], x[i-1]-x[i])
	}
	return jump
}

// StrongestFrequency returns the frequency of the highest peak in the spectrum of x, in cycles a frame, or 0 for silence.
func StrongestFrequency(x []float32) float64 {
	if len(x) < 4 {
		return 0
	}
	// A Hann window keeps one tone from leaking into distant bins, and the padding with zeros makes the bins narrower.
	spectrum := make([]complex128, 2<<bits.Len(uint(len(x))))
	for i, v := range x {
		spectrum[i] = complex(float64(v)*(1-math.Cos(2*math.Pi*(float64(i)+0.5)/float64(len(x)))), 0)
	}
	fourierTransform(spectrum)
	power := func(bin int) float64 { return real(spectrum[bin] * cmplx.Conj(spectrum[bin])) }
	best := 0
	for bin := range len(spectrum) / 2 {
		if power(bin) > power(best) {
			best = bin
		}
	}
	if best == 0 {
		return 0
	}
	// The true peak lies between bins. A parabola through the logarithms of three of them finds it.
	below, at, above := math.Log(power(best-1)), math.Log(power(best)), math.Log(power(best+1))
	return (float64(best) + (below-above)/(2*(below-2*at+above))) / float64(len(spectrum))
}

// fourierTransform is the radix-2 FFT, in place. The length of x must be a power of two.
// It is written here because Gonum must not become a dependency of programs that test with audiotest.
func fourierTransform(x []complex128) {
	shift := bits.LeadingZeros(uint(len(x))) + 1
	for i := range x {
		if j := int(bits.Reverse(uint(i)) >> shift); i < j {
			x[i], x[j] = x[j], x[i]
		}
	}
	for half := 1; half < len(x); half *= 2 {
		turn := cmplx.Rect(1, -math.Pi/float64(half))
		for start := 0; start < len(x); start += 2 * half {
			twiddle := complex(1, 0)
			for i := start; i < start+half; i++ {
				odd := x[i+half] * twiddle
				x[i], x[i+half] = x[i]+odd, x[i]-odd
				twiddle *= turn
			}
		}
	}
}
