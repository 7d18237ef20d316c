package ogg

import (
	"math"

	"github.com/goail/goail/ail/sound/internal/format"
)

// MaxPacket is documented as sound.MaxOggPacket.
const MaxPacket = 1 << 20

// ErrNoPage is returned for a file in which no Ogg page is found.
var ErrNoPage = format.Malformed("Ogg with no intact page")

// unsupportedCodecs lets an error name a codec, by the start of its first packet.
var unsupportedCodecs = map[string]string{
	"\x7fFLAC": "FLAC", "fLaC": "FLAC", "Speex": "Speex", "\x80theora": "Theora video",
}

// A packetReader reassembles packets from pages. Of streams that are
// multiplexed side by side, it follows the first that has a known codec. Of a
// chain, which is several files joined end to end, it follows each link in turn.
type packetReader struct {
	pages  pageReader
	codecs []Codec

	codec       *Codec // of the stream being followed; nil until one is found
	page        page   // what is left of that stream's current page
	pastStart   bool   // the opening pages of all the streams of this link have been read
	unsupported string // the name of a codec that was passed over

	packetPage int64   // the offset of the page on which the last packet began
	joined     *[]byte // the buffer for packets that span pages
}

// next returns the next packet, which is valid until the next call, and reports
// whether it is the first of a link. It skips comment packets, which can hold
// megabytes of cover art, and cuts any other packet to MaxPacket+1 bytes.
func (r *packetReader) next() (packet []byte, startsLink bool, err error) {
	skipping := false
	for {
		for len(r.page.segments) == 0 {
			previous := r.page.sequence
			startsLink, err = r.nextPage()
			if err != nil {
				return nil, false, err
			}
			continues := r.page.flags&continuesPacket != 0
			if startsLink || r.page.sequence != previous+1 || !continues && len(r.page.segments) > 0 {
				packet, skipping = nil, false // The end of the packet is lost.
			}
			if continues && packet == nil {
				skipping = true // The start of the packet is lost.
			}
		}
		part, ends := r.page.takePacket()
		if skipping || packet == nil && format.HasText(part, 0, r.codec.CommentMagic) {
			skipping = !ends
			continue
		}
		if packet == nil {
			r.packetPage = r.page.offset
			if ends {
				return part, startsLink, nil
			}
			packet = (*r.joined)[:0]
		}
		packet = append(packet, part[:min(len(part), MaxPacket+1-len(packet))]...)
		*r.joined = packet
		if ends {
			return packet, false, nil
		}
	}
}

// nextPage moves to the next page of the stream being followed, or to the first
// page of the next link.
func (r *packetReader) nextPage() (startsLink bool, err error) {
	for {
		p, err := r.pages.next(math.MaxInt64)
		switch {
		case r.codec == nil && (err != nil || p.flags&firstOfStream == 0):
			return false, r.whyNoStream(err == nil)
		case err != nil:
			return false, err
		case p.flags&firstOfStream == 0:
			r.pastStart = true
			if p.serial == r.page.serial {
				r.page = p
				return false, nil
			}
		case r.codec == nil || r.pastStart:
			if codec := r.identify(p); codec != nil {
				r.codec, r.page, r.pastStart = codec, p, false
				return true, nil
			}
		}
	}
}

// moveTo continues with the page at offset, which belongs to the current stream.
func (r *packetReader) moveTo(offset int64) {
	r.pages.offset, r.pages.wasted = offset, 0
	r.page.segments, r.pastStart = nil, true
}

// identify returns the codec of the stream that starts with p, or nil.
func (r *packetReader) identify(p page) *Codec {
	packet, ends := p.takePacket()
	for i := range r.codecs {
		if ends && p.flags&continuesPacket == 0 && format.HasText(packet, 0, r.codecs[i].Magic) {
			return &r.codecs[i]
		}
	}
	for magic, name := range unsupportedCodecs {
		if format.HasText(packet, 0, magic) {
			r.unsupported = name
		}
	}
	return nil
}

// whyNoStream returns the error for a file that does not start with a playable stream.
func (r *packetReader) whyNoStream(sawPage bool) error {
	switch {
	case r.unsupported != "":
		return format.Unsupported("Ogg that holds %s, not Vorbis or Opus", r.unsupported)
	case sawPage:
		return format.Malformed("Ogg that does not start with an intact Vorbis or Opus stream")
	}
	return ErrNoPage
}
