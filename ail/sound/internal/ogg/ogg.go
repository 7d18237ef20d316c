// Package ogg reads the Ogg container (RFC 3533) and hands its packets to a
// codec. It works out how many frames each packet holds without decoding it.
// That makes measuring and seeking fast, and means that a packet which fails to
// decode does not change the length.
//
// A stream is cut into packets, which are stored on pages. Each page has a granule
// position: the number of frames up to the last packet that ends on it. Several files
// joined end to end are a chain, and each of them is a link.
package ogg

import (
	"errors"
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
)

// A Codec is a kind of audio that an Ogg file can hold.
type Codec struct {
	// Magic is how the first packet of a stream starts, and CommentMagic is how
	// the packet with its tags starts.
	Magic, CommentMagic string
	// NewStream parses the first packet of a stream.
	NewStream func(firstPacket []byte) (Stream, Properties, error)
}

// Properties are what the first packet says about a stream.
type Properties struct {
	Info format.Info
	// PreSkip is the number of frames to drop at the start.
	PreSkip int64
	// PreRoll is how many frames before the target of a seek decoding must
	// start, plus the frames of the longest packet.
	PreRoll int64
	// TrimsWholePage says that the final granule position may cut into any
	// packet of the last page, and not only into the last packet.
	TrimsWholePage bool
}

// A Stream decodes the packets of one stream.
type Stream interface {
	// BlockSize returns the size of the block that an audio packet codes, or 0
	// for any other packet.
	BlockSize(packet []byte) int
	// Frames returns the frames that a block gives after the previous one. For
	// the first block, previous is 0.
	Frames(previous, block int) int
	// ReadHeader is called for every packet whose BlockSize is 0.
	ReadHeader(packet []byte) error
	// Reset prepares for a packet that does not follow the last one decoded. The
	// first call does the expensive set-up. If that fails, Decode gives silence.
	Reset() error
	// Decode returns exactly that many frames, mixed down, with silence for what
	// cannot be decoded. They are valid until the next call.
	Decode(packet []byte, frames int) []int16
}

// Matches reports whether a file that starts with head starts with an Ogg page.
func Matches(head []byte) bool { return format.HasText(head, 1, "ggS") }

// A decoder plays the links of an Ogg file in turn.
type decoder struct {
	cursor          // the current position
	start    cursor // the position before the first page of audio
	lastUsed Stream // the stream that decoded the previous packet; nil after a seek
}

// Open reads the headers of the first stream at or after offset start that one
// of the codecs can decode.
func Open(in *format.Input, start int64, codecs []Codec) (format.Decoder, error) {
	pages := pageReader{in: in, offset: start, scratch: new([]byte)}
	c := cursor{packets: packetReader{pages: pages, codecs: codecs, joined: new([]byte)}}
	if err := c.next(); errors.Is(err, io.EOF) {
		return nil, format.Malformed("Ogg %s with no frames: it is empty, or cut short or damaged in its headers", c.info.Codec)
	} else if err != nil {
		return nil, err
	}
	// Step back to before the packet that was just read.
	c.packets.moveTo(c.packets.packetPage)
	c.link, c.frames = newLink(c.link.stream, c.link.Properties), 0
	return &decoder{cursor: c, start: c, lastUsed: c.link.stream}, c.link.stream.Reset()
}

func (d *decoder) Info() format.Info { return d.start.info }

func (d *decoder) Decode() ([]int16, error) {
	err := d.next()
	p := &d.link.packet
	if err != nil || p.pastEnd {
		return nil, err
	}
	if d.lastUsed != d.link.stream {
		d.lastUsed = d.link.stream
		// Only a later link can fail here. It plays as silence, so that the
		// result of Count stays true.
		_ = d.lastUsed.Reset()
	}
	return d.lastUsed.Decode(p.data, p.frames)[p.from*d.info.Channels : p.to*d.info.Channels], nil
}

func (d *decoder) Count(in *format.Input) (frames int64, end error) {
	c := d.start
	c.packets.pages.in = in
	for end == nil {
		end = c.next()
	}
	return c.frames, end
}

// SeekBefore counts packets forward from the current position. To go back, it
// starts again from the start of the file. If the target is far away, it skips
// most packets by bisection.
func (d *decoder) SeekBefore(frame int64) (int64, error) {
	// A seek to frame 0 always starts again, because that is how the caller recovers from an error.
	switch {
	case frame == 0 || frame < d.frames:
		d.cursor = d.start
	case frame <= d.frames+d.link.PreRoll:
		return d.frames, nil // The codec keeps its state, and the caller decodes the rest of the way.
	}
	d.lastUsed = nil
	pages := &d.packets.pages
	var nextBisection int64
	for d.frames+d.link.PreRoll < frame {
		if err := d.next(); err != nil {
			return 0, err
		}
		// A bisection stays within one link, so a chain may need several.
		if d.link.atGranule && d.link.toSkip == 0 && pages.offset >= nextBisection && pages.in.WorthBisecting(pages.offset, frame-d.frames) {
			if err := d.bisect(frame - d.link.PreRoll); err != nil {
				return 0, err
			}
			nextBisection = pages.offset + format.BisectDistance
		}
	}
	return d.frames, nil
}
