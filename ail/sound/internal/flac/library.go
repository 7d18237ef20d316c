package flac

import (
	"bytes"
	"io"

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
	err = format.Guard(func() (err error) {
		if l.decoder == nil {
			if l.decoder, err = l.newDecoder(); err != nil {
				return err
			}
		}
		l.input.Reset(data)
		_, err = io.ReadFull(l.decoder, l.output)
		return err
	})
	if err != nil {
		l.decoder = nil // A decoder that has failed once fails for ever.
		clear(l.output)
	}
	return l.output, len(data) - l.input.Len(), err
}

// newDecoder starts a decoder with a made-up file that has only the stream information.
func (l *library) newDecoder() (*flacpcm.Decoder, error) {
	var info [streamInfoSize]byte
	be.PutUint32(info[10:], uint32(l.stream.rate)<<12|uint32(l.stream.channels-1)<<9|uint32(l.stream.bits-1)<<4)
	l.input.Reset(append([]byte(magic+"\x80\x00\x00\x22"), info[:]...))
	return flacpcm.NewDecoder(&l.input)
}
