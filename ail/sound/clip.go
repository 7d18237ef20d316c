package sound

import (
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
)

// This file serves the callers that have not moved to Source yet.

// Length returns the number of frames in a file.
func Length(r io.ReaderAt, size int64) (int64, error) {
	src, err := Open(r, size)
	if err != nil {
		return 0, err
	}
	return src.Length()
}

// A Clip is a decoded sample.
type Clip struct {
	info    Info
	samples []int16
}

// A Pool loads clips.
type Pool struct{}

// Recycle does nothing.
func (*Pool) Recycle(*Clip) {}

// Load is the function [Load].
func (*Pool) Load(data []byte) (*Clip, error) { return Load(data) }

// Load decodes a whole file.
func Load(data []byte) (*Clip, error) {
	src, err := OpenBytes(data)
	if err != nil {
		return nil, err
	}
	frames, err := src.Length()
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSampleSize || frames*int64(src.Info().Channels) > 64<<20 {
		return nil, format.TooLarge("a sample that unpacks to over 128 MiB")
	}
	c := &Clip{src.Info(), make([]int16, int(frames)*src.Info().Channels)}
	_, err = src.Read(c.samples)
	return c, err
}

// Rate returns the frames per second.
func (c *Clip) Rate() int { return c.info.Rate }

// Channels returns 1 or 2.
func (c *Clip) Channels() int { return c.info.Channels }

// Len returns the number of frames.
func (c *Clip) Len() int { return len(c.samples) / c.info.Channels }

// StoredFrames returns the frames before a fact chunk trims them.
func (c *Clip) StoredFrames() int64 { return max(c.info.StoredFrames, int64(c.Len())) }

// At returns the frames from frame on.
func (c *Clip) At(frame int) []int16 {
	if frame < 0 || frame >= c.Len() {
		return nil
	}
	return c.samples[frame*c.info.Channels:]
}

// Unpack reports false.
func (c *Clip) Unpack() bool { return false }

// Packed reports false.
func (c *Clip) Packed() bool { return false }
