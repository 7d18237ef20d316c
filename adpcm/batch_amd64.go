//go:build !purego

package adpcm

import "golang.org/x/sys/cpu"

// hasKernels reports whether this processor can run the vector kernels.
var hasKernels = cpu.X86.HasAVX2

// Each sample depends on the one before, but no block depends on another. So the kernels
// give each channel of each block its own lane of a vector.
const (
	lanes    = 16
	minLanes = 2 // a batch takes about as long as the plain decoder does for this many
	wordSize = 4 // the bytes of codes that a lane loads at a time
)

// batch tells a kernel where each lane starts. The two lanes of a stereo block are neighbours.
type batch struct {
	src         [lanes]int32 // where the lane's first word is, in bytes
	dst         [lanes]int32 // where its first sample goes, in samples
	last, older [lanes]int32
	step        [lanes]int32
	predictor   [lanes][2]int16
}

// decodeIMAAVX2 is decodeIMA for every lane, from the state in b on, over words groups.
//
//go:noescape
func decodeIMAAVX2(dst *int16, src *byte, b *batch, words, channels int)

// decodeMSAVX2 is decodeMS for every lane, from the state in b on, over words words.
//
//go:noescape
func decodeMSAVX2(dst *int16, src *byte, b *batch, words, channels int)

// decodeBatches decodes the leading blocks that are worth a kernel, and returns what is left of dst and src.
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

// decodeBatch decodes whole blocks that have no more channels among them than there are lanes.
func (f Format) decodeBatch(dst []int16, src []byte, blocks int) {
	// The plain decoder starts each block: the header, and for MS the bytes that do not make up a word.
	lead, body := f.headerSize(), f.BlockSize-f.headerSize()
	if f.Codec == MS {
		lead += body % wordSize
	}
	leadSamples, blockSamples := f.framesIn(lead)*f.Channels, len(dst)/blocks

	var b batch
	for lane := range lanes {
		// Spare lanes repeat the last block, and so write the same samples to the same place.
		block, channel := min(lane>>(f.Channels-1), blocks-1), lane&(f.Channels-1)
		from, to := block*f.BlockSize, block*blockSamples
		out, in := dst[to:to+leadSamples], src[from:from+lead]
		var s state
		if f.Codec == MS {
			var p predictor
			s, p = decodeMS(out, in, channel, f.Channels, f.coefficients())
			b.predictor[lane] = [2]int16{int16(p.last), int16(p.older)}
		} else {
			s = decodeIMA(out, in, channel, f.Channels)
			from += imaGroupSize * channel
		}
		b.src[lane], b.dst[lane] = int32(from+lead), int32(to+leadSamples+channel)
		b.last[lane], b.older[lane], b.step[lane] = s.last, s.older, s.step
	}
	if f.Codec == MS {
		decodeMSAVX2(&dst[0], &src[0], &b, body/wordSize, f.Channels)
	} else {
		decodeIMAAVX2(&dst[0], &src[0], &b, body/(imaGroupSize*f.Channels), f.Channels)
	}
}

// stepRows is imaSteps cut for VPSHUFB, which looks up 16 bytes: for each row of 16 steps,
// their low bytes and their high bytes. A lookup hits every row up to the wanted one, so each
// row is stored XORed with the one before, and XORing the hits leaves the step.
type stepRows [6][2][16]byte

var imaStepRows = func() (rows stepRows) {
	for i, step := range imaSteps {
		if i >= 16 {
			step ^= imaSteps[i-16]
		}
		rows[i/16][0][i%16], rows[i/16][1][i%16] = byte(step), byte(step>>8)
	}
	return rows
}()
