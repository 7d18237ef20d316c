package sound

import (
	"encoding/binary"
	"math"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// An encoding is a way to store one sample in a fixed number of bytes.
type encoding struct {
	name  string
	width int
	// convert fills dst from the start of src.
	convert func(dst []int16, src []byte)
}

var (
	unsigned8   = &encoding{"PCM", 1, fromUnsigned8}
	signed16    = &encoding{"PCM", 2, fromSigned16}
	bigEndian16 = &encoding{"PCM", 2, fromBigEndian16}
	signed24    = &encoding{"PCM", 3, fromSigned24}
	signed32    = &encoding{"PCM", 4, fromSigned32}
	float32LE   = &encoding{"float", 4, fromFloat32}
	float64LE   = &encoding{"float", 8, fromFloat64}
	aLaw        = &encoding{"A-law", 1, byTable(expandALaw)}
	muLaw       = &encoding{"µ-law", 1, byTable(expandMuLaw)}
)

// memoryOf returns the bytes that samples occupy.
func memoryOf(samples []int16) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), 2*len(samples))
}

// samplesIn is the inverse of memoryOf, for memory at an even address.
func samplesIn(memory []byte) []int16 {
	return unsafe.Slice((*int16)(unsafe.Pointer(unsafe.SliceData(memory))), len(memory)/2)
}

func fromUnsigned8(dst []int16, src []byte) {
	// Eight at a time: each byte moves to the top of its own 16-bit lane.
	spread := func(x uint64) uint64 {
		x = (x | x<<16) & 0x0000FFFF0000FFFF
		return (x<<8 | x<<16) & 0xFF00FF00FF00FF00
	}
	for !cpu.IsBigEndian && len(dst) >= 8 && len(src) >= 8 {
		x, out := le.Uint64(src)^0x8080808080808080, (*[16]byte)(unsafe.Pointer(&dst[0]))
		le.PutUint64(out[:8], spread(x&0xFFFFFFFF))
		le.PutUint64(out[8:], spread(x>>32))
		dst, src = dst[8:], src[8:]
	}
	for i := range dst {
		dst[i] = int16(src[i]^0x80) << 8
	}
}

func fromSigned16(dst []int16, src []byte) {
	if !cpu.IsBigEndian {
		copy(memoryOf(dst), src)
		return
	}
	for i := range dst {
		dst[i] = int16(le.Uint16(src[2*i:]))
	}
}

func fromBigEndian16(dst []int16, src []byte) {
	for i := range dst {
		dst[i] = int16(binary.BigEndian.Uint16(src[2*i:]))
	}
}

func fromSigned24(dst []int16, src []byte) {
	for i := range dst {
		dst[i] = round24(src[3*i:])
	}
}

func fromSigned32(dst []int16, src []byte) {
	for i := range dst {
		dst[i] = round24(src[4*i+1:])
	}
}

func round24(b []byte) int16 {
	return int16(min(int32(int16(le.Uint16(b[1:])))+int32(b[0]>>7), math.MaxInt16))
}

func fromFloat32(dst []int16, src []byte) {
	for i := range dst {
		dst[i] = quantize(float64(math.Float32frombits(le.Uint32(src[4*i:]))))
	}
}

func fromFloat64(dst []int16, src []byte) {
	for i := range dst {
		dst[i] = quantize(math.Float64frombits(le.Uint64(src[8*i:])))
	}
}

// quantize rounds ±1 to 16 bits. It clamps, and makes silence of NaN and infinity.
func quantize(v float64) int16 {
	// Above zero, a conversion rounds down whatever the FPU's mode.
	if biased := v*32768 + 32768.5; biased >= 0 && biased < 65536 {
		return int16(int32(biased) - 32768)
	}
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return 0
	case v < 0:
		return math.MinInt16
	}
	return math.MaxInt16
}

func byTable(expand func(code byte) int16) func([]int16, []byte) {
	var table [256]int16
	for code := range table {
		table[code] = expand(byte(code))
	}
	return func(dst []int16, src []byte) {
		for i, code := range src[:len(dst)] {
			dst[i] = table[code]
		}
	}
}

// expandALaw and expandMuLaw follow G.711: a sign, an exponent of three bits
// and a mantissa of four.
func expandALaw(code byte) int16 {
	code ^= 0x55
	v := int16(code&15)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		v = (v + 256) << (exponent - 1)
	}
	if code&0x80 == 0 {
		return -v
	}
	return v
}

func expandMuLaw(code byte) int16 {
	const bias = 132
	code = ^code
	v := (int16(code&15)<<3+bias)<<(code>>4&7) - bias
	if code&0x80 != 0 {
		return -v
	}
	return v
}
