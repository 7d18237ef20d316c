package flac

import (
	"bytes"
	"io"
	"slices"

	flacpcm "github.com/tphakala/go-flac/pcm"

	"github.com/goail/goail/ail/sound/internal/format"
)

// A library decodes single blocks with go-flac. go-flac never sees a file's own
// metadata, so no size stated there can make it allocate. What a block can make
// it allocate is bounded by the format, at 65,536 frames of 8 channels.
type library struct {
	stream  streamInfo
	decoder *flacpcm.Decoder // nil before the first block and after an error
	input   bytes.Reader     // what decoder reads from
	output  []byte
}

// decode decodes the block at the start of data. It returns the block's size,
// and its interleaved little-endian samples, which are valid until the next
// call. After an error the samples are silence.
func (l *library) decode(data []byte, frames int) (samples []byte, size int, err error) {
	l.output = format.Resize(l.output, frames*l.stream.channels*l.stream.sampleWidth())
	if l.decoder == nil {
		l.decoder, err = l.newDecoder()
	}
	if err == nil {
		l.input.Reset(data)
		_, err = format.Guard(func() (int, error) { return io.ReadFull(l.decoder, l.output) })
	}
	if err != nil {
		l.decoder = nil // After one error, a go-flac decoder returns nothing else.
		clear(l.output)
	}
	return l.output, len(data) - l.input.Len(), err
}

// newDecoder starts a decoder on a made-up file, which has only the stream information of the real one.
func (l *library) newDecoder() (*flacpcm.Decoder, error) {
	var info [streamInfoSize]byte
	be.PutUint32(info[10:], uint32(l.stream.rate)<<12|uint32(l.stream.channels-1)<<9|uint32(l.stream.bits-1)<<4)
	metadataHeader := []byte{isLastMetadata | typeStreamInfo, 0, 0, streamInfoSize}
	l.input.Reset(slices.Concat([]byte(magic), metadataHeader, info[:]))
	return flacpcm.NewDecoder(&l.input)
}
