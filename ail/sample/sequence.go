package sample

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sound"
)

// unknownLength stands for the length of a replacement that has not been read to its end.
const unknownLength = math.MaxInt64

// A sequence reads the files of one sample in turn, once for each repeat. Most samples have one file.
type sequence struct {
	rate, channels int
	frames         int64 // The length of all the parts, or unknownLength.
	storedFrames   int64 // The same, with the padding of the last ADPCM block. Replays go by this length.
	slow           bool  // A part is too slow for the audio thread.
	repeat         int   // How many repeats are left, counting this one, or Forever.

	cache    *fileCache
	parts    []*file
	current  int   // The index of the part that is being read.
	position int64 // The next frame of that part.
}

// open copies the files, so that the caller may reuse them, and reads their headers.
func (s *sequence) open(files [][]byte) error {
	var size int64
	for _, data := range files {
		size += int64(len(data))
	}
	if size > sound.MaxSampleSize {
		return fmt.Errorf("%w: a sample of %d bytes, over the limit of %d MiB", sound.ErrTooLarge, size, sound.MaxSampleSize>>20)
	}
	if len(files) == 0 {
		return fmt.Errorf("%w: a sample with no parts", sound.ErrMalformed)
	}
	for i, data := range files {
		p, err := s.cache.open(data)
		if err == nil {
			s.parts = append(s.parts, p)
			err = s.count(p)
		}
		if err != nil && len(files) > 1 {
			return fmt.Errorf("part %d of %d: %w", i+1, len(files), err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// replace makes the sequence stream these files in place of its own.
func (s *sequence) replace(replacement []*install.Music) (err error) {
	s.release()
	*s = sequence{cache: s.cache, repeat: s.repeat}
	for _, music := range replacement {
		p := &file{source: music, frames: music.Info().Frames, slow: true}
		s.parts = append(s.parts, p)
		if p.frames < 0 {
			p.frames = unknownLength
			if s.repeat != 1 {
				err = cmp.Or(err, p.measureIfShort())
			}
		}
		err = cmp.Or(err, s.count(p))
	}
	return err
}

// count adds the last part to the sequence's format and length.
func (s *sequence) count(p *file) error {
	info := p.source.Info()
	if len(s.parts) > 1 && (info.Rate != s.rate || info.Channels != s.channels) {
		return fmt.Errorf("%w: it has %d channels at %d Hz, and the part before it has %d at %d Hz",
			sound.ErrUnsupported, info.Channels, info.Rate, s.channels, s.rate)
	}
	s.rate, s.channels = info.Rate, info.Channels
	s.frames += min(p.frames, unknownLength-s.frames)
	s.storedFrames += max(info.StoredFrames, p.frames)
	s.slow = s.slow || p.slow
	return nil
}

// Read gives the next frames, or io.EOF after the last repeat.
func (s *sequence) Read(dst []int16) (int, error) {
	if s.position == s.parts[s.current].frames {
		if err := s.nextPart(); err != nil {
			return 0, err
		}
	}
	p := s.parts[s.current]
	wanted := int(min(int64(len(dst)/s.channels), p.frames-s.position))
	dst = dst[:wanted*s.channels]
	frames, err := p.source.Read(dst)
	if errors.Is(err, io.EOF) && s.position > 0 && p.frames == unknownLength {
		p.frames, err = s.position, nil
	} else if errors.Is(err, io.EOF) && p.frames != unknownLength {
		// A damaged file can decode to fewer frames than it counted. Silence keeps the repeats in step.
		clear(dst)
		frames, err = wanted, nil
	}
	s.position += int64(frames)
	return frames, err
}

// nextPart goes to the start of the next part, which after the last one is the first.
func (s *sequence) nextPart() error {
	if s.current == len(s.parts)-1 && s.repeat != Forever {
		if s.repeat == 1 {
			return io.EOF
		}
		s.repeat--
	}
	s.current, s.position = (s.current+1)%len(s.parts), 0
	return s.parts[s.current].source.SeekFrame(0)
}

// release gives the copies of the files back, and closes a replacement.
func (s *sequence) release() {
	for _, p := range s.parts {
		if music, ok := p.source.(*install.Music); ok {
			_ = music.Close() // The file was only read, so a failure to close it loses nothing.
		}
		s.cache.release(p)
	}
	s.parts = nil
}
