package pcm

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/goail/goail/internal/seeded"
)

func TestFromFloats(t *testing.T) {
	inf := float32(math.Inf(1))
	src := []float32{0, 0.6 / 32768, -0.4 / 32768, -0.6 / 32768, 0.5, 1, -1, 1.5, -384, -768, 1e30, inf, -inf, inf - inf}
	want := []int16{0, 1, 0, -1, 16384, 32767, -32768, 32767, -32768, -32768, 32767, 0, 0, 0}
	got := make([]int16, len(src))
	FromFloats(got, src)
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSignedRoundsAnyWidthTo16Bits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bits := rapid.IntRange(4, 32).Draw(t, "bits")
		width := rapid.IntRange((bits+7)/8, 4).Draw(t, "width")
		var src []byte
		var want []int16
		for _, v := range rapid.SliceOf(rapid.Int64Range(-1<<(bits-1), 1<<(bits-1)-1)).Draw(t, "samples") {
			src = append(src, le.AppendUint32(nil, uint32(v))[:width]...)
			want = append(want, int16(min(math.Floor(math.Ldexp(float64(v), 16-bits)+0.5), math.MaxInt16)))
		}
		got := make([]int16, len(want))
		Signed(bits, width).Convert(got, src)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
