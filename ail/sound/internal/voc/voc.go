// Package voc reads Creative Voice files, the format of the Sound Blaster.
package voc

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/pcm"
)

// MaxPadding is documented as sound.MaxVOCPadding.
const MaxPadding = 1 << 22

// stepFrames is the most frames that one call of Decode returns.
const stepFrames = 4096

var le = binary.LittleEndian

// silence is returned for silent blocks. Nothing writes to it.
var silence [2 * stepFrames]int16

// Matches reports whether a file that starts with head is a VOC file.
func Matches(head []byte) bool { return format.HasText(head, 1, "reative Voice File") }

// A decoder plays all the blocks of a file at the rate and channel count of the
// first block that has samples.
type decoder struct {
	info     format.Info
	start    blockReader // positioned at the first block
	blocks   blockReader
	block    block // what is left of the current block, with silence counted at info.Rate
	position int64 // the frames given so far

	sampleFormat sampleFormat // the format that codec and converter are set up for
	codec        pcm.Codec
	converter    converter
	undecoded    []byte // Between calls, the first bytes of a frame that may continue in the next block.
	buffer       []int16
}

// Open reads the headers of the VOC file at offset start.
func Open(in *format.Input, start int64) (format.Decoder, error) {
	const headerSize, firstBlockField = 26, 20
	head := in.At(start, headerSize)
	if len(head) < headerSize {
		return nil, format.Malformed("VOC cut short in its header")
	}
	blocks := blockReader{in: in, offset: start + max(int64(le.Uint16(head[firstBlockField:])), headerSize)}
	// The first block with samples sets the format. If the file holds only silence, its last block does.
	var first block
	for scan := blocks; first.size == 0; {
		b, err := scan.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		first = b
	}
	if first == (block{}) {
		return nil, format.Malformed("VOC with no sound blocks")
	}
	info, _, err := first.open()
	return &decoder{info: info, start: blocks, blocks: blocks}, err
}

func (d *decoder) Info() format.Info { return d.info }

func (d *decoder) Decode() (samples []int16, err error) {
	switch b := &d.block; {
	case b.size > 0:
		size := min(b.size, d.converter.inputFrames()*int64(d.codec.BlockSize))
		d.undecoded = append(d.undecoded, d.blocks.in.At(b.offset, int(size))...)
		b.offset, b.size = b.offset+size, b.size-size
		d.buffer = d.codec.Decode(d.buffer, d.undecoded)
		d.undecoded = slices.Delete(d.undecoded, 0, len(d.undecoded)/d.codec.BlockSize*d.codec.BlockSize)
		samples = d.converter.convert(d.buffer)
	case b.silentFrames > 0:
		frames := min(b.silentFrames, stepFrames)
		b.silentFrames -= frames
		samples = silence[:int(frames)*d.info.Channels]
	default:
		err = d.nextBlock()
	}
	d.position += int64(len(samples) / d.info.Channels)
	return samples, err
}

// SeekBefore only ever goes back to the start, because decoding PCM is about as fast as skipping it.
func (d *decoder) SeekBefore(frame int64) (int64, error) {
	if frame == 0 || frame < d.position {
		*d = decoder{info: d.info, start: d.start, blocks: d.start, undecoded: d.undecoded[:0], buffer: d.buffer}
	}
	return d.position, nil
}

func (d *decoder) Count(in *format.Input) (frames int64, end error) {
	scan := decoder{info: d.info, blocks: d.start}
	scan.blocks.in = in
	for scan.position <= in.Size()+MaxPadding {
		if _, err := scan.Decode(); err != nil {
			return scan.position, err
		}
	}
	return 0, format.TooLarge("VOC that silence or changes of rate pad with over %d frames", MaxPadding)
}

// nextBlock moves on to the next block, and sets the codec and the converter up for its samples.
func (d *decoder) nextBlock() (err error) {
	d.block, err = d.blocks.next()
	if err != nil {
		return err
	}
	if d.block.size == 0 {
		d.block.silentFrames = int64(math.Round(float64(d.block.silentFrames) / rateRatio(int(d.block.rate), d.info.Rate)))
		return nil
	}
	changed := d.block.sampleFormat != d.sampleFormat
	if changed || !d.block.isContinuation {
		d.undecoded = d.undecoded[:0]
	}
	if changed {
		var from format.Info
		from, d.codec, err = d.block.open()
		d.sampleFormat = d.block.sampleFormat
		d.converter = converter{fromChannels: from.Channels, toChannels: d.info.Channels, step: rateRatio(from.Rate, d.info.Rate), phase: 1, buffer: d.converter.buffer}
	}
	return err
}
