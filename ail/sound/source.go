package sound

import (
	"errors"
	"fmt"
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
)

// A source makes a Source of a format's decoder, which gives frames in pieces of
// its own choosing and seeks only approximately.
type source struct {
	decoder format.Decoder
	in      *format.Input
	info    Info

	pending  []int16 // frames that are decoded and not yet read
	position int64   // the frame that the next Read starts at
	err      error   // what Read returns once pending is used up
	length   int64   // -1 while it is unknown
}

func newSource(in *format.Input, decoder format.Decoder) (Source, error) {
	s := &source{decoder: decoder, in: in, info: Info(decoder.Info()), length: decoder.Info().Frames}
	// If the headers give no length, only decoding shows that there are frames.
	if s.info.Frames <= 0 {
		s.decodeMore()
	}
	switch {
	case errors.Is(s.err, io.EOF):
		return nil, format.Malformed("it holds no frames")
	case s.err != nil:
		return nil, s.err
	}
	return s, nil
}

func (s *source) Info() Info { return s.info }

// decodeMore decodes until frames are pending, and reports false if there are no more.
func (s *source) decodeMore() bool {
	for len(s.pending) == 0 && s.err == nil {
		s.pending, s.err = s.decoder.Decode()
	}
	if s.err != nil {
		s.err = s.in.Explain(s.err)
	}
	return len(s.pending) > 0
}

func (s *source) Read(dst []int16) (int, error) {
	dst = dst[:len(dst)-len(dst)%s.info.Channels]
	if len(dst) == 0 {
		return 0, io.ErrShortBuffer
	}
	filled := 0
	for filled < len(dst) && s.decodeMore() {
		n := copy(dst[filled:], s.pending)
		s.pending = s.pending[n:]
		filled += n
	}
	if filled == 0 {
		return 0, s.err
	}
	frames := filled / s.info.Channels
	s.position += int64(frames)
	return frames, nil
}

func (s *source) SeekFrame(frame int64) error {
	if frame < 0 {
		return fmt.Errorf("sound: seek to the negative frame %d", frame)
	}
	// No file is this long. The limit keeps the decoders' sums from overflowing.
	frame = min(frame, 1<<60)
	if errors.Is(s.err, io.EOF) && frame >= s.position {
		return nil // The end has been reached, and frame is not before it.
	}
	if s.err != nil {
		s.seekBefore(0) // The decoder cannot go on from an error.
	}
	// A frame that is already decoded is reached without the decoder seeking.
	pendingEnd := s.position + int64(len(s.pending)/s.info.Channels)
	if s.err == nil && (frame < s.position || frame > pendingEnd) {
		s.seekBefore(frame)
	}
	for s.position < frame && s.decodeMore() {
		discarded := min(frame-s.position, int64(len(s.pending)/s.info.Channels))
		s.pending = s.pending[int(discarded)*s.info.Channels:]
		s.position += discarded
	}
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// seekBefore makes the decoder seek. If that fails, the position is frame itself:
// after io.EOF, that frame and all later ones are known to be past the end.
func (s *source) seekBefore(frame int64) {
	s.pending = nil
	s.position, s.err = s.decoder.SeekBefore(frame)
	if s.err != nil {
		s.position, s.err = frame, s.in.Explain(s.err)
	}
}

func (s *source) Length() (int64, error) {
	if s.length <= 0 {
		in := s.in.Fork()
		frames, end := s.decoder.Count(in)
		if err := in.Explain(end); !errors.Is(err, io.EOF) {
			return 0, err
		}
		s.length = frames
	}
	return s.length, nil
}
