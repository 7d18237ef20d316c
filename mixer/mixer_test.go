package mixer

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/goail/goail/internal/seeded"
	"github.com/goail/goail/internal/signal"
)

// A clip is a short sound for a test to play.
type clip struct {
	rate, channels int
	samples        []int16
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// play writes all of c to a new Buffer, and starts a voice on it.
func play(bus *Bus, c clip, plays int) *Voice {
	frames := len(c.samples) / c.channels
	buffer := must(NewSampleBuffer(c.rate, c.channels, frames, int64(frames), plays))
	buffer.Commit(copy(buffer.Space(), c.samples) / c.channels)
	v := bus.NewVoice(buffer)
	v.Play()
	return v
}

// halfScale returns a constant at half of full scale.
func halfScale() clip { return clip{Rate, 1, signal.Constant(0.5, 100)} }

func render(m *Mixer, frames int) []float32 {
	out := make([]float32, 2*frames)
	m.Render(out)
	return out
}

// renderLeft renders some frames and returns their left side.
func renderLeft(m *Mixer, frames int) []float32 {
	l, _ := signal.Sides(render(m, frames))
	return l
}

func TestUnityIsBitExactUntilTheEndFade(t *testing.T) {
	samples := signal.Noise(1, 2*5000)
	samples[0], samples[1] = math.MinInt16, math.MaxInt16
	m := New(BandLimited)
	v := play(m.Samples, clip{Rate, 2, samples}, 1)
	got, want := render(m, Delay+5100)[2*Delay:], signal.Floats(samples)
	if whole := 2 * (5000 - endFade); !slices.Equal(got[:whole], want[:whole]) {
		t.Error("the output is not the source")
	}
	if last := 2 * 4999; math.Abs(float64(got[last]-want[last]/(endFade+1))) > 1e-4 || signal.Peak(got[2*5000:]) != 0 {
		t.Error("the end is not faded")
	}
	if !v.Ended() || v.Position() != 5000 {
		t.Errorf("ended is %v at frame %d", v.Ended(), v.Position())
	}
}

func TestLoopsHaveNoSeam(t *testing.T) {
	for _, frames := range []int{7, 1022, 3500} {
		m := New(BandLimited)
		play(m.Samples, clip{22050, 1, signal.Sine(1.0/7, 0.5, frames)}, Forever).SetSpeed(1.1)
		_, rest := signal.Fit(renderLeft(m, 9000)[200:], 1.1/14)
		if rest > -70 {
			t.Errorf("a loop of %d frames has the rest at %.1f dB", frames, rest)
		}
	}
}

func TestCachingALoopDoesNotChangeTheOutput(t *testing.T) {
	var cached int
	rapid.Check(t, func(t *rapid.T) {
		channels, frames := rapid.IntRange(1, 2).Draw(t, "channels"), rapid.IntRange(1, 3000).Draw(t, "frames")
		c := clip{rapid.SampledFrom([]int{22050, Rate, 192000}).Draw(t, "rate"), channels, signal.Noise(4, channels*frames)}
		plays := rapid.IntRange(0, 30).Draw(t, "plays")
		with, without := New(BandLimited), New(BandLimited)
		voices := []*Voice{play(with.Samples, c, plays), play(without.Samples, c, plays)}
		voices[1].loopCaches = nil
		for range 5 {
			speed, gain := math.Exp2(rapid.Float64Range(-1, 4).Draw(t, "octaves")), rapid.Float32Range(0, 0.5).Draw(t, "gain")
			for _, v := range voices {
				v.Pause()
				v.SetSpeed(speed)
				v.SetGain(gain, 0.5)
				v.Play()
			}
			n := rapid.IntRange(1, 6000).Draw(t, "rendered")
			if !slices.Equal(render(with, n), render(without, n)) {
				t.Fatal("the outputs differ")
			}
			if v := voices[0]; v.loopCaches != nil && v.loopCaches[0].Holds(&v.plan) {
				cached++
			}
		}
	})
	if cached == 0 {
		t.Error("no loop was ever cached")
	}
}

func TestChangesAreRamped(t *testing.T) {
	for name, c := range map[string]struct{ down, up func(*Bus, *Voice) }{
		"gain":     {func(_ *Bus, v *Voice) { v.SetGain(0, 0) }, func(_ *Bus, v *Voice) { v.SetGain(1, 0) }},
		"pause":    {func(_ *Bus, v *Voice) { v.Pause() }, func(_ *Bus, v *Voice) { v.Play() }},
		"bus gain": {func(b *Bus, _ *Voice) { b.SetGain(0) }, func(b *Bus, _ *Voice) { b.SetGain(1) }},
		"swap":     {func(b *Bus, _ *Voice) { b.SetSwapped(true) }, func(b *Bus, _ *Voice) { b.SetSwapped(false) }},
		"hold":     {func(b *Bus, _ *Voice) { b.SetHeld(true) }, func(b *Bus, _ *Voice) { b.SetHeld(false) }},
		"fade":     {func(b *Bus, _ *Voice) { b.Fade(0, 0, 0) }, func(b *Bus, _ *Voice) { b.Fade(1, 1, 0) }},
	} {
		t.Run(name, func(t *testing.T) {
			m := New(BandLimited)
			v := play(m.Music, halfScale(), Forever)
			v.SetGain(1, 0)
			out := renderLeft(m, 100)[Delay:]
			for i, frames := range []int{Delay + RampFrames, 50, 20, Delay + RampFrames} {
				[]func(*Bus, *Voice){c.down, c.up}[i%2](m.Music, v)
				out = append(out, renderLeft(m, frames)...)
			}
			if jump := signal.LargestJump(out); jump > 1.01/RampFrames {
				t.Errorf("the output jumps by %v", jump)
			}
			if start, low, end := out[0], slices.Min(out), out[len(out)-1]; start != 0.5 || low != 0 || end != 0.5 {
				t.Errorf("it goes from %v by %v to %v", start, low, end)
			}
		})
	}
}

func TestLaterCallsDoNotMakeAFadeOutLouder(t *testing.T) {
	m := New(BandLimited)
	v := play(m.Samples, halfScale(), Forever)
	v.SetGain(0.5, 0.5)
	m.Samples.SetGain(0.5)
	m.Samples.Fade(0.5, 0.5, 0)
	render(m, 500)
	v.Pause()
	v.SetGain(1, 1)
	m.Samples.SetGain(1)
	m.Samples.Fade(1, 1, 0)
	out := renderLeft(m, 300)
	if signal.Peak(out) != 0.0625 || out[Delay] < 0.06 || out[Delay+RampFrames] != 0 {
		t.Errorf("the tail peaks at %v and starts at %v", signal.Peak(out), out[Delay])
	}
}

func TestAVoiceThatWasNeverHeardLeavesNoTail(t *testing.T) {
	m := New(BandLimited)
	v := play(m.Samples, halfScale(), Forever)
	v.Pause()
	peak := signal.Peak(render(m, 300))
	if peak != 0 {
		t.Errorf("the peak is %v", peak)
	}
	v.Play()
	first := renderLeft(m, 100)[Delay]
	if first != 0.5 {
		t.Errorf("it starts at %v", first)
	}
}

func TestFadeIsLinear(t *testing.T) {
	m := New(BandLimited)
	play(m.Samples, halfScale(), Forever)
	play(m.Music, clip{Rate, 1, signal.Constant(0.25, 9)}, Forever)
	m.Samples.Fade(1, 0, 4000)
	for i, got := range renderLeft(m, Delay+5000)[Delay:] {
		if want := 0.25 + 0.5*max(0, 1-float64(i+1)/4000); math.Abs(float64(got)-want) > 1e-6 {
			t.Fatalf("frame %d is %v, want %v", i, got, want)
		}
	}
}

func TestOutputDoesNotDependOnTheRenderSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		resampler := Resampler(rapid.IntRange(0, 1).Draw(t, "resampler"))
		whole, pieces := New(resampler), New(resampler)
		var voices [][2]*Voice
		for range rapid.IntRange(1, 12).Draw(t, "calls") {
			call, which := rapid.IntRange(0, 8).Draw(t, "call"), rapid.IntRange(0, 99).Draw(t, "voice")
			amount, frames := rapid.Float32Range(0, 1).Draw(t, "amount"), rapid.IntRange(1, 1500).Draw(t, "frames")
			if call < 3 || len(voices) == 0 {
				rate, channels := []int{8000, 22050, Rate, 48000, 192000}[which%5], 1+which%2
				c := clip{rate, channels, signal.Noise(uint64(which), channels*(1+which*which))}
				voices = append(voices, [2]*Voice{play(whole.Samples, c, call), play(pieces.Samples, c, call)})
			}
			for _, v := range voices[which%len(voices)] {
				switch call {
				case 3:
					v.SetGain(amount, 1-amount)
				case 4:
					v.SetSpeed(8 * float64(amount))
				case 5:
					v.Pause()
				case 6:
					v.Play()
				case 7:
					v.bus.SetHeld(amount > 0.5)
				case 8:
					v.bus.Fade(1-amount, amount, int64(which*20))
				}
			}
			want, got := render(whole, frames), make([]float32, 2*frames)
			for piece := range slices.Chunk(got, 2*rapid.IntRange(1, 300).Draw(t, "size")) {
				pieces.Render(piece)
			}
			if !slices.Equal(got, want) || !(signal.Peak(got) <= 1) {
				t.Fatalf("the outputs differ, or peak at %v", signal.Peak(got))
			}
		}
	})
}

func TestOutOfRangeSettingsAreHarmless(t *testing.T) {
	for _, value := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1, 0, 1e30} {
		m := New(BandLimited)
		play(m.Samples, halfScale(), -1).SetSpeed(value)
		play(m.Music, halfScale(), math.MaxInt).SetGain(float32(value), float32(value))
		m.Music.Fade(float32(value), float32(value), -5)
		peak := signal.Peak(render(m, 500))
		if !(peak >= 0.4 && peak <= 1) {
			t.Errorf("with %v the peak is %v", value, peak)
		}
	}
}
