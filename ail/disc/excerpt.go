package disc

import (
	"io"
	"math"

	"github.com/goail/goail/ail/sound"
)

// frames returns the track's bounds in a sound file of the given rate.
func (t Track) frames(rate int) (from, to int64) {
	from, to = t.Start*int64(rate)/sectorsPerSec, math.MaxInt64
	if t.End >= 0 {
		to = t.End * int64(rate) / sectorsPerSec
	}
	return from, to
}

// excerpt is a part of a sound.
type excerpt struct {
	source sound.Source
	info   sound.Info
	skip   int64 // frames to drop before the first
	left   int64
}

// cut narrows source to the frames from from up to to.
func cut(source sound.Source, from, to int64) (sound.Source, error) {
	info := source.Info()
	if info.Frames >= 0 {
		if to = min(to, info.Frames); to <= from {
			return nil, errPastEnd
		}
		info.Frames = to - from
	}
	return &excerpt{source, info, from, to - from}, nil
}

func (e *excerpt) Info() sound.Info { return e.info }

func (e *excerpt) Read(dst []int16) (int, error) {
	if e.left == 0 {
		return 0, io.EOF
	}
	for e.skip > 0 {
		n, err := e.source.Read(e.atMost(dst, e.skip))
		if err != nil {
			return 0, err
		}
		e.skip -= int64(n)
	}
	n, err := e.source.Read(e.atMost(dst, e.left))
	e.left -= int64(n)
	return n, err
}

func (e *excerpt) atMost(dst []int16, frames int64) []int16 {
	if frames > int64(len(dst)/e.info.Channels) {
		return dst
	}
	return dst[:int(frames)*e.info.Channels]
}
