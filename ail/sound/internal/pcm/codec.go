package pcm

import (
	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail/sound/internal/format"
)

// A Codec decodes blocks that all have one size and do not depend on each
// other. A block is either an ADPCM block or a single frame of an Encoding.
type Codec struct {
	BlockSize   int // in bytes
	blockFrames int
	channels    int
	encoding    *Encoding // nil for ADPCM
	adpcm       adpcm.Format
	downmix     Downmix
}

// NewCodec returns the codec for interleaved samples of an encoding. mask is a
// WAV channel mask, or 0 for the default order.
func NewCodec(e *Encoding, channels int, mask uint32) Codec {
	return Codec{BlockSize: e.Width * channels, blockFrames: 1, channels: channels, encoding: e, downmix: WAVDownmix(channels, mask)}
}

// NewADPCMCodec is like NewCodec for ADPCM.
func NewADPCMCodec(f adpcm.Format, mask uint32) (Codec, error) {
	if err := f.Validate(); err != nil {
		return Codec{}, format.Malformed("%v", err)
	}
	return Codec{BlockSize: f.BlockSize, blockFrames: f.BlockFrames(), channels: f.Channels, adpcm: f, downmix: WAVDownmix(f.Channels, mask)}, nil
}

// Describe returns info with the fields that depend on the codec filled in.
func (c *Codec) Describe(info format.Info) format.Info {
	if c.encoding != nil {
		info.Codec, info.Bits = c.encoding.Name, 8*c.encoding.Width
	} else {
		info.Codec, info.Bits, info.BlockSize, info.BlockFrames = c.adpcm.Codec.String()+" ADPCM", 4, c.BlockSize, c.blockFrames
	}
	return info
}

// frames returns the number of frames in size bytes.
func (c *Codec) frames(size int64) int64 {
	if c.encoding != nil {
		return size / int64(c.BlockSize)
	}
	return c.adpcm.Frames(size)
}

// Decode returns the frames of src, mixed down. It puts them in buffer if that
// has the capacity, and otherwise allocates.
func (c *Codec) Decode(buffer []int16, src []byte) []int16 {
	buffer = format.Resize(buffer, int(c.frames(int64(len(src))))*c.channels)
	if c.encoding != nil {
		c.encoding.Convert(buffer, src)
	} else {
		// This cannot fail, because the format is valid and the buffer fits.
		_, _ = c.adpcm.Decode(buffer, src)
	}
	return c.downmix.Apply(buffer)
}
