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
	err = format.Guard(func() (err error) {
		if l.decoder == nil {
			l.decoder, err = l.newDecoder()
			if err != nil {
				return err
			}
		}
		l.input.Reset(data)
		_, err = io.ReadFull(l.decoder, l.output)
		return err
	})
	if err != nil {
		l.decoder = nil // After one error, a go-flac decoder returns nothing else.
		clear(l.output)
	}
	return l.output, len(data) - l.input.Len(), err
}

// silentBlock is a block of one silent 8-bit mono frame.
const silentBlock = "\xff\xf8\x60\x02\x00\x00\x3c\x00\x00\x35\x2e"

// newDecoder starts a decoder on a made-up file, which has the stream
// information of the real one and silentBlock as its audio.
//
// A decoder spends a tenth of its time on an MD5 sum of the whole file, which is
// of no use here, and stops doing so only once it has seeked. So newDecoder
// makes it seek to silentBlock, and then discards that block's sample.
func (l *library) newDecoder() (*flacpcm.Decoder, error) {
	var info [streamInfoSize]byte
	be.PutUint32(info[10:], uint32(l.stream.rate)<<12|uint32(l.stream.channels-1)<<9|uint32(l.stream.bits-1)<<4)
	metadataHeader := []byte{isLastMetadata | typeStreamInfo, 0, 0, streamInfoSize}
	l.input.Reset(slices.Concat([]byte(magic), metadataHeader, info[:], []byte(silentBlock)))
	decoder, err := flacpcm.NewDecoder(&l.input)
	if err != nil {
		return nil, err
	}
	if _, err := decoder.SeekToSample(0); err != nil {
		return nil, err
	}
	_, err = decoder.Read(make([]byte, 4)) // A sample has at most four bytes.
	return decoder, err
}
