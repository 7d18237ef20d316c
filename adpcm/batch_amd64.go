//go:build !purego

package adpcm

import "golang.org/x/sys/cpu"

// hasKernels reports whether this processor can run the vector kernels.
var hasKernels = cpu.X86.HasAVX2

// Each sample depends on the one before, but no block depends on another. So the decoding
// kernels work on a batch of blocks, and give each channel of each block its own lane of a vector.
const (
	lanes    = 16
	minLanes = 2 // With fewer lanes in use, the plain decoder is faster.
	wordSize = 4 // A word is the codes that a lane loads at a time. This is its size in bytes.
)

// batch tells a kernel where each lane starts. The two lanes of a stereo block are neighbours.
type batch struct {
	src         [lanes]int32 // The offset of the lane's first word, in bytes.
	dst         [lanes]int32 // The offset of its first output, in samples.
	last, older [lanes]int32
	step        [lanes]int32
	predictor   [lanes][2]int16
}

// decodeIMAAVX2 does what decodeIMA does, for a number of words in every lane, starting from the states in b.
//
//go:noescape
func decodeIMAAVX2(dst *int16, src *byte, b *batch, words, channels int)

// decodeMSAVX2 does the same for decodeMS.
//
//go:noescape
func decodeMSAVX2(dst *int16, src *byte, b *batch, words, channels int)

// decodeBatches decodes as many whole blocks as the kernels can do faster, and returns the rest of dst and src.
func (f Format) decodeBatches(dst []int16, src []byte) ([]int16, []byte) {
	if !hasKernels || f.Channels > 2 || f.BlockSize < f.headerSize()+wordSize*f.Channels {
		return dst, src
	}
	blockSamples := f.framesIn(f.BlockSize) * f.Channels
	for {
		blocks := min(len(src)/f.BlockSize, lanes/f.Channels)
		if blocks*f.Channels < minLanes {
			return dst, src
		}
		f.decodeBatch(dst[:blocks*blockSamples], src[:blocks*f.BlockSize], blocks)
		dst, src = dst[blocks*blockSamples:], src[blocks*f.BlockSize:]
	}
}

// decodeBatch decodes whole blocks. Their number times the channels must not exceed lanes.
func (f Format) decodeBatch(dst []int16, src []byte, blocks int) {
	// The plain decoder does the start of each block: its header, and for MS enough bytes to leave whole words.
	prefix, body := f.headerSize(), f.BlockSize-f.headerSize()
	if f.Codec == MS {
		prefix += body % wordSize
	}
	prefixSamples, blockSamples := f.framesIn(prefix)*f.Channels, len(dst)/blocks

	var b batch
	for lane := range lanes {
		// Spare lanes repeat the last block, and so write the same samples to the same place.
		block, channel := min(lane>>(f.Channels-1), blocks-1), lane&(f.Channels-1)
		from, to := block*f.BlockSize, block*blockSamples
		out, in := dst[to:to+prefixSamples], src[from:from+prefix]
		var s state
		if f.Codec == MS {
			var p predictor
			s, p = decodeMS(out, in, channel, f.Channels, f.coefficients())
			b.predictor[lane] = [2]int16{int16(p.last), int16(p.older)}
		} else {
			s = decodeIMA(out, in, channel, f.Channels)
			from += imaGroupSize * channel
		}
		b.src[lane], b.dst[lane] = int32(from+prefix), int32(to+prefixSamples+channel)
		b.last[lane], b.older[lane], b.step[lane] = s.last, s.older, s.step
	}
	if f.Codec == MS {
		decodeMSAVX2(&dst[0], &src[0], &b, body/wordSize, f.Channels)
	} else {
		decodeIMAAVX2(&dst[0], &src[0], &b, body/(imaGroupSize*f.Channels), f.Channels)
	}
}

// imaStepRows is imaSteps arranged for VPSHUFB, which can look up only 16 bytes. Each row holds the
// low bytes and the high bytes of 16 steps. A lookup gets a value from every row up to the wanted
// one. So each row is stored XORed with the row before, and XORing those values gives the step.
//
//nolint:unused // Only the assembly reads it.
var imaStepRows = func() (rows [6][2][16]byte) {
	for i, step := range imaSteps {
		if i >= 16 {
			step ^= imaSteps[i-16]
		}
		rows[i/16][0][i%16], rows[i/16][1][i%16] = byte(step), byte(step>>8)
	}
	return rows
}()
