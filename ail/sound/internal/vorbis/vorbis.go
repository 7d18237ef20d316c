// Package vorbis decodes Vorbis packets with github.com/jfreymuth/vorbis. That
// library trusts its input, so this package checks the set-up header first.
package vorbis

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/jfreymuth/vorbis"

	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/ogg"
	"github.com/goail/goail/ail/sound/internal/pcm"
)

// The three header packets of a stream start with these bytes.
const (
	identificationMagic = "\x01vorbis"
	commentMagic        = "\x03vorbis"
	setupMagic          = "\x05vorbis"
)

// These are the smallest and largest block sizes that the format allows.
const minBlock, maxBlock = 64, 8192

var le = binary.LittleEndian

// Codec is Vorbis in an Ogg file.
var Codec = ogg.Codec{Magic: identificationMagic, CommentMagic: commentMagic, NewStream: newStream}

// A vorbisDecoder decodes the packets of one stream.
type vorbisDecoder struct {
	identification []byte
	channels       int
	blockSizes     [2]int // short and long
	setup          *setup // nil until the set-up header is read

	// The first Reset fills in these fields.
	library  vorbis.Decoder
	setupErr error // why the library rejected the headers
	downmix  pcm.Downmix
	floats   []float32
	samples  []int16
}

func newStream(header []byte) (ogg.Stream, ogg.Properties, error) {
	const headerSize = 30
	if len(header) < headerSize || le.Uint32(header[7:]) != 0 || header[29]&1 == 0 { // the version and the framing bit
		return nil, ogg.Properties{}, format.Malformed("Ogg Vorbis with a damaged identification header")
	}
	info, err := format.NewInfo("Ogg", int64(le.Uint32(header[12:])), int(header[11]))
	if err != nil {
		return nil, ogg.Properties{}, err
	}
	info.Codec = "Vorbis"
	short, long := 1<<(header[28]&15), 1<<(header[28]>>4)
	if short < minBlock || short > long || long > maxBlock {
		return nil, ogg.Properties{}, format.Malformed("Ogg Vorbis with blocks of %d and %d frames", short, long)
	}
	d := &vorbisDecoder{identification: bytes.Clone(header[:headerSize]), channels: info.FileChannels, blockSizes: [2]int{short, long}}
	// A packet gives at most half a long block, and depends on one packet before it.
	return d, ogg.Properties{Info: info, PreRoll: maxBlock}, nil
}

func (d *vorbisDecoder) ReadHeader(packet []byte) (err error) {
	isSetup := format.HasText(packet, 0, setupMagic)
	switch {
	case isSetup && d.setup == nil:
		d.setup, err = parseSetup(packet, d.channels, d.blockSizes)
	case isSetup && !bytes.Equal(packet, d.setup.header):
		// This is another link, whose first page is lost. Decoding its packets
		// with this link's tables would give noise.
		err = io.EOF
	case isAudio(packet) && d.setup == nil:
		err = format.Malformed("Ogg Vorbis whose set-up header is missing or damaged")
	}
	return err
}

func isAudio(packet []byte) bool { return len(packet) > 0 && packet[0]&1 == 0 }

func (d *vorbisDecoder) BlockSize(packet []byte) int {
	if d.setup == nil || !isAudio(packet) {
		return 0
	}
	sizes := d.setup.blockSizeByMode
	if mode := int(packet[0]>>1) & (1<<widthOf(len(sizes)-1) - 1); mode < len(sizes) {
		return sizes[mode]
	}
	return 0
}

// Frames counts from the middle of the previous block to the middle of this one,
// because Vorbis blocks overlap by half.
func (d *vorbisDecoder) Frames(previous, block int) int {
	if previous == 0 {
		return 0
	}
	return previous/4 + block/4
}

func (d *vorbisDecoder) Reset() error {
	if d.samples == nil {
		size := d.blockSizes[1] / 2 * d.channels
		d.downmix, d.floats, d.samples = pcm.OggDownmix(d.channels), make([]float32, size), make([]int16, size)
		_, d.setupErr = format.Guard(func() (any, error) {
			return nil, errors.Join(d.library.ReadHeader(d.identification), d.library.ReadHeader(d.setup.repairedHeader()))
		})
		if d.setupErr != nil {
			d.setupErr = errBadSetup
		}
	}
	d.library.Clear()
	return d.setupErr
}

func (d *vorbisDecoder) Decode(packet []byte, frames int) []int16 {
	floats, err := format.Guard(func() ([]float32, error) { return d.library.DecodeInto(packet, d.floats) })
	if err != nil {
		d.library.Clear()
	}
	samples := d.samples[:frames*d.channels]
	decoded := min(len(floats), len(samples))
	pcm.FromFloats(samples[:decoded], floats)
	clear(samples[decoded:])
	return d.downmix.Apply(samples)
}
