// Package sound reads WAV, Creative VOC, FLAC, Ogg Vorbis and Ogg Opus files as
// 16-bit mono or stereo frames. A frame is one sample for each channel.
//
// [Open] streams a file of any length, and [OpenBytes] reads one that is in
// memory. Both recognise the format by the content, and decode only as much as
// is read. No input can make them panic, hang, or allocate memory for a size that
// a header merely claims.
package sound

import (
	"io"
	"strings"

	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/ogg"
	"github.com/goail/goail/ail/sound/internal/voc"
	"github.com/goail/goail/ail/sound/internal/vorbis"
)

// Input that exceeds one of these limits is refused with an error that says so.
const (
	// MinRate and MaxRate bound the sample rate: 1,000 to 192,000 Hz.
	MinRate = format.MinRate
	MaxRate = format.MaxRate
	// MaxChannels is the most channels that a file may have: 8. More than two are
	// mixed down to stereo.
	MaxChannels = format.MaxChannels
	// MaxChunks is how many WAV chunks or FLAC metadata blocks are read: 4,096.
	MaxChunks = format.MaxChunks
	// MaxJunk is how many bytes are searched for the next Ogg page or FLAC block:
	// 4 MiB. If none is found, the sound ends there.
	MaxJunk = format.MaxJunk
	// MaxOggPacket bounds a Vorbis set-up header or an audio packet: 1 MiB.
	// Comments and cover art are skipped, and have no limit.
	MaxOggPacket = ogg.MaxPacket
	// MaxCodebookValues bounds the tables that a Vorbis set-up header unpacks to:
	// 2,097,152 numbers.
	MaxCodebookValues = vorbis.MaxCodebookValues
	// MaxVOCPadding is how many more frames than bytes a VOC file may have,
	// through silent blocks and changes of rate: 4,194,304. Only Length enforces it.
	MaxVOCPadding = voc.MaxPadding
	// MaxSampleSize is the largest file that may be played as a sample, which is
	// held in memory. This package does not enforce it.
	MaxSampleSize = 256 << 20
)

// MaxCountedSeek is the longest step forward, 1,048,576 frames, for which
// [Source.SeekFrame] counts the frames and does not trust a file's timestamps.
const MaxCountedSeek = format.MaxCountedSeek

// Every error about the content of a file wraps one of these errors and names its
// cause. Errors from the underlying reader are returned as they are.
var (
	// ErrMalformed means that the input is damaged, empty, or not a sound.
	ErrMalformed = format.ErrMalformed
	// ErrUnsupported means that the sound has a format, rate or number of
	// channels that this package does not read.
	ErrUnsupported = format.ErrUnsupported
	// ErrTooLarge means that the input exceeds one of the limits on size.
	ErrTooLarge = format.ErrTooLarge
	// ErrMP3 means that the sound is MP3. It wraps ErrUnsupported, and its text
	// gives a command that converts the file.
	ErrMP3 = format.ErrMP3
)

// Info describes a sound. If the format changes within a VOC or Ogg file, Info
// describes its start.
type Info struct {
	Container    string // "WAV", "RF64", "VOC", "FLAC", "Ogg" or "raw"
	Codec        string // "PCM", "float", "A-law", "µ-law", "IMA ADPCM", "MS ADPCM", "FLAC", "Vorbis" or "Opus"
	Rate         int    // frames per second
	Channels     int    // in the frames that Read gives: 1 or 2
	FileChannels int    // in the file
	Bits         int    // per stored sample; 0 for Vorbis and Opus
	BlockSize    int    // bytes per ADPCM block; 0 for other codecs
	BlockFrames  int    // frames per ADPCM block; 0 for other codecs

	// Frames is the length of WAV and raw sound. It is -1 for the other formats,
	// whose length only [Source.Length] can tell.
	Frames int64
	// StoredFrames is like Frames, but includes the padding of the last ADPCM
	// block, which a WAV file's fact chunk takes off Frames.
	StoredFrames int64
	// LoopStart and LoopEnd are the first loop of a WAV file's smpl chunk, or
	// both 0. LoopEnd is the frame after the loop. Read ignores them, and they are
	// not checked against the length.
	LoopStart, LoopEnd int64
	// QuietCause says, for people, why the whole sound is under −48 dB, if that may
	// come from the way in which the file was read. It is nearly always "".
	QuietCause string
}

// Extension returns the usual extension of a file in this format, such as ".ogg".
// For raw sound it is that of the WAV file that would hold it.
func (i Info) Extension() string {
	switch {
	case i.Codec == "Opus":
		return ".opus"
	case i.Container == "RF64" || i.Container == "raw":
		return ".wav"
	}
	return "." + strings.ToLower(i.Container)
}

// A Source gives the frames of a sound in order, from any position. It is not
// safe for concurrent use.
type Source interface {
	// Info describes the sound.
	Info() Info

	// Read fills dst with whole interleaved frames and returns their number. It
	// returns fewer than fit only at the end, and may then have changed the rest
	// of dst. It returns either frames or an error, never both:
	//   - io.EOF at the end, also if the file is cut short or has shrunk;
	//   - io.ErrShortBuffer if dst cannot hold one frame;
	//   - the reader's error, or an error about a later part of the file, once all
	//     the frames before it have been read.
	Read(dst []int16) (frames int, err error)

	// SeekFrame makes the next Read start at exactly that frame. After a seek to
	// the end or past it, Read returns io.EOF. A negative frame is an error.
	//
	// A seek of up to [MaxCountedSeek] frames forward lands where reading would.
	// Other seeks in an Ogg or FLAC file of over 2 MiB may go by the file's
	// timestamps, which also count any frames that are lost to damage. In Opus,
	// the samples after a seek may differ inaudibly from those read without one.
	SeekFrame(frame int64) error

	// Length returns the exact number of frames that Read gives from the start.
	// If Info.Frames is -1, the first call reads the whole file, without decoding
	// it. Length does not move the position.
	Length() (frames int64, err error)
}

// Open streams the sound in the first size bytes of r, in a fixed amount of
// memory. It refuses a sound that has no frames.
func Open(r io.ReaderAt, size int64) (Source, error) {
	return open(format.NewInput(r, size))
}

// OpenBytes is like [Open] for a file in memory. It reads data in place, so data
// must not change while the Source is in use.
func OpenBytes(data []byte) (Source, error) {
	return open(format.InputOf(data))
}

func open(in *format.Input) (Source, error) {
	decoder, err := newDecoder(in)
	if err != nil {
		return nil, in.Explain(err)
	}
	return newSource(in, decoder)
}
