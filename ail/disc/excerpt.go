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
	skip   int64 // frames that the first Read drops
	left   int64
}

// openExcerpt opens the part of a sound file that is the track.
func openExcerpt(file *io.SectionReader, track Track) (sound.Source, error) {
	source, err := sound.Open(file, file.Size())
	if err != nil || track.Start == 0 && track.End < 0 {
		return source, err
	}
	info := source.Info()
	from, to := track.frames(info.Rate)
	var way shortcut
	if info.Frames >= 0 {
		if to = min(to, info.Frames); to <= from {
			return nil, errPastEnd
		}
		way = wavShortcut(file, info, from)
		info.Frames = to - from
	} else if way, err = oggShortcut(file, from); err != nil {
		return nil, err
	}
	if way.saved <= 0 || way.saved > from {
		return &excerpt{source, info, from, to - from}, nil
	}
	if source, err = sound.Open(way, way.size()); err != nil {
		return nil, err
	}
	return &excerpt{source, info, from - way.saved, to - from}, nil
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
