package sound

import (
	"io"

	"github.com/goail/goail/adpcm"
)

// A codec decodes blocks that are of one size and stand alone: ADPCM blocks, or
// single frames of an encoding.
type codec struct {
	encoding               *encoding // nil for ADPCM
	adpcm                  adpcm.Format
	channels               int
	blockSize, blockFrames int
	mix                    downmix
}

func pcmCodec(e *encoding, channels int, mask uint32) codec {
	return codec{
		encoding: e, channels: channels, blockSize: e.width * channels, blockFrames: 1,
		mix: wavLayout(channels, mask).downmix(),
	}
}

func adpcmCodec(f adpcm.Format, mask uint32) (codec, error) {
	if err := f.Validate(); err != nil {
		return codec{}, refuse(ErrMalformed, "%v", err)
	}
	return codec{
		adpcm: f, channels: f.Channels, blockSize: f.BlockSize, blockFrames: f.BlockFrames(),
		mix: wavLayout(f.Channels, mask).downmix(),
	}, nil
}

// describe adds what the codec knows to info.
func (c *codec) describe(info Info) Info {
	if c.encoding != nil {
		info.Codec, info.Bits = c.encoding.name, 8*c.encoding.width
		return info
	}
	info.Codec, info.Bits, info.BlockSize, info.BlockFrames = "IMA ADPCM", 4, c.blockSize, c.blockFrames
	if c.adpcm.Codec == adpcm.MS {
		info.Codec = "MS ADPCM"
	}
	return info
}

// frames returns the frames in size bytes.
func (c *codec) frames(size int64) int64 {
	if c.encoding != nil {
		return size / int64(c.blockSize)
	}
	return c.adpcm.Frames(size)
}

// room returns the samples that decode needs for size bytes.
func (c *codec) room(size int) int {
	return int(c.frames(int64(size))) * c.channels
}

// decode returns the frames of src, mixed down, in dst, which must have the room.
func (c *codec) decode(dst []int16, src []byte) []int16 {
	dst = dst[:c.room(len(src))]
	if c.encoding != nil {
		c.encoding.convert(dst, src)
	} else {
		_, _ = c.adpcm.Decode(dst, src) // cannot fail: the format is valid and dst fits
	}
	return c.mix.apply(dst)
}

// A blockDecoder decodes one unbroken run of blocks: WAV data or raw samples.
type blockDecoder struct {
	codec
	in          *input
	info        Info
	offset, end int64 // of the bytes not yet decoded
	left        int64 // frames
	buffer      []int16
}

// newBlockDecoder decodes the size bytes at offset. A claimed number of frames
// trims the length only if it falls inside the last block, since some writers
// claim half the truth.
func newBlockDecoder(in *input, info Info, c codec, offset, size, claimed int64) *blockDecoder {
	info = c.describe(info)
	info.Frames = c.frames(size)
	info.StoredFrames = info.Frames
	beforeLastBlock := (info.Frames - 1) / int64(c.blockFrames) * int64(c.blockFrames)
	if claimed > beforeLastBlock && claimed < info.Frames {
		info.Frames = claimed
	}
	return &blockDecoder{codec: c, in: in, info: info, offset: offset, end: offset + size, left: info.Frames}
}

func (d *blockDecoder) Info() Info { return d.info }

func (d *blockDecoder) next() ([]int16, error) {
	blocks := max(pieceSize/d.blockSize, 1)
	src := d.in.at(d.offset, int(min(int64(blocks*d.blockSize), d.end-d.offset)))
	frames := min(d.frames(int64(len(src))), d.left)
	if frames == 0 {
		return nil, io.EOF
	}
	d.offset += int64(len(src))
	d.left -= frames
	d.buffer = sized(d.buffer, d.room(len(src)))
	return d.decode(d.buffer, src)[:int(frames)*d.info.Channels], nil
}

func (d *blockDecoder) skip() (frames int64, err error) {
	if d.left == 0 {
		return 0, io.EOF
	}
	frames, d.left = d.left, 0
	return frames, nil
}
