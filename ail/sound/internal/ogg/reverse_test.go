package ogg

import (
	"math/bits"
	"testing"
)

func TestReverseBits(t *testing.T) {
	src := make([]byte, 300)
	for i := range src {
		src[i] = byte(i)
	}
	for name, reverse := range map[string]func(dst, src []byte){"generic": reverseBitsGeneric, "for this processor": reverseBits} {
		for size := range len(src) {
			dst := make([]byte, size+1)
			reverse(dst[:size], src[1:])
			for i, got := range dst[:size] {
				if want := bits.Reverse8(src[1+i]); got != want || dst[size] != 0 {
					t.Fatalf("%s, %d bytes: byte %d is %#x, want %#x; the byte after them is %#x", name, size, i, got, want, dst[size])
				}
			}
		}
	}
}
