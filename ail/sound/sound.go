// Package sound reads WAV, Creative VOC and Ogg Vorbis as 16-bit frames, mono
// or stereo. [Open] streams a file of any length; [Load] keeps a sample in
// memory. Formats are told apart by content, and no input can make either one
// panic, hang or allocate what a header merely claims.
package sound

import (
	"errors"
	"fmt"
	"io"
	"math"
)

// Limits on every sound. Input past one of them is refused with its cause.
const (
	// MinRate and MaxRate bound the frames a second.
	MinRate = 1000
	MaxRate = 192000
	// MaxChannels bounds a file's channels. More than two are mixed down.
	MaxChannels = 8
	// MaxChunks is how many chunks of a WAV file are searched for its sound.
	MaxChunks = 4096
	// MaxJunk is how many bytes are searched for the next Ogg page. ID3v2 and
	// APE tags are stepped over whatever their size.
	MaxJunk = 4 << 20
	// MaxOggPacket bounds the bytes of a Vorbis set-up header or audio packet.
	// Comments, where cover art lives, are skipped and have no limit.
	MaxOggPacket = 1 << 20
	// MaxCodebookValues bounds the tables that a Vorbis set-up header unpacks to.
	MaxCodebookValues = 1 << 21
)

// Limits on a sample given to [Load]. [Open] streams, and needs none of them.
const (
	// MaxSampleSize bounds the bytes given.
	MaxSampleSize = 256 << 20
	// MaxUnpackedSize bounds the bytes of 16-bit frames that a sample is
	// unpacked to. ADPCM is not unpacked.
	MaxUnpackedSize = 128 << 20
	// MaxVOCPadding bounds the frames of a VOC sample beyond one for each of its
	// bytes: those that silence blocks and changes of rate add.
	MaxVOCPadding = 1 << 22
)

// Every refusal wraps one of these errors and names its cause. Errors from the
// underlying reader are passed on as they are.
var (
	// ErrMalformed is for input that is damaged, empty or no sound at all.
	ErrMalformed = errors.New("malformed sound")
	// ErrUnsupported is for a sound of a format, rate or channel count that
	// this package does not read.
	ErrUnsupported = errors.New("unsupported sound")
	// ErrTooLarge is for input past one of the limits on size.
	ErrTooLarge = errors.New("sound too large")
)

var errNoFrames = refuse(ErrMalformed, "it holds no frames")

func refuse(kind error, cause string, args ...any) error {
	return fmt.Errorf("%w: %s", kind, fmt.Sprintf(cause, args...))
}

// Info describes a sound. A VOC or Ogg file is described as it starts.
type Info struct {
	Container    string // "WAV", "RF64", "VOC", "Ogg" or "raw"
	Codec        string // "PCM", "float", "A-law", "µ-law", "IMA ADPCM", "MS ADPCM" or "Vorbis"
	Rate         int    // frames a second
	Channels     int    // as read: 1 or 2
	FileChannels int    // as stored
	Bits         int    // that a stored sample takes; 0 for Vorbis
	BlockSize    int    // bytes in an ADPCM block; otherwise 0
	BlockFrames  int    // frames in an ADPCM block; otherwise 0
	Frames       int64  // -1 for VOC and Ogg, which have to be scanned: see [Length]
	StoredFrames int64  // all that the data holds, before a fact chunk trims Frames; -1 where Frames is
}

// newInfo checks a rate and channel count, as a header gives them.
func newInfo(container string, rate int64, channels int) (Info, error) {
	switch {
	case channels < 1:
		return Info{}, refuse(ErrMalformed, "%s with no channels", container)
	case channels > MaxChannels:
		return Info{}, refuse(ErrUnsupported, "%s with %d channels, over the limit of %d", container, channels, MaxChannels)
	case rate < MinRate || rate > MaxRate:
		return Info{}, refuse(ErrUnsupported, "%s with a rate of %d Hz, outside %d to %d", container, rate, MinRate, MaxRate)
	}
	return Info{Container: container, Rate: int(rate), Channels: min(channels, 2), FileChannels: channels, Frames: -1, StoredFrames: -1}, nil
}

// A Source gives a sound's frames in order, from any position. It is not safe for
// concurrent use.
type Source interface {
	// Info describes the sound.
	Info() Info
	// Read fills dst with whole interleaved frames and returns how many, which
	// is fewer than fit only at the end. It returns either frames or an error:
	//   - io.EOF at the end, also of a file that is cut short or has shrunk;
	//   - io.ErrShortBuffer if dst cannot hold one frame;
	//   - the reader's error, or a refusal of a later part of the file, after
	//     all the frames before it.
	Read(dst []int16) (frames int, err error)
}

// A Seeker is a Source that can seek. Its methods move into Source once every
// Source has them.
type Seeker interface {
	Source
	// SeekFrame makes the next Read start at exactly that frame. After a seek
	// to the end or past it, Read returns io.EOF. A negative frame is an error.
	SeekFrame(frame int64) error
	// Length returns the exact number of frames that Read gives from the start.
	// It may scan the file, without decoding it. It remembers its answer and
	// does not move the position.
	Length() (frames int64, err error)
}

// Open streams the sound in the first size bytes of r, in bounded memory. It
// refuses a sound with no frames.
func Open(r io.ReaderAt, size int64) (Seeker, error) {
	return open(&input{r: r, size: size})
}

// OpenBytes is like [Open] for a file in memory. It reads data in place, so
// data must not change while the Source is in use.
func OpenBytes(data []byte) (Seeker, error) {
	return open(inputOf(data))
}

func open(in *input) (Seeker, error) {
	return newStream(in, newDecoder)
}

// Length returns the number of frames that [Open] gives. It scans a VOC or Ogg
// file to its end, without decoding Vorbis.
func Length(r io.ReaderAt, size int64) (frames int64, err error) {
	in := &input{r: r, size: size}
	dec, err := newDecoder(in)
	if err == nil {
		frames, err = measure(dec, math.MaxInt64)
	}
	if err = in.explain(err); err != nil {
		return 0, err
	}
	return frames, nil
}
