package adpcm

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
)

// Decode decodes src, which starts at a block, into dst as interleaved frames, and returns their number.
func (f Format) Decode(dst []int16, src []byte) (frames int, err error) {
	if err := f.Validate(); err != nil {
		return 0, err
	}
	total := f.Frames(int64(len(src)))
	if room := len(dst) / f.Channels; int64(room) < total {
		return 0, fmt.Errorf("%w: room for %d of %d ADPCM frames", io.ErrShortBuffer, room, total)
	}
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
	return int(total), nil
}

func clamp16(v int32) int32 { return max(math.MinInt16, min(v, math.MaxInt16)) }

func readInt16(b []byte) int32 { return int32(int16(binary.LittleEndian.Uint16(b))) }
