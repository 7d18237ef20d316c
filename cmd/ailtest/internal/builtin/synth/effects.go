package main

import "math"

// speech imitates a spoken line. It filters a buzz of harmonics through the three formants of each vowel.
func speech() wave {
	a, e, i, o, u := [3]float64{760, 1250, 2650}, [3]float64{480, 1950, 2650},
		[3]float64{310, 2300, 3000}, [3]float64{480, 860, 2600}, [3]float64{340, 780, 2450}
	line, start := generate(2.7, steady(0)), 0.0
	for _, s := range []struct {
		from, to                  [3]float64 // the vowels that the syllable glides between
		note, bend, seconds, rest float64    // the pitch, how it moves, and the seconds of sound and of rest
	}{
		{i, e, 57, 2, 0.16, 0}, {u, o, 62, -4, 0.34, 0.16},
		{u, a, 57, 1, 0.15, 0}, {e, i, 59, 0, 0.14, 0.01}, {u, o, 60, -1, 0.2, 0.01}, {i, a, 57, -2, 0.27, 0.14},
		{u, i, 57, 1, 0.15, 0}, {o, a, 59, 1, 0.17, 0.01}, {e, i, 57, -1, 0.14, 0}, {u, e, 55, 0, 0.16, 0.01}, {i, u, 57, 6, 0.45, 0},
	} {
		var cycles float64
		buzz := generate(s.seconds+0.02, func(t float64) (v float64) {
			cycles += hertz(s.note+s.bend*t/s.seconds+0.15*sine(6*t)) / rate
			for k := 1.0; k <= 18; k++ {
				v += sine(k*cycles) / k
			}
			return v
		}).fade(0.03, 0.06)
		for n, gain := range []float64{1, 0.8, 0.4} {
			line.add(start, gain, buzz.bandPass(5+2*float64(n), func(t float64) float64 {
				return s.to[n] + (s.from[n]-s.to[n])*math.Exp(-t/0.05)
			}).fade(0.01, 0.01))
		}
		start += s.seconds + s.rest
	}
	return line
}

func thunder() wave {
	roll := noise(1, 3.5).bandPass(0.8, func(t float64) float64 { return 70 + 500*math.Exp(-4*t) }).bandPass(0.5, steady(130))
	return roll.shape(func(t float64) float64 { return math.Exp(-0.7*t) * (1 + 0.4*sine(2.3*t)*sine(0.7*t)) }).fade(0.04, 1.2)
}

func rain() wave {
	w := noise(2, 2).bandPass(0.5, steady(1600))
	for n := 0.0; n < 24; n++ {
		w.add(math.Mod(n*n*0.618, 2), 0.7, drop(900+math.Mod(n*737, 1500)))
	}
	return w
}

func wind() wave {
	gust := func(t float64) float64 { return 1 + 0.3*sine(t/2.5) + 0.1*sine(3*t/2.5) }
	return noise(3, 2.5).bandPass(3, func(t float64) float64 { return 400 * gust(t) }).bandPass(0.7, steady(450)).shape(gust)
}

func crickets() wave {
	chirp := generate(0.12, func(t float64) float64 { return sine(3920*t) * math.Pow(sine(12.5*t), 2) })
	return generate(0.9, steady(0)).add(0, 1, chirp).add(0.22, 0.8, chirp).add(0.6, 0.4, chirp)
}

// engine loops without a seam, because each of its frequencies has a whole number of cycles in half a second.
func engine() wave {
	return generate(0.5, func(t float64) (v float64) {
		for k := 1.0; k <= 16; k++ {
			v += sine(48*k*t+0.37*k*k) / math.Pow(k, 1.1)
		}
		return v * (1 + 0.3*sine(12*t) + 0.15*sine(24*t))
	})
}

func hum() wave {
	return generate(0.5, func(t float64) float64 {
		return (sine(98*t) + 0.5*sine(196*t) + 0.25*sine(294*t)) * (1 + 0.25*sine(4*t))
	}).fade(0.02, 0.02)
}

func alarm() wave {
	return generate(0.7, steady(0)).add(0, 1, flute(79, 0.35)).add(0.35, 1, flute(74, 0.35))
}

// glide is a tone whose frequency is a function of the time.
func glide(seconds float64, frequency func(t float64) float64) wave {
	var cycles float64
	return generate(seconds, func(t float64) float64 {
		cycles += frequency(t) / rate
		return sine(cycles)
	})
}

func bird() wave {
	w := generate(0.6, steady(0))
	for n := 0.0; n < 4; n++ {
		call := glide(0.1, func(t float64) float64 { return 2300 + 120*n + 900*sine(4*t) })
		w.add(0.15*n, 1-0.15*n, call.fade(0.02, 0.05))
	}
	return w
}

func drum() wave {
	skin := glide(0.35, func(t float64) float64 { return 98 + 90*math.Exp(-40*t) })
	return skin.shape(func(t float64) float64 { return math.Exp(-11 * t) }).fade(0.002, 0.1)
}

func drop(frequency float64) wave {
	bubble := glide(0.15, func(t float64) float64 { return frequency * (1 + 7*t) })
	return bubble.shape(func(t float64) float64 { return math.Exp(-35 * t) }).fade(0.002, 0.04)
}
