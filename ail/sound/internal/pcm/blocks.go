package pcm

import (
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
)

// Blocks are decoded in batches.
const (
	// minBatchSize is enough bytes to make the cost of a call insignificant, and
	// maxBatchSize bounds the work of one call, unless a single block is larger.
	minBatchSize, maxBatchSize = 1 << 10, 32 << 10
	// vectorLanes is how many mono blocks package adpcm decodes side by side.
	// A stereo block takes two lanes. Decoding fewer takes just as long.
	vectorLanes = 16
)

// A blockDecoder decodes one unbroken run of blocks.
type blockDecoder struct {
	codec      Codec
	in         *format.Input
	info       format.Info
	start, end int64   // the offsets of the run in the file
	block      int64   // the index of the next block
	batch      int     // the number of blocks in a batch
	buffer     []int16 // holds one batch
}

// NewDecoder returns a decoder for the size bytes at offset: the data chunk of
// a WAV file, or samples with no header.
//
// claimedFrames is the length that a header states, or 0. It shortens the sound
// only if it falls inside the last block, because some programs write half the
// true length.
func NewDecoder(in *format.Input, info format.Info, c Codec, offset, size, claimedFrames int64) format.Decoder {
	info = c.Describe(info)
	info.StoredFrames = c.frames(size)
	info.Frames = info.StoredFrames
	beforeLastBlock := (info.Frames - 1) / int64(c.blockFrames) * int64(c.blockFrames)
	if claimedFrames > beforeLastBlock && claimedFrames < info.Frames {
		info.Frames = claimedFrames
	}
	batch := max(min(vectorLanes/c.channels, maxBatchSize/c.BlockSize), minBatchSize/c.BlockSize, 1)
	// The buffer is allocated now because Decode may run on the audio thread.
	buffer := make([]int16, int(c.frames(min(int64(batch*c.BlockSize), size)))*c.channels)
	return &blockDecoder{codec: c, in: in, info: info, start: offset, end: offset + size, batch: batch, buffer: buffer}
}

func (d *blockDecoder) Info() format.Info { return d.info }

func (d *blockDecoder) Count(*format.Input) (int64, error) { return d.info.Frames, io.EOF }

func (d *blockDecoder) SeekBefore(frame int64) (int64, error) {
	if frame >= d.info.Frames {
		return 0, io.EOF
	}
	d.block = frame / int64(d.codec.blockFrames)
	return d.block * int64(d.codec.blockFrames), nil
}

func (d *blockDecoder) Decode() ([]int16, error) {
	offset := d.start + d.block*int64(d.codec.BlockSize)
	src := d.in.At(offset, int(min(int64(d.batch*d.codec.BlockSize), max(d.end-offset, 0))))
	frames := min(d.codec.frames(int64(len(src))), d.info.Frames-d.block*int64(d.codec.blockFrames))
	if frames <= 0 {
		return nil, io.EOF
	}
	d.block += int64(d.batch)
	return d.codec.Decode(d.buffer, src)[:int(frames)*d.info.Channels], nil
}
