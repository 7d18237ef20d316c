package adpcm

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// tones returns frames with a different tone in each channel.
func tones(channels, frames int) []int16 {
	pcm := make([]int16, channels*frames)
	for i := range pcm {
		pcm[i] = int16(12000 * math.Sin(float64(i/channels)*(0.05+0.011*float64(i%channels))))
	}
	return pcm
}

func noise(r *rand.Rand, samples, peak int) []int16 {
	pcm := make([]int16, samples)
	for i := range pcm {
		pcm[i] = int16(r.IntN(2*peak) - peak)
	}
	return pcm
}

// snr returns the signal-to-noise ratio, in dB, of got as a copy of want. got may be longer.
func snr(want, got []int16) float64 {
	var signal, noise float64
	for i, sample := range want {
		w, d := float64(sample), float64(sample)-float64(got[i])
		signal, noise = signal+w*w, noise+d*d
	}
	return 10 * math.Log10(signal/noise)
}

func encode(t testing.TB, f Format, pcm []int16) []byte {
	t.Helper()
	data, err := f.Encode(pcm)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 100 {
		f := Format{Codec: IMA + Codec(r.IntN(2)), Channels: 1 + r.IntN(8)}
		f.BlockSize = f.headerSize() + r.IntN(60*f.Channels)
		if f.Codec == IMA {
			f.BlockSize -= f.BlockSize % (imaGroupSize * f.Channels)
		}
		frames := 2 + r.IntN(3*f.BlockFrames())
		pcm := tones(f.Channels, frames)
		data := encode(t, f, pcm)
		if blocks := (frames + f.BlockFrames() - 1) / f.BlockFrames(); len(data) != blocks*f.BlockSize {
			t.Fatalf("%s: %d frames took %d bytes", formatName(f), frames, len(data))
		}
		if db := snr(pcm, decode(t, f, data)); db < 25 {
			t.Errorf("%s: %d frames have an SNR of %.1f dB", formatName(f), frames, db)
		}
	}
}

func TestPiecesEncodeLikeTheWhole(t *testing.T) {
	for _, codec := range []Codec{IMA, MS} {
		f := Format{Codec: codec, Channels: 2, BlockSize: 128}
		pcm := noise(rand.New(rand.NewPCG(6, 6)), 2000, 9000)
		var joined []byte
		for piece := range slices.Chunk(pcm, 3*f.BlockFrames()*f.Channels) {
			joined = append(joined, encode(t, f, piece)...)
		}
		if !bytes.Equal(joined, encode(t, f, pcm)) {
			t.Errorf("%v: the pieces differ from the whole", codec)
		}
	}
}

func TestPaddingIsSilentAndAddsNoErrorToTheSound(t *testing.T) {
	for _, codec := range []Codec{IMA, MS} {
		f := Format{Codec: codec, Channels: 1, BlockSize: 256}
		pcm := slices.Repeat([]int16{20000}, 100)
		got := decode(t, f, encode(t, f, pcm))
		checkSamples(t, codec, got[:len(pcm)], pcm)
		if tail := got[300:]; slices.Max(tail) > 8 || slices.Min(tail) < -8 {
			t.Errorf("%v: the padding ranges from %d to %d", codec, slices.Min(tail), slices.Max(tail))
		}
	}
}

func TestEncoderUsesTheFormatsCoefficients(t *testing.T) {
	// Only the last pair predicts a tone at a quarter of the rate.
	f := Format{Codec: MS, Channels: 1, BlockSize: 64, Coefficients: append(slices.Clone(standardCoefficients[:]), [2]int16{0, -256})}
	pcm := slices.Repeat([]int16{9001, 5003, -9001, -5003}, 100)
	checkSamples(t, f, decode(t, f, encode(t, f, pcm))[:len(pcm)], pcm)
}

func TestDeltaFitsSixteenBits(t *testing.T) {
	f := Format{Codec: MS, Channels: 1, BlockSize: 128}
	r := rand.New(rand.NewPCG(7, 7))
	pcm := make([]int16, 2000)
	for i := range pcm {
		pcm[i] = []int16{math.MinInt16, math.MaxInt16}[r.IntN(2)]
	}
	for block := range slices.Chunk(encode(t, f, pcm), f.BlockSize) {
		for frames := msHeaderFrames; frames <= f.BlockFrames(); frames++ {
			if s, _ := decodeMS(make([]int16, frames), block, 0, 1, f.coefficients()); s.step > math.MaxInt16 {
				t.Fatalf("a delta of %d", s.step)
			}
		}
	}
}

func TestEncodeLoop(t *testing.T) {
	f := Format{Codec: IMA, Channels: 2, BlockSize: 72}
	for _, extra := range []int{0, 1, f.BlockFrames() - 1} {
		pcm := tones(2, 3*f.BlockFrames()+extra)
		data, dropped, err := f.EncodeLoop(pcm)
		if err != nil || dropped != extra || !bytes.Equal(data, encode(t, f, pcm)[:3*f.BlockSize]) {
			t.Errorf("%d extra frames: %d bytes, %d dropped, %v", extra, len(data), dropped, err)
		}
	}
	if _, _, err := f.EncodeLoop(tones(2, 64)); err == nil || !strings.Contains(err.Error(), "block of 65") {
		t.Errorf("a loop shorter than a block: %v", err)
	}
}

func TestEncodeRefusesPartOfAFrame(t *testing.T) {
	if _, err := (Format{Codec: MS, Channels: 2, BlockSize: 256}).Encode(make([]int16, 3)); err == nil {
		t.Error("no error")
	}
}

func TestEncodeRefusesPartOfAGroup(t *testing.T) {
	_, err := Format{Codec: IMA, Channels: 3, BlockSize: 1024}.Encode(nil)
	if !errors.Is(err, ErrFormat) || !strings.Contains(err.Error(), "such as 1020") {
		t.Errorf("got %v", err)
	}
}

func TestForXAudio2(t *testing.T) {
	for _, c := range []struct{ channels, blockSize, frames int }{
		{1, 0, 512}, {1, 1, 32}, {1, 69, 64}, {1, 70, 128}, {1, 256, 256}, {2, 140, 128}, {2, 524, 512}, {2, 2048, 512},
	} {
		f := Format{Codec: IMA, Channels: c.channels, BlockSize: c.blockSize, Coefficients: [][2]int16{{1, 2}}}.ForXAudio2()
		if f.Codec != MS || f.Coefficients != nil || f.Channels != c.channels || f.BlockFrames() != c.frames {
			t.Errorf("%+v: got %+v, with %d frames", c, f, f.BlockFrames())
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	pcm := noise(rand.New(rand.NewPCG(8, 8)), 100000, 9000)
	for _, f := range []Format{
		{Codec: IMA, Channels: 2, BlockSize: 2048},
		{Codec: MS, Channels: 2, BlockSize: 2048},
		Format{Channels: 2, BlockSize: 1}.ForXAudio2(),
	} {
		b.Run(formatName(f), func(b *testing.B) {
			for b.Loop() {
				encode(b, f, pcm)
			}
			reportSpeed(b, len(pcm))
		})
	}
}
