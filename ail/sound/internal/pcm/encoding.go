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
	Float32   = newEncoding("float", 4, func(b []byte) int16 { return quantize(float64(math.Float32frombits(le.Uint32(b)))) })
	Float64   = newEncoding("float", 8, func(b []byte) int16 { return quantize(math.Float64frombits(le.Uint64(b))) })
	ALaw      = newEncoding("A-law", 1, expandALaw)
	MuLaw     = newEncoding("µ-law", 1, expandMuLaw)
)

// newEncoding returns an encoding that calls convert with the bytes of each sample.
// The two that the game uses have loops of their own, which are faster.
func newEncoding(name string, width int, convert func(sample []byte) int16) *Encoding {
	return &Encoding{name, width, func(dst []int16, src []byte) {
		for i := range dst {
			dst[i] = convert(src[i*width:][:width])
		}
	}}
}

func fromUnsigned8(dst []int16, src []byte) {
	for i, sample := range src[:len(dst)] {
		dst[i] = int16(sample^0x80) << 8
	}
}

func fromSigned16(dst []int16, src []byte) {
	if !cpu.IsBigEndian {
		copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(dst))), 2*len(dst)), src)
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
	return newEncoding("PCM", width, func(container []byte) int16 {
		var word uint32
		for i, b := range container {
			word |= uint32(b) << (8 * i)
		}
		// The sample is moved to the top of 32 bits, and then rounded to 16.
		sample := int32(word << (32 - bits))
		return int16(min((sample>>15+1)>>1, math.MaxInt16))
	})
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

// expandALaw and expandMuLaw follow ITU-T G.711, in which a code is a sign bit,
// an exponent of three bits and a mantissa of four.
func expandALaw(sample []byte) int16 {
	code := sample[0] ^ 0x55
	v := int16(code&15)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		v = (v + 256) << (exponent - 1)
	}
	if code&0x80 == 0 {
		return -v
	}
	return v
}

func expandMuLaw(sample []byte) int16 {
	const bias = 132
	code := ^sample[0]
	v := (int16(code&15)<<3+bias)<<(code>>4&7) - bias
	if code&0x80 != 0 {
		return -v
	}
	return v
}
