// Package format holds what the packages for each file format have in common:
// the interface that they implement, their errors, and the buffered input that
// they parse.
package format

import (
	"errors"
	"fmt"
	"slices"
)

// These limits apply to more than one format. Package sound documents them.
const (
	MinRate     = 1000
	MaxRate     = 192000
	MaxChannels = 8
	MaxChunks   = 4096
	MaxJunk     = 4 << 20
)

// These are the reasons to refuse a file. Package sound documents them.
var (
	ErrMalformed   = errors.New("malformed sound")
	ErrUnsupported = errors.New("unsupported sound")
	ErrTooLarge    = errors.New("sound too large")
	ErrMP3         = Unsupported("it is MP3; convert it with: ffmpeg -i NAME.mp3 -vn NAME.flac")
)

// Malformed returns an ErrMalformed with a cause, formatted as by fmt.Sprintf.
func Malformed(cause string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrMalformed, fmt.Sprintf(cause, args...))
}

// Unsupported returns an ErrUnsupported with a cause, formatted as by fmt.Sprintf.
func Unsupported(cause string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUnsupported, fmt.Sprintf(cause, args...))
}

// TooLarge returns an ErrTooLarge with a cause, formatted as by fmt.Sprintf.
func TooLarge(cause string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrTooLarge, fmt.Sprintf(cause, args...))
}

// A Decoder decodes one file. Package sound turns it into a Source.
type Decoder interface {
	// Info describes the sound.
	Info() Info

	// Decode returns the next interleaved frames, or an error, which is io.EOF at the
	// end. It may return no frames. They are valid until the next Decode or SeekBefore.
	Decode() ([]int16, error)

	// SeekBefore moves to frame or to an earlier one, and returns the frame that
	// it reached. The caller decodes and discards the frames in between, which
	// need not be correct. It may return io.EOF if frame is past the end. After any
	// error, the next call must be SeekBefore(0).
	SeekBefore(frame int64) (reached int64, err error)

	// Count reads the whole file through in, which is a fork of the decoder's Input, and
	// returns its frames and the error that ended them. It does not move the position.
	Count(in *Input) (frames int64, end error)
}

// Info converts to sound.Info, which documents the fields.
type Info struct {
	Container, Codec             string
	Rate, Channels, FileChannels int
	Bits, BlockSize, BlockFrames int
	Frames, StoredFrames         int64
	LoopStart, LoopEnd           int64
	QuietCause                   string
}

// NewInfo checks the rate and channel count that a header states. It returns
// the Info of a sound of unknown length.
func NewInfo(container string, rate int64, channels int) (Info, error) {
	switch {
	case channels < 1:
		return Info{}, Malformed("%s with no channels", container)
	case channels > MaxChannels:
		return Info{}, Unsupported("%s with %d channels, over the limit of %d", container, channels, MaxChannels)
	case rate < MinRate || rate > MaxRate:
		return Info{}, Unsupported("%s with a rate of %d Hz, outside %d to %d", container, rate, MinRate, MaxRate)
	}
	return Info{
		Container: container, Rate: int(rate), Channels: min(channels, 2), FileChannels: channels,
		Frames: -1, StoredFrames: -1,
	}, nil
}

// Guard calls f and turns a panic into ErrMalformed. Every call that hands a
// file's bytes to a decoding library goes through it, because damaged data can
// make a library index past the end of its tables.
func Guard[T any](f func() (T, error)) (result T, err error) {
	defer func() {
		if recover() != nil {
			err = ErrMalformed
		}
	}()
	return f()
}

// Resize returns a slice of n elements with undefined content. It reuses buf if
// that is large enough.
func Resize[T any](buf []T, n int) []T { return slices.Grow(buf[:0], n)[:n] }

// HasText reports whether b has text at offset.
func HasText(b []byte, offset int, text string) bool {
	return len(b) >= offset+len(text) && string(b[offset:offset+len(text)]) == text
}
