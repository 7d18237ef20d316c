package adpcm

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomBytes(r *rand.Rand, n int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(r.Uint32())
	}
	return data
}

func decode(t testing.TB, f Format, data []byte) []int16 {
	t.Helper()
	pcm := make([]int16, int(f.Frames(int64(len(data))))*f.Channels)
	if frames, err := f.Decode(pcm, data); err != nil || frames*f.Channels != len(pcm) {
		t.Fatalf("%+v: Decode = %d, %v; want %d frames", f, frames, err, len(pcm)/f.Channels)
	}
	return pcm
}

func checkSamples(t testing.TB, what any, got, want []int16) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%+v: %d samples, want %d", what, len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("%+v: sample %d is %d, want %d", what, i, got[i], want[i])
		}
	}
}

// checkAgainstPlain checks that Decode, with whatever kernels this build has, gives the same
// samples as the plain decoder, and writes nothing before or after them.
func checkAgainstPlain(t testing.TB, f Format, data []byte) {
	t.Helper()
	const margin = 32
	want := slices.Repeat([]int16{0x5a5a}, int(f.Frames(int64(len(data))))*f.Channels+2*margin)
	got := slices.Clone(want)
	f.decodeBlocks(want[margin:], data)
	if _, err := f.Decode(got[margin:], data); err != nil {
		t.Fatal(err)
	}
	checkSamples(t, f, got, want)
}

// randomStream returns up to 40 blocks of any size, with a short one at the end.
// Small codes are common enough that steps and deltas cover their whole range.
func randomStream(r *rand.Rand, codec Codec, channels int) (Format, []byte) {
	f := Format{Codec: codec, Channels: channels}
	f.BlockSize = f.headerSize() + r.IntN(200)
	if codec == MS && r.IntN(2) == 0 {
		extremes := []int16{-32768, 32767, int16(r.Uint32()), int16(r.IntN(1024) - 512)}
		f.Coefficients = slices.Clone(standardCoefficients[:])
		for range r.IntN(MaxCoefficients - len(standardCoefficients)) {
			f.Coefficients = append(f.Coefficients, [2]int16{extremes[r.IntN(4)], extremes[r.IntN(4)]})
		}
	}
	data := randomBytes(r, r.IntN(40*f.BlockSize))
	smallShare := r.Float64()
	for i := range data {
		if r.Float64() < smallShare {
			data[i] &= []byte{IMA: 0xbb, MS: 0x13}[codec]
		}
	}
	return f, data
}

// needKernels skips a test that would only compare the plain Go code with itself.
func needKernels(t *testing.T) {
	t.Helper()
	if !hasKernels {
		t.Skip("the AVX2 kernels cannot run in this build or on this processor")
	}
}

func TestKernelsEqualPlainDecoder(t *testing.T) {
	needKernels(t)
	r := rand.New(rand.NewPCG(1, 1))
	for _, codec := range []Codec{IMA, MS} {
		for channels := 1; channels <= 3; channels++ {
			for range 300 {
				f, data := randomStream(r, codec, channels)
				checkAgainstPlain(t, f, data)
			}
			checkAgainstPlain(t, Format{Codec: codec, Channels: channels, BlockSize: MaxBlockSize}, randomBytes(r, 3*MaxBlockSize))
		}
	}
}

func TestTruncatedStreamDecodesToAPrefix(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		f, data := randomStream(r, IMA+Codec(r.IntN(2)), 1+r.IntN(8))
		whole, part := decode(t, f, data), decode(t, f, data[:r.IntN(len(data)+1)])
		checkSamples(t, f, part, whole[:len(part)])
	}
}

func TestShortDestination(t *testing.T) {
	f := Format{Codec: IMA, Channels: 2, BlockSize: 16}
	dst := make([]int16, 2*f.BlockFrames()-1)
	frames, err := f.Decode(dst, slices.Repeat([]byte{1}, f.BlockSize))
	if frames != 0 || !errors.Is(err, io.ErrShortBuffer) || slices.Max(dst) != 0 {
		t.Errorf("Decode = %d, %v, and wrote %v", frames, err, dst)
	}
}

// typicalFormats are the formats that games usually ship.
var typicalFormats = func() (formats []Format) {
	for _, codec := range []Codec{IMA, MS} {
		for _, shape := range [][2]int{{1, 256}, {1, 512}, {1, 1024}, {2, 1024}, {2, 2048}} {
			formats = append(formats, Format{Codec: codec, Channels: shape[0], BlockSize: shape[1]})
		}
	}
	return formats
}()

func formatName(f Format) string { return fmt.Sprintf("%v/%dch/%d", f.Codec, f.Channels, f.BlockSize) }

func TestDecodeDoesNotAllocate(t *testing.T) {
	for _, f := range typicalFormats {
		data := make([]byte, 17*f.BlockSize+100)
		pcm := decode(t, f, data)
		if allocs := testing.AllocsPerRun(3, func() { _, _ = f.Decode(pcm, data) }); allocs != 0 {
			t.Errorf("%s: %v allocations", formatName(f), allocs)
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	for _, f := range typicalFormats {
		for _, blocks := range []int{1, 2, 4, 16} {
			b.Run(fmt.Sprintf("%s/x%d", formatName(f), blocks), func(b *testing.B) {
				data := randomBytes(rand.New(rand.NewPCG(3, 3)), blocks*f.BlockSize)
				pcm := decode(b, f, data)
				for b.Loop() {
					_, _ = f.Decode(pcm, data)
				}
				reportSpeed(b, len(pcm))
			})
		}
	}
}

func reportSpeed(b *testing.B, samples int) {
	b.ReportMetric(float64(samples)*float64(b.N)/b.Elapsed().Seconds()/1e6, "Msamples/s")
}
