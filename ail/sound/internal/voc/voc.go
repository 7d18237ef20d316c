// Package voc reads Creative Voice files, the format of the Sound Blaster.
package voc

import (
	"encoding/binary"
	"errors"
	"io"
	"math"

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
	partialFrame []byte // the first bytes of a frame that continues in the next block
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
	first, err := firstSampleFormat(blocks)
	if err != nil {
		return nil, err
	}
	info, _, err := first.open()
	if err != nil {
		return nil, err
	}
	return &decoder{info: info, start: blocks, blocks: blocks}, nil
}

// firstSampleFormat returns the format of the first block that has samples. If
// the file holds only silence, it returns the format of the last silent block.
func firstSampleFormat(blocks blockReader) (sampleFormat, error) {
	var silent sampleFormat
	for {
		b, err := blocks.next()
		switch {
		case err == nil && b.size > 0:
			return b.sampleFormat, nil
		case err == nil:
			silent = b.sampleFormat
		case !errors.Is(err, io.EOF):
			return sampleFormat{}, err
		case silent.rate == 0:
			return sampleFormat{}, format.Malformed("VOC with no sound blocks")
		default:
			return silent, nil
		}
	}
}

func (d *decoder) Info() format.Info { return d.info }

func (d *decoder) Decode([]int16) ([]int16, error) {
	if err := d.loadBlock(); err != nil {
		return nil, err
	}
	frames := min(d.block.silentFrames, stepFrames)
	d.block.silentFrames -= frames
	samples := silence[:int(frames)*d.info.Channels]
	if d.block.size > 0 {
		d.buffer = d.codec.Decode(d.buffer, d.takeFrames())
		samples = d.converter.convert(d.buffer)
	}
	d.position += int64(len(samples) / d.info.Channels)
	return samples, nil
}

// SeekBefore only ever goes back to the start, because decoding PCM is about as fast as skipping it.
func (d *decoder) SeekBefore(frame int64) (int64, error) {
	if frame == 0 || frame < d.position {
		*d = decoder{info: d.info, start: d.start, blocks: d.start, buffer: d.buffer}
	}
	return d.position, nil
}

func (d *decoder) Length() (int64, error) {
	scan := decoder{info: d.info, blocks: d.start}
	in := d.start.in.Fork()
	scan.blocks.in = in
	for scan.position <= in.Size()+MaxPadding {
		if _, err := scan.Decode(nil); errors.Is(err, io.EOF) {
			return scan.position, in.Explain(nil)
		} else if err != nil {
			return 0, in.Explain(err)
		}
	}
	return 0, format.TooLarge("VOC that silence or changes of rate pad with over %d frames", MaxPadding)
}

// loadBlock moves on to the next block if the current one is used up.
func (d *decoder) loadBlock() (err error) {
	for d.block.size == 0 && d.block.silentFrames == 0 {
		d.block, err = d.blocks.next()
		if err != nil {
			return err
		}
		if d.block.size > 0 {
			return d.prepareForSamples()
		}
		d.block.silentFrames = int64(math.Round(float64(d.block.silentFrames) / rateRatio(int(d.block.rate), d.info.Rate)))
	}
	return nil
}

// prepareForSamples sets the codec and the converter up for the current block.
func (d *decoder) prepareForSamples() error {
	changed := d.block.sampleFormat != d.sampleFormat
	if changed || !d.block.isContinuation {
		d.partialFrame = d.partialFrame[:0]
	}
	if !changed {
		return nil
	}
	from, codec, err := d.block.open()
	if err != nil {
		return err
	}
	d.sampleFormat, d.codec = d.block.sampleFormat, codec
	d.converter.reset(from, d.info)
	return nil
}

// takeFrames returns the bytes of the next frames of the current block. It
// collects a frame that is split between blocks in partialFrame, and returns
// that frame on its own.
func (d *decoder) takeFrames() []byte {
	frameSize := int64(d.codec.BlockSize)
	if len(d.partialFrame) == 0 && d.block.size >= frameSize {
		return d.take(min(d.block.size/frameSize, d.converter.inputFrames()) * frameSize)
	}
	d.partialFrame = append(d.partialFrame, d.take(min(frameSize-int64(len(d.partialFrame)), d.block.size))...)
	frame := d.partialFrame
	if int64(len(frame)) == frameSize {
		d.partialFrame = frame[:0]
	}
	return frame
}

func (d *decoder) take(size int64) []byte {
	src := d.blocks.in.At(d.block.offset, int(size))
	d.block.offset, d.block.size = d.block.offset+size, d.block.size-size
	return src
}
