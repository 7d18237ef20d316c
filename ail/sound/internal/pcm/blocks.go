package pcm

import (
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
)

const (
	// maxStepSize bounds the bytes that one call of Decode works through, unless
	// a single block is larger.
	maxStepSize = 32 << 10
	// minBatchSize is enough bytes to make the cost of a call insignificant.
	minBatchSize = 4 << 10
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
	batch      int     // the fewest blocks that are worth decoding at once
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
	d := &blockDecoder{codec: c, in: in, info: info, start: offset, end: offset + size, batch: 1}
	// ADPCM and surround sound are decoded in batches. Other sound is converted straight
	// into the caller's slice, however small that is.
	if c.encoding == nil || c.channels > 2 {
		d.batch = max(min(vectorLanes/c.channels, maxStepSize/c.BlockSize), minBatchSize/c.BlockSize, 1)
	}
	// The buffer is allocated now because Decode may run on the audio thread.
	d.buffer = make([]int16, int(c.frames(min(int64(d.batch*c.BlockSize), size)))*c.channels)
	return d
}

func (d *blockDecoder) Info() format.Info { return d.info }

func (d *blockDecoder) Length() (int64, error) { return d.info.Frames, nil }

func (d *blockDecoder) SeekBefore(frame int64) (int64, error) {
	if frame >= d.info.Frames {
		return 0, io.EOF
	}
	d.block = frame / int64(d.codec.blockFrames)
	return d.block * int64(d.codec.blockFrames), nil
}

func (d *blockDecoder) Decode(dst []int16) ([]int16, error) {
	blocks, intoDst := d.nextStep(len(dst))
	offset := d.start + d.block*int64(d.codec.BlockSize)
	src := d.in.At(offset, int(min(int64(blocks*d.codec.BlockSize), max(d.end-offset, 0))))
	frames := min(d.codec.frames(int64(len(src))), d.info.Frames-d.block*int64(d.codec.blockFrames))
	if frames <= 0 {
		return nil, io.EOF
	}
	d.block += int64(blocks)
	if !intoDst {
		dst = d.buffer
	}
	return d.codec.Decode(dst, src)[:int(frames)*d.info.Channels], nil
}

// nextStep chooses how many blocks to decode, and whether they go straight into
// the caller's slice, whose length is room.
func (d *blockDecoder) nextStep(room int) (blocks int, intoDst bool) {
	c := &d.codec
	fit := min(room/(c.blockFrames*c.channels), max(maxStepSize/c.BlockSize, d.batch))
	if c.channels <= 2 && fit >= d.batch {
		return fit / d.batch * d.batch, true
	}
	return d.batch, false
}
