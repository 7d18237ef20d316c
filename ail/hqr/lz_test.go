package hqr

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/goail/goail/internal/seeded"
)

// Any series of literals and copies decompresses to the bytes that it describes.
func TestDecompressProperty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		minCopy := rapid.IntRange(2, 3).Draw(t, "minCopy")
		var want, data []byte
		var flagsAt int
		for n := range rapid.IntRange(0, 600).Draw(t, "items") {
			if n%8 == 0 {
				flagsAt = len(data)
				data = append(data, 0)
			}
			if len(want) == 0 || rapid.Bool().Draw(t, "literal") {
				literal := rapid.Byte().Draw(t, "byte")
				data[flagsAt] |= 1 << (n % 8)
				data = append(data, literal)
				want = append(want, literal)
				continue
			}
			distance := rapid.IntRange(1, min(len(want), 4096)).Draw(t, "distance")
			lengthCode := rapid.IntRange(0, 15).Draw(t, "lengthCode")
			data = le.AppendUint16(data, uint16((distance-1)<<4|lengthCode))
			repeated := bytes.Repeat(want[len(want)-distance:], 18/distance+1)
			want = append(want, repeated[:lengthCode+minCopy]...)
		}
		if got, err := decompress(data, len(want), minCopy); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("got %x, %v; want %x", got, err, want)
		}
	})
}
