package sound

import (
	"errors"
	"io"
	"math"
)

// A vocDecoder gives all the blocks of a VOC file at the rate and channel count
// of its first samples.
type vocDecoder struct {
	blocks vocBlocks
	info   Info
	run    vocRun // what is left of the current one; silence is at info's rate

	format    vocFormat // that codec and converter are set up for
	codec     codec
	converter converter
	partial   []byte // the start of a frame that a continuation will finish
	buffer    []int16
}

func newVOC(in *input, start int64) (decoder, error) {
	const headerSize, firstBlockField = 26, 20
	head := in.at(start, headerSize)
	if len(head) < headerSize {
		return nil, refuse(ErrMalformed, "VOC cut short in its header")
	}
	d := &vocDecoder{blocks: vocBlocks{in: in, offset: start + max(int64(le.Uint16(head[firstBlockField:])), headerSize)}}
	format, err := firstFormat(d.blocks)
	if err != nil {
		return nil, err
	}
	if d.info, _, err = format.open(); err != nil {
		return nil, err
	}
	return d, nil
}

// firstFormat looks ahead for samples. A file of silence alone has the format
// of that.
func firstFormat(blocks vocBlocks) (format vocFormat, err error) {
	for {
		run, err := blocks.next()
		switch {
		case err == nil && run.size > 0:
			return run.vocFormat, nil
		case err == nil:
			format = run.vocFormat
		case !errors.Is(err, io.EOF):
			return format, err
		case format.rate == 0:
			return format, refuse(ErrMalformed, "VOC with no sound blocks")
		default:
			return format, nil
		}
	}
}

func (d *vocDecoder) Info() Info { return d.info }

func (d *vocDecoder) next() ([]int16, error) {
	if d.run.size == 0 && d.run.silentFrames == 0 {
		if err := d.nextRun(); err != nil {
			return nil, err
		}
	}
	if d.run.size == 0 {
		frames := min(d.run.silentFrames, segmentFrames)
		d.run.silentFrames -= frames
		return silence[:int(frames)*d.info.Channels], nil
	}
	src := d.wholeFrames()
	d.buffer = sized(d.buffer, d.codec.room(len(src)))
	return d.converter.convert(d.codec.decode(d.buffer, src)), nil
}

func (d *vocDecoder) skip() (int64, error) {
	samples, err := d.next()
	frames := int64(len(samples)/d.info.Channels) + d.run.silentFrames
	d.run.silentFrames = 0
	return frames, err
}

func (d *vocDecoder) nextRun() (err error) {
	if d.run, err = d.blocks.next(); err != nil {
		return err
	}
	if d.run.size == 0 {
		d.run.silentFrames = int64(math.Round(float64(d.run.silentFrames) / speed(int(d.run.rate), d.info.Rate)))
		return nil
	}
	if !d.run.continues || d.run.vocFormat != d.format {
		d.partial = d.partial[:0]
	}
	if d.run.vocFormat != d.format {
		var from Info
		d.format = d.run.vocFormat
		if from, d.codec, err = d.format.open(); err != nil {
			return err
		}
		d.converter.reset(from, d.info)
	}
	return nil
}

// wholeFrames takes a piece of the run. A frame that is split between blocks
// is gathered in partial, and returned alone.
func (d *vocDecoder) wholeFrames() []byte {
	frameSize := d.codec.blockSize
	if len(d.partial) == 0 && d.run.size >= int64(frameSize) {
		frames := min(d.run.size/int64(frameSize), int64(d.converter.pieceFrames()))
		return d.take(int(frames) * frameSize)
	}
	d.partial = append(d.partial, d.take(int(min(int64(frameSize-len(d.partial)), d.run.size)))...)
	frame := d.partial
	if len(frame) == frameSize {
		d.partial = frame[:0]
	}
	return frame
}

func (d *vocDecoder) take(size int) []byte {
	src := d.blocks.in.at(d.run.offset, size)
	d.run.offset += int64(size)
	d.run.size -= int64(size)
	return src
}
