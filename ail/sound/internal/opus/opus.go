// Package opus decodes Ogg Opus streams (RFC 7845) with github.com/pion/opus.
package opus

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/pion/opus"

	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/ogg"
	"github.com/goail/goail/ail/sound/internal/pcm"
)

const (
	// rate is the rate of every Opus stream. The rate in the header only records
	// what the encoder was given.
	rate = 48000
	// maxPacketFrames is the longest packet that the format allows: 120 ms.
	maxPacketFrames = 5760
	// settleFrames is how long the decoder runs before the target of a seek. Each
	// packet is predicted from the ones before it, and after this long the
	// output is that of an uninterrupted decoder: to within rounding for music,
	// and inaudibly close for the speech modes.
	settleFrames = rate * 2 / 5
	// silentChannel is the entry of a channel mapping for a channel with no sound.
	silentChannel = 255
)

// Codec is Opus in an Ogg file.
var Codec = ogg.Codec{Magic: "OpusHead", CommentMagic: "OpusTags", NewStream: newStream}

// An opusDecoder decodes the packets of one Ogg stream. Opus itself codes only
// mono or stereo. For more channels, each Ogg packet holds one Opus packet for
// each of several substreams, of which the stereo ones come first.
type opusDecoder struct {
	gain       float32
	substreams []substream
	// mapping gives the source of each output channel, as an index into the
	// channels of all the substreams.
	mapping []byte
	downmix pcm.Downmix

	// These buffers are reused from packet to packet.
	packet           []byte
	floats           []float32
	decoded, samples []int16
}

// A substream decodes one or two channels, from the channel first on.
type substream struct {
	opus.Decoder
	first, channels int
}

// reset cannot fail, because the rate and the channel count are valid.
func (s *substream) reset() { _ = s.Init(rate, s.channels) }

func newStream(header []byte) (ogg.Stream, ogg.Properties, error) {
	const headerSize = 19
	if len(header) < headerSize {
		return nil, ogg.Properties{}, format.Malformed("Ogg Opus with a header of only %d bytes", len(header))
	}
	if version := header[8]; version > 15 {
		return nil, ogg.Properties{}, format.Unsupported("Ogg Opus of version %d", version)
	}
	info, err := format.NewInfo("Ogg", rate, int(header[9]))
	if err != nil {
		return nil, ogg.Properties{}, err
	}
	info.Codec = "Opus"
	decibels := float64(int16(binary.LittleEndian.Uint16(header[16:]))) / 256
	d := &opusDecoder{gain: float32(math.Pow(10, decibels/20)), downmix: pcm.OggDownmix(info.FileChannels)}
	if err := d.readMapping(header[18], header[headerSize:], info.FileChannels); err != nil {
		return nil, ogg.Properties{}, err
	}
	preSkip := int64(binary.LittleEndian.Uint16(header[10:]))
	return d, ogg.Properties{Info: info, PreSkip: preSkip, PreRoll: settleFrames + maxPacketFrames, TrimsWholePage: true}, nil
}

// readMapping parses the channel mapping, as in section 5.1.1 of RFC 7845.
func (d *opusDecoder) readMapping(family byte, table []byte, channels int) error {
	const monoOrStereo, surround, unspecified = 0, 1, 255
	switch {
	case family == monoOrStereo && channels <= 2:
		table = []byte{1, byte(channels - 1), 0, 1}
	case family == monoOrStereo:
		return format.Malformed("Ogg Opus with %d channels and no channel mapping", channels)
	case family != surround && family != unspecified:
		return format.Unsupported("Ogg Opus with channel mapping family %d, such as Ambisonics", family)
	case len(table) < 2+channels:
		return format.Malformed("Ogg Opus with an incomplete channel mapping")
	}
	substreams, stereo := int(table[0]), int(table[1])
	// Every substream costs a decoder, so a header may not ask for more than
	// the channels can use.
	if substreams < 1 || substreams > channels || stereo > substreams {
		return format.Malformed("Ogg Opus with %d streams, %d of them stereo, for %d channels", substreams, stereo, channels)
	}
	d.mapping = bytes.Clone(table[2 : 2+channels])
	for _, source := range d.mapping {
		if source != silentChannel && int(source) >= substreams+stereo {
			return format.Malformed("Ogg Opus whose channel mapping names a stream that it does not have")
		}
	}
	d.substreams = make([]substream, substreams)
	for i := range d.substreams {
		// The channels before substream i are one for each substream, and one more for each that is stereo.
		first, next := i+min(i, stereo), i+1+min(i+1, stereo)
		d.substreams[i] = substream{first: first, channels: next - first}
	}
	return nil
}

// ReadHeader has nothing to do, because Opus has no set-up header.
func (d *opusDecoder) ReadHeader([]byte) error { return nil }

func (d *opusDecoder) Frames(_, block int) int { return block }

func (d *opusDecoder) Reset() error {
	for i := range d.substreams {
		d.substreams[i].reset()
	}
	return nil
}

func (d *opusDecoder) Decode(packets []byte, frames int) []int16 {
	channels := len(d.mapping)
	d.samples = format.Resize(d.samples, frames*channels)
	clear(d.samples) // A channel may have no source.
	for i := range d.substreams {
		s, packet := &d.substreams[i], packets
		if i < len(d.substreams)-1 {
			d.packet, packets = cutSelfDelimited(d.packet, packets)
			packet = d.packet
		}
		d.decoded = format.Resize(d.decoded, frames*s.channels)
		if n, err := format.Guard(func() (int, error) { return d.decodePacket(s, packet, frames) }); err != nil || n != frames {
			clear(d.decoded) // The packet is damaged, or of another length.
			s.reset()
		}
		for channel, source := range d.mapping {
			if from := int(source) - s.first; from >= 0 && from < s.channels {
				for frame := range frames {
					d.samples[frame*channels+channel] = d.decoded[frame*s.channels+from]
				}
			}
		}
	}
	return d.downmix.Apply(d.samples)
}

// decodePacket fills d.decoded with one Opus packet, and returns how many frames it really held.
func (d *opusDecoder) decodePacket(s *substream, packet []byte, frames int) (int, error) {
	if d.gain == 1 {
		// An encoder with DTX leaves the data out of packets in a pause, and expects them to be concealed like
		// lost ones. The library does that by itself only outside the speech modes.
		if len(packet) == 1 && s.DecodePLC(d.decoded) == nil {
			return frames, nil
		}
		return s.DecodeToInt16(packet, d.decoded) // This rounds off peaks above full scale, as opusdec does.
	}
	d.floats = format.Resize(d.floats, len(d.decoded))
	frames, err := s.DecodeToFloat32(packet, d.floats)
	for i := range d.floats {
		d.floats[i] *= d.gain
	}
	pcm.FromFloats(d.decoded, d.floats)
	return frames, err
}
