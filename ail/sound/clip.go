package sound

import (
	"bytes"

	"golang.org/x/sys/cpu"
)

// silence stands in for frames that are silent or not there. Nothing writes to it.
var silence [2 * segmentFrames]int16

// A Clip is a sample in memory, which can be read from any frame. One goroutine
// at a time may call At; its other methods are safe beside that from any.
type Clip struct {
	rate, channels, frames int
	stored                 int64

	// One of these holds the sound.
	pcm      []int16
	batches  *batches  // ADPCM
	segments *segments // Vorbis

	pooled [][]byte // what a Pool may have back
}

// Load makes a Clip of a whole sound file, and keeps no reference to data. It
// costs about one copy: ADPCM is decoded by [Clip.At], and all but the first
// quarter second of Vorbis by [Clip.Unpack].
func Load(data []byte) (*Clip, error) { return new(Pool).Load(data) }

// Load is the function [Load], in recycled memory where some fits.
func (p *Pool) Load(data []byte) (*Clip, error) {
	if len(data) > MaxSampleSize {
		return nil, refuse(ErrTooLarge, "a sample of %d bytes, over the limit of %d MiB", len(data), MaxSampleSize>>20)
	}
	dec, err := newDecoder(inputOf(data))
	if err != nil {
		return nil, err
	}
	info := dec.Info()
	frames, err := clipLength(dec, len(data))
	if err != nil {
		return nil, err
	}
	c := &Clip{rate: info.Rate, channels: info.Channels, frames: int(frames), stored: frames}
	memory := loan{p, c}
	blocks, _ := dec.(*blockDecoder)
	switch {
	case blocks != nil && blocks.encoding == nil:
		c.stored = blocks.frames(blocks.end - blocks.offset)
		c.batches = newBatches(blocks.codec, data[blocks.offset:blocks.end], c.frames, memory)
	case blocks != nil && blocks.channels <= 2:
		c.pcm = convertWhole(blocks.encoding, data[blocks.offset:], c.frames*c.channels, memory)
	case info.Container == "Ogg":
		c.segments, err = newSegments(bytes.Clone(data), c.frames)
	default:
		c.pcm, err = readWhole(data, c.frames*c.channels)
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// clipLength returns the frames of a sample of size bytes, if they are within
// the limits. It uses dec up.
func clipLength(dec decoder, size int) (int64, error) {
	info := dec.Info()
	limit := int64(MaxUnpackedSize / 2 / info.Channels)
	frames, err := measure(dec, limit)
	switch {
	case err != nil:
		return 0, err
	case info.Container == "VOC" && frames > int64(size)+MaxVOCPadding:
		return 0, refuse(ErrTooLarge, "a VOC sample that silence or changes of rate pad with over %d frames", MaxVOCPadding)
	case frames > limit && info.BlockSize == 0:
		return 0, refuse(ErrTooLarge, "a sample that unpacks to over %d MiB", MaxUnpackedSize>>20)
	}
	return frames, nil
}

func convertWhole(e *encoding, src []byte, samples int, memory loan) []int16 {
	if e == signed16 && !cpu.IsBigEndian {
		return samplesIn(memory.clone(src[:2*samples])) // which does not clear first
	}
	pcm := memory.samples(samples)
	e.convert(pcm, src)
	return pcm
}

func readWhole(data []byte, samples int) ([]int16, error) {
	src, err := open(inputOf(data))
	if err != nil {
		return nil, err
	}
	pcm := make([]int16, samples)
	_, err = src.Read(pcm)
	return pcm, err
}

// Rate returns the frames a second.
func (c *Clip) Rate() int { return c.rate }

// Channels returns 1 or 2.
func (c *Clip) Channels() int { return c.channels }

// Len returns the number of frames, at least 1.
func (c *Clip) Len() int { return c.frames }

// StoredFrames returns all the frames that the data holds, before a fact chunk
// trims them. The length of a sample in a replay is reckoned from it.
func (c *Clip) StoredFrames() int64 { return c.stored }

// At returns interleaved frames from frame on: at least one, as many as are at
// hand, and none past Len. They are valid until the next call and must not be
// changed. Frames that [Clip.Unpack] has not reached are silent, and a frame
// outside the clip gives nil. At never allocates or blocks.
func (c *Clip) At(frame int) []int16 {
	if frame < 0 || frame >= c.frames {
		return nil
	}
	samples, first := c.pcm, 0
	if c.batches != nil {
		samples, first = c.batches.around(frame)
	} else if c.segments != nil {
		samples, first = c.segments.around(frame)
	}
	return samples[(frame-first)*c.channels : min(len(samples), (c.frames-first)*c.channels)]
}

// Unpack decodes a little more of an Ogg sample, and reports whether any is left.
func (c *Clip) Unpack() (more bool) {
	return c.segments != nil && c.segments.unpack()
}

// Packed reports whether Unpack has work left.
func (c *Clip) Packed() bool {
	return c.segments != nil && c.segments.packed()
}
