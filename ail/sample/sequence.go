package sample

import (
	"errors"
	"fmt"
	"io"
	"math"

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

// openSequence copies the files, so that the caller may reuse them, and reads their headers.
func openSequence(files [][]byte, repeat int, cache *fileCache) (*sequence, error) {
	var size int64
	for _, data := range files {
		size += int64(len(data))
	}
	if size > sound.MaxSampleSize {
		return nil, fmt.Errorf("%w: a sample of %d bytes, over the limit of %d MiB", sound.ErrTooLarge, size, sound.MaxSampleSize>>20)
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%w: a sample with no parts", sound.ErrMalformed)
	}
	s := &sequence{cache: cache, repeat: repeat}
	for i, data := range files {
		err := s.add(data)
		if err == nil {
			continue
		}
		s.release()
		if len(files) > 1 {
			err = fmt.Errorf("part %d of %d: %w", i+1, len(files), err)
		}
		return nil, err
	}
	return s, nil
}

// add appends a copy of data as the next part.
func (s *sequence) add(data []byte) error {
	p, err := s.cache.open(data)
	if err != nil {
		return err
	}
	s.parts = append(s.parts, p)
	info := p.source.Info()
	if len(s.parts) > 1 && (info.Rate != s.rate || info.Channels != s.channels) {
		return fmt.Errorf("%w: it has %d channels at %d Hz, and the part before it has %d at %d Hz",
			sound.ErrUnsupported, info.Channels, info.Rate, s.channels, s.rate)
	}
	s.rate, s.channels = info.Rate, info.Channels
	s.frames += p.frames
	s.storedFrames += max(info.StoredFrames, p.frames)
	s.slow = s.slow || p.slow
	return nil
}

// replace makes the sequence read source in place of its files.
func (s *sequence) replace(source sound.Source) {
	s.release()
	info := source.Info()
	s.rate, s.channels, s.frames, s.slow = info.Rate, info.Channels, info.Frames, true
	if info.Frames < 0 {
		s.frames = unknownLength
	}
	s.parts = []*file{{source: source, frames: s.frames, slow: true}}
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
		closeSource(p.source)
		s.cache.release(p)
	}
	s.parts = nil
}

// closeSource closes a source that has a file open. The file was only read, so a failure to close it loses nothing.
func closeSource(source sound.Source) {
	if closer, ok := source.(io.Closer); ok {
		_ = closer.Close()
	}
}
