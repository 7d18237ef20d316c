package sound

import (
	"errors"
	"io"
	"math"
)

// A decoder gives the sound of one container, a piece at a time.
type decoder interface {
	Info() Info
	// next returns the next interleaved frames, which may be none and are valid
	// until the next call, or else an error: io.EOF at the end.
	next() ([]int16, error)
	// skip is like next, but only counts the frames.
	skip() (frames int64, err error)
}

// measure uses up dec to count its frames, and stops early once past limit.
func measure(dec decoder, limit int64) (int64, error) {
	var total int64
	for total <= limit {
		frames, err := dec.skip()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return 0, err
		}
		total += frames
	}
	if total == 0 {
		return 0, errNoFrames
	}
	return total, nil
}

// A stream makes a Source of a decoder.
type stream struct {
	decoder
	in      *input
	pending []int16
	err     error
	start   func(*input) (decoder, error)
	length  int64 // 0 until it is known
}

func (s *stream) SeekFrame(frame int64) error {
	if frame < 0 {
		return errors.New("seek to a negative frame")
	}
	dec, err := s.start(s.in)
	if err != nil {
		return s.in.explain(err)
	}
	s.decoder, s.pending, s.err = dec, nil, nil
	if d, ok := dec.(*blockDecoder); ok {
		blocks := min(frame, d.left) / int64(d.blockFrames)
		d.offset += blocks * int64(d.blockSize)
		d.left -= blocks * int64(d.blockFrames)
		frame -= blocks * int64(d.blockFrames)
	}
	for channels := s.Info().Channels; frame > 0 && s.fill(); {
		n := min(frame, int64(len(s.pending)/channels))
		s.pending, frame = s.pending[int(n)*channels:], frame-n
	}
	return nil
}

func (s *stream) Length() (int64, error) {
	if s.length > 0 {
		return s.length, nil
	}
	in := &input{r: s.in.r, size: s.in.size}
	if in.r == nil {
		in = s.in
	}
	dec, err := s.start(in)
	if err == nil {
		s.length, err = measure(dec, math.MaxInt64)
	}
	if err = in.explain(err); err != nil {
		s.length = 0
	}
	return s.length, err
}

func newStream(in *input, start func(*input) (decoder, error)) (Seeker, error) {
	dec, err := start(in)
	if err != nil {
		return nil, in.explain(err)
	}
	s := &stream{decoder: dec, in: in, start: start}
	switch {
	case s.fill():
		return s, nil
	case errors.Is(s.err, io.EOF):
		return nil, errNoFrames
	}
	return nil, s.err
}

// fill reports whether frames are pending, and decodes some if none were.
func (s *stream) fill() bool {
	for len(s.pending) == 0 && s.err == nil {
		if s.pending, s.err = s.next(); s.err != nil {
			s.err = s.in.explain(s.err)
		}
	}
	return len(s.pending) > 0
}

func (s *stream) Read(dst []int16) (int, error) {
	channels := s.Info().Channels
	dst = dst[:len(dst)-len(dst)%channels]
	if len(dst) == 0 {
		return 0, io.ErrShortBuffer
	}
	filled := 0
	for filled < len(dst) && s.fill() {
		n := copy(dst[filled:], s.pending)
		s.pending = s.pending[n:]
		filled += n
	}
	if filled == 0 {
		return 0, s.err
	}
	return filled / channels, nil
}

// sized returns n elements of undefined content, in buf if it has the room.
func sized[T any](buf []T, n int) []T {
	if n > cap(buf) {
		return make([]T, n)
	}
	return buf[:n]
}
