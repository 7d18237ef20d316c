package sampleplayer

import (
	"errors"
	"fmt"
	"io"

	"github.com/goail/goail/ail/sound"
)

// A sequence reads the files of one sample in turn, and starts again after the last. Most samples have one file.
type sequence struct {
	rate, channels int
	frames         int64 // The length of all the parts.
	storedFrames   int64 // The same, with the padding of the last ADPCM block. Replays go by this length.
	slow           bool  // A part has a codec that is too slow for the audio thread.

	cache    *fileCache
	parts    []*file
	current  int   // The index of the part that is being read.
	position int64 // The next frame of that part.
}

// openSequence copies the files, so that the caller may reuse them, and reads their headers.
func openSequence(files [][]byte, cache *fileCache) (*sequence, error) {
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
	s := &sequence{cache: cache}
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

// Read gives the next frames, and never io.EOF: the sample's buffer knows how many repeats to take.
func (s *sequence) Read(dst []int16) (int, error) {
	if s.position == s.parts[s.current].frames {
		s.current, s.position = (s.current+1)%len(s.parts), 0
		if err := s.parts[s.current].source.SeekFrame(0); err != nil {
			return 0, err
		}
	}
	p := s.parts[s.current]
	wanted := int(min(int64(len(dst)/s.channels), p.frames-s.position))
	dst = dst[:wanted*s.channels]
	frames, err := p.source.Read(dst)
	if errors.Is(err, io.EOF) {
		// A damaged file can decode to fewer frames than it counted. Silence keeps the repeats in step.
		clear(dst)
		frames, err = wanted, nil
	}
	s.position += int64(frames)
	return frames, err
}

// release gives the copies of the files back.
func (s *sequence) release() {
	for _, p := range s.parts {
		s.cache.release(p)
	}
	s.parts = nil
}
