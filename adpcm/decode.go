package adpcm

import (
	"fmt"
	"io"
)

// Decode decodes src, which must start at the start of a block, into dst as interleaved frames.
// It returns their number, which is f.Frames(len(src)). It does not allocate. It fails only
// if f is not valid or dst is too short ([io.ErrShortBuffer]), and then writes nothing.
//
// Damaged data is decoded as SoX decodes it: a step index or a predictor that is out of
// range counts as 0, and an MS delta that outgrows 32 bits wraps around.
//
// For speed, pass a multiple of 16 whole blocks. With AVX2, 16 mono or 8 stereo blocks
// are decoded at once, and fewer take just as long.
func (f Format) Decode(dst []int16, src []byte) (frames int, err error) {
	if err := f.Validate(); err != nil {
		return 0, err
	}
	total := f.Frames(int64(len(src)))
	if room := len(dst) / f.Channels; int64(room) < total {
		return 0, fmt.Errorf("%w: room for %d of %d ADPCM frames", io.ErrShortBuffer, room, total)
	}
	f.decodeBlocks(f.decodeBatches(dst, src))
	return int(total), nil
}

// decodeBlocks is the plain decoder, which defines what the vector kernels must give.
func (f Format) decodeBlocks(dst []int16, src []byte) {
	for len(src) >= f.headerSize() {
		block := src[:min(f.BlockSize, len(src))]
		out := dst[:f.framesIn(len(block))*f.Channels]
		for channel := range f.Channels {
			if f.Codec == MS {
				decodeMS(out, block, channel, f.Channels, f.coefficients())
			} else {
				decodeIMA(out, block, channel, f.Channels)
			}
		}
		dst, src = dst[len(out):], src[len(block):]
	}
}
