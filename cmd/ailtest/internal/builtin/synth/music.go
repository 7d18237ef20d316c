package main

import "math"

// Everything with a pitch is in G major, so that the effects agree with the music.

// struck makes the note of a plucked or struck instrument. Each partial is a multiple of the
// note's frequency, and a level. The higher partials decay faster.
func struck(note, seconds float64, partials ...[2]float64) wave {
	return generate(seconds, func(t float64) (v float64) {
		for _, p := range partials {
			if f := hertz(note) * p[0]; f < 0.42*rate {
				v += p[1] * sine(f*t) * math.Exp(-t*(2.5+1.5*p[0])/seconds)
			}
		}
		return v
	}).fade(0.003, seconds/4)
}

func harp(note, seconds float64) wave {
	return struck(note, seconds, [][2]float64{{1, 1}, {2, 0.5}, {3, 0.28}, {4, 0.1}, {5, 0.09}, {7, 0.03}}...)
}

func bell(note, seconds float64) wave {
	return struck(note, seconds, [][2]float64{{1, 1}, {1.003, 0.4}, {2, 0.15}, {4, 0.25}, {6.27, 0.07}}...)
}

func flute(note, seconds float64) wave {
	return generate(seconds, func(t float64) float64 {
		cycles := hertz(note) * (t + 0.00013*min(1, 2*t)*sine(5*t))
		return sine(cycles) + 0.25*sine(2*cycles) + 0.08*sine(3*cycles)
	}).fade(0.05, 0.12)
}

func pad(note, seconds float64) wave {
	return generate(seconds, func(t float64) float64 {
		cycles := hertz(note) * t
		return sine(0.998*cycles) + sine(1.002*cycles) + 0.3*sine(2.001*cycles)
	}).fade(0.4, 0.6)
}

// A mix is a stereo recording that notes are added to.
type mix struct{ left, right wave }

func newMix(seconds float64) mix {
	return mix{generate(seconds, steady(0)), generate(seconds, steady(0))}
}

// play adds a note. Pan runs from -1 on the left to 1.
func (b mix) play(start, gain, pan float64, note wave) {
	b.left.add(start, gain*math.Sqrt(1-pan), note)
	b.right.add(start, gain*math.Sqrt(1+pan), note)
}

func (b mix) finish() []wave {
	return []wave{b.left.reverb(0).fade(0.002, 0.8), b.right.reverb(29).fade(0.002, 0.8)}
}

// theme is eight bars in 6/8 for flute and harp.
func theme() []wave {
	const beat, bar = 0.3, 1.8
	b := newMix(8*bar + 1.5)
	for n, chord := range [][3]float64{
		{55, 62, 71}, {52, 59, 67}, {48, 55, 64}, {50, 57, 66}, {55, 62, 71}, {48, 55, 64}, {50, 57, 66}, {55, 62, 71},
	} {
		start := float64(n) * bar
		b.play(start, 0.3, 0, harp(chord[0]-12, 2.6))
		for i, note := range []float64{chord[0], chord[1], chord[0] + 12, chord[2], chord[0] + 12, chord[1]} {
			b.play(start+float64(i)*beat, 0.34, (note-62)/20-0.2, harp(note, 1.7))
		}
		for i, note := range chord {
			b.play(start, 0.045, 0.7*float64(i-1), pad(note, bar+0.5))
		}
	}
	var start float64
	for _, n := range [][2]float64{ // note and beats
		{74, 2}, {79, 1}, {81, 2}, {83, 1}, {83, 3}, {79, 2}, {76, 1}, {76, 2}, {79, 1}, {84, 2}, {83, 1}, {81, 6},
		{74, 2}, {79, 1}, {81, 2}, {83, 1}, {84, 2}, {83, 1}, {79, 2}, {76, 1}, {74, 2}, {81, 1}, {81, 2}, {78, 1}, {79, 6},
	} {
		b.play(start, 0.27, 0.2, flute(n[0], n[1]*beat+0.04))
		start += n[1] * beat
	}
	return b.finish()
}

// menu is a music box.
func menu() []wave {
	const beat = 0.22
	b := newMix(6)
	for i, note := range []float64{79, 83, 86, 91, 88, 84, 79, 84, 86, 81, 78, 81, 83, 79, 74, 83, 79} {
		b.play(float64(i)*beat, 0.5, (note-82)/15, bell(note, 1.8))
	}
	for i, note := range []float64{67, 60, 62, 67, 55} {
		b.play(float64(4*i)*beat, 0.45, 0, bell(note, 2.3))
	}
	return b.finish()
}
