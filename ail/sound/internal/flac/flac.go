// Package flac reads FLAC files (RFC 9639). It finds the blocks of audio itself,
// so that it can skip damage, and can measure and seek without decoding. It
// hands each block to github.com/tphakala/go-flac.
//
// The FLAC specification calls a coded block a frame. Here it is always a block,
// because a frame elsewhere in this module is one sample for each channel.
package flac

import (
	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/pcm"
)

// Matches reports whether a file that starts with head is a FLAC file.
func Matches(head []byte) bool { return format.HasText(head, 1, "LaC") }

type decoder struct {
	info     format.Info
	start    blockReader // positioned at the first block
	blocks   blockReader
	position int64 // the first frame of the next block
	codec    pcm.Codec
	samples  []int16
}

// Open reads the metadata of the FLAC file at offset start.
func Open(in *format.Input, start int64) (format.Decoder, error) {
	m, err := readMetadata(in, start)
	if err != nil {
		return nil, err
	}
	info, err := format.NewInfo("FLAC", int64(m.rate), m.channels)
	if err != nil {
		return nil, err
	}
	info.Codec, info.Bits = "FLAC", m.bits
	blocks := blockReader{in: in, stream: m.streamInfo, library: &library{stream: m.streamInfo}, offset: m.end}
	codec := pcm.NewCodec(pcm.Signed(m.bits, m.sampleWidth()), m.channels, m.channelMask)
	return &decoder{info: info, start: blocks, blocks: blocks, codec: codec}, nil
}

func (d *decoder) Info() format.Info { return d.info }

func (d *decoder) Decode() ([]int16, error) {
	b, err := d.blocks.next()
	if err != nil {
		return nil, err
	}
	d.position += int64(b.frames)
	// If the block is damaged, the result is silence of the right length.
	decoded, _, _ := d.blocks.library.decode(b.data, b.frames)
	d.samples = d.codec.Decode(d.samples, decoded)
	return d.samples, nil
}

// Count adds up the blocks. It cannot use the length in the metadata, which is
// absent if the encoder wrote to a pipe, and wrong if the file was cut.
func (d *decoder) Count(in *format.Input) (frames int64, end error) {
	blocks := d.start
	blocks.in = in
	for {
		b, err := blocks.next()
		if err != nil {
			return frames, err
		}
		frames += int64(b.frames)
	}
}

// SeekBefore counts blocks forward from the current position. To go back, it
// starts again from the start of the file. If the target is far away, it skips
// most blocks by bisection.
func (d *decoder) SeekBefore(frame int64) (int64, error) {
	// A seek to frame 0 always starts again, because that is how the caller recovers from an error.
	if frame == 0 || frame < d.position {
		d.blocks, d.position = d.start, 0
	}
	if d.blocks.in.WorthBisecting(d.blocks.offset, frame-d.position) {
		d.blocks = d.start
		d.position = d.blocks.bisect(frame)
	}
	for d.position < frame {
		before := d.blocks
		b, err := d.blocks.next()
		if err != nil {
			return 0, err
		}
		if d.position+int64(b.frames) > frame {
			d.blocks = before
			break
		}
		d.position += int64(b.frames)
	}
	return d.position, nil
}
