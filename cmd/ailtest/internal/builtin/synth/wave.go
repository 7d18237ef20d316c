package main

import (
	"math"
	"math/rand/v2"
	"slices"
)

const rate = 22050

// A wave is one channel of sound.
type wave []float64

// generate samples a function of the time in seconds.
func generate(seconds float64, at func(t float64) float64) wave {
	w := make(wave, int(seconds*rate))
	for i := range w {
		w[i] = at(float64(i) / rate)
	}
	return w
}

func sine(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles) }

// hertz returns the frequency of a MIDI note.
func hertz(note float64) float64 { return 440 * math.Exp2((note-69)/12) }

func noise(seed uint64, seconds float64) wave {
	random := rand.New(rand.NewPCG(seed, 0))
	return generate(seconds, func(float64) float64 { return random.NormFloat64() })
}

// add mixes other into w, starting at a time in seconds. Whatever runs past the end wraps to the start, as in a loop.
func (w wave) add(start, gain float64, other wave) wave {
	for i, v := range other {
		w[(int(start*rate)+i)%len(w)] += gain * v
	}
	return w
}

// shape multiplies the wave by a function of the time.
func (w wave) shape(gain func(t float64) float64) wave {
	for i := range w {
		w[i] *= gain(float64(i) / rate)
	}
	return w
}

// fade fades the wave in and out. Both lengths are in seconds.
func (w wave) fade(in, out float64) wave {
	length := float64(len(w)) / rate
	return w.shape(func(t float64) float64 {
		x := min(1, t/in, (length-t)/out)
		return x * x * (3 - 2*x)
	})
}

// bandPass is a state-variable filter whose centre frequency may change with time. It runs over
// the wave twice, so that it starts in the state in which it ends and a loop has no seam.
func (w wave) bandPass(q float64, centre func(t float64) float64) wave {
	out := make(wave, len(w))
	var low, band float64
	for n := range 2 * len(w) {
		i := n % len(w)
		g := math.Tan(math.Pi * centre(float64(i)/rate) / rate)
		high := (w[i] - (1/q+g)*band - low) / (1 + g/q + g*g)
		passed := g*high + band
		band, low = passed+g*high, low+2*g*passed
		out[i] = passed / q
	}
	return out
}

func steady(value float64) func(float64) float64 { return func(float64) float64 { return value } }

// reverb adds damped echoes. Spread is added to each delay, in frames, so that the two channels can differ.
func (w wave) reverb(spread int) wave {
	out := slices.Clone(w)
	for _, delay := range []int{811, 947, 1093, 1277, 1451, 1637} {
		line, damped := make(wave, delay+spread), 0.0
		for i, v := range w {
			echo := &line[i%len(line)]
			out[i] += 0.09 * *echo
			damped += 0.6 * (*echo - damped)
			*echo = v + 0.78*damped
		}
	}
	return out
}
