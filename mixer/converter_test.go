package mixer

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/goail/goail/internal/seeded"
	"github.com/goail/goail/internal/signal"
)

// convertInPieces converts pcm, giving the converter this many frames at a time.
func convertInPieces(t rapid.TB, from, to, channels int, pcm []int16, frames int) (out []int16) {
	t.Helper()
	c, err := NewConverter(from, to, channels)
	if err != nil {
		t.Fatal(err)
	}
	for piece := range slices.Chunk(pcm, frames*channels) {
		out = c.Convert(out, piece)
	}
	return c.Finish(out)
}

// halfScaleTone returns a tone whose frequency is given in cycles a frame.
func halfScaleTone(frequency float64, frames int) []int16 {
	pcm := make([]int16, frames)
	for i := range pcm {
		pcm[i] = int16(math.Round(16384 * math.Sin(2*math.Pi*frequency*float64(i))))
	}
	return pcm
}

var testedRates = [][2]int{{44100, 22050}, {48000, 22050}, {48000, 44100}, {11025, 44100}, {22050, 22100}, {192000, 8000}, {128000, 1000}}

func TestConverterKeepsLevelAndTiming(t *testing.T) {
	for _, rates := range testedRates {
		from, to := rates[0], rates[1]
		for _, share := range []float64{0.02, 0.17, 0.35} {
			hertz := share * float64(min(from, to))
			got := convertInPieces(t, from, to, 1, halfScaleTone(hertz/float64(from), 3000*from/to), 5000)
			want := halfScaleTone(hertz/float64(to), len(got))
			for i := 200; i < len(got)-200; i++ {
				if math.Abs(float64(got[i]-want[i])) > 0.05*16384 {
					t.Fatalf("%v Hz, tone of %.0f Hz: frame %d is %d, want about %d", rates, hertz, i, got[i], want[i])
				}
			}
			if _, rest := signal.Fit(signal.Floats(got[200:len(got)-200]), hertz/float64(to)); rest > -70 {
				t.Errorf("%v Hz, tone of %.0f Hz: the rest is at %.1f dB", rates, hertz, rest)
			}
		}
	}
}

func TestConverterRemovesWhatTheNewRateCannotHold(t *testing.T) {
	for _, rates := range testedRates {
		from, to := rates[0], rates[1]
		for hertz := 0.52 * float64(to); hertz < 0.5*float64(from); hertz *= 1.21 {
			got := convertInPieces(t, from, to, 1, halfScaleTone(hertz/float64(from), 600*from/to), 5000)
			if level := signal.DB(signal.RMS(signal.Floats(got[200:400])) * math.Sqrt2 / 0.5); level > -55 {
				t.Errorf("%v Hz: a tone of %.0f Hz is left at %.1f dB", rates, hertz, level)
			}
		}
	}
}

func TestConverterOutputIsExactInLengthHoweverItIsFed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, to := rapid.IntRange(4000, 200000).Draw(t, "from"), rapid.IntRange(2000, 50000).Draw(t, "to")
		frames := rapid.IntRange(0, 12000).Draw(t, "frames")
		stereo := signal.Noise(1, 2*frames)
		got := convertInPieces(t, from, to, 2, stereo, rapid.IntRange(20, 7000).Draw(t, "piece"))
		if exact := float64(frames) * float64(to) / float64(from); math.Abs(float64(len(got)/2)-exact) > 0.501 {
			t.Fatalf("got %d frames, want %.2f", len(got)/2, exact)
		}
		_, right := signal.Sides(stereo)
		if _, gotRight := signal.Sides(got); !slices.Equal(gotRight, convertInPieces(t, from, to, 1, right, frames+1)) {
			t.Fatal("the right channel differs from the same sound converted alone, in one piece")
		}
	})
}

func TestConverterCopiesAtEqualRates(t *testing.T) {
	pcm := signal.Noise(2, 6000)
	if !slices.Equal(convertInPieces(t, 22050, 22050, 2, pcm, 700), pcm) {
		t.Error("the output differs from the input")
	}
}

func TestConverterRefusesImpossibleFormats(t *testing.T) {
	for _, format := range [][3]int{{0, 8000, 1}, {8000, 0, 1}, {8000, 8000, 0}, {128001, 1000, 1}} {
		if _, err := NewConverter(format[0], format[1], format[2]); err == nil {
			t.Errorf("%v: no error", format)
		}
	}
}

func TestConverterTakesEveryPairOfCommonRates(t *testing.T) {
	rates := []int{1500, 8000, 11025, 16000, 22050, 32000, 44100, 48000, 88200, 96000, 176400, 192000}
	for _, from := range rates {
		for _, to := range rates {
			// A fifth of a second is a whole number of frames at each of these rates.
			if got := convertInPieces(t, from, to, 1, make([]int16, from/5), 4096); len(got) != to/5 {
				t.Errorf("%d to %d Hz: got %d frames, want %d", from, to, len(got), to/5)
			}
		}
	}
}
