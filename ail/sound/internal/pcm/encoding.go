// Package pcm converts stored samples to 16-bit mono or stereo frames. It also
// decodes the simplest kind of sound data: a run of blocks of one size.
package pcm

import (
	"encoding/binary"
	"math"
	"unsafe"

	"golang.org/x/sys/cpu"
)

var le = binary.LittleEndian

// An Encoding is a way to store one sample in a fixed number of bytes.
type Encoding struct {
	Name  string
	Width int // in bytes
	// Convert fills dst with the samples at the start of src.
	Convert func(dst []int16, src []byte)
}

// These encodings are little-endian.
var (
	Unsigned8 = &Encoding{"PCM", 1, fromUnsigned8}
	Signed16  = &Encoding{"PCM", 2, fromSigned16}
	Float32   = &Encoding{"float", 4, fromFloat32}
	Float64   = &Encoding{"float", 8, fromFloat64}
	ALaw      = &Encoding{"A-law", 1, byTable(expandALaw)}
	MuLaw     = &Encoding{"µ-law", 1, byTable(expandMuLaw)}
)

// memoryOf returns the bytes that samples occupy.
func memoryOf(samples []int16) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), 2*len(samples))
}

func fromUnsigned8(dst []int16, src []byte) {
	// The first loop converts eight samples at a time. spread moves each of four
	// bytes to the top of its own 16 bits.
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

// Signed returns the encoding of signed little-endian samples that lie in the
// low bits of a container of width bytes. The other bits are ignored.
func Signed(bits, width int) *Encoding {
	if bits == 16 && width == 2 {
		return Signed16
	}
	return &Encoding{"PCM", width, func(dst []int16, src []byte) {
		for i := range dst {
			var word uint32
			if rest := src[i*width:]; len(rest) >= 4 {
				word = le.Uint32(rest)
			} else {
				var padded [4]byte
				copy(padded[:], rest)
				word = le.Uint32(padded[:])
			}
			// The sample is moved to the top of 32 bits, and then rounded to 16.
			sample := int32(word << ((32 - bits) & 31))
			dst[i] = int16(min((sample>>15+1)>>1, math.MaxInt16))
		}
	}}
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

// FromFloats fills dst with samples from the range ±1, rounded to 16 bits.
// Samples outside the range are clamped, and NaN and infinity become silence.
func FromFloats(dst []int16, src []float32) {
	for i, v := range src[:len(dst)] {
		dst[i] = quantize(float64(v))
	}
}

// quantize converts one sample, as FromFloats describes.
func quantize(v float64) int16 {
	// Converting a positive number rounds it down in every rounding mode that
	// the host program may have set.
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

// byTable returns a conversion that looks each byte up in a table made with expand.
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

// expandALaw and expandMuLaw follow ITU-T G.711, in which a code is a sign bit,
// an exponent of three bits and a mantissa of four.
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
