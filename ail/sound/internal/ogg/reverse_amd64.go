//go:build !purego

package ogg

import "golang.org/x/sys/cpu"

// reverseBits does what reverseBitsGeneric does, 16 bytes at a time. Measuring a
// long sample would otherwise spend half of its time here, on the game's thread.
func reverseBits(dst, src []byte) {
	done := 0
	if cpu.X86.HasSSSE3 && len(dst) >= 16 {
		done = len(dst) &^ 15
		reverseBitsSSSE3(dst[:done], src[:done])
	}
	reverseBitsGeneric(dst[done:], src[done:])
}

// reverseBitsSSSE3 needs slices of one length, which is a positive multiple of 16.
//
//go:noescape
func reverseBitsSSSE3(dst, src []byte)
