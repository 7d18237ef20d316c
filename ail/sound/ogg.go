package sound

import (
	"bytes"
	"errors"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

// Each link of a chain takes long to set up, so beyond the first few they have
// to be paid for in frames, or a small file could stall its caller.
const freeLinks, framesPerLink = 16, 256

// An oggDecoder gives the links of an Ogg Vorbis file in turn. It works out each
// packet's frames from the stream's structure, as libvorbis does, so that the
// length needs no decoding and a damaged packet cannot change it.
type oggDecoder struct {
	packets       oggPackets
	info          Info
	link          oggLink
	synth         *synth // for this link; nil until a packet is decoded
	links, frames int64  // so far
}

// An oggLink is the state of one Vorbis stream of a chain.
type oggLink struct {
	ident    []byte
	setup    *setup
	block    int   // size of the last packet's block; 0 before the first
	position int64 // the granule position reached
	leadIn   int64 // frames still to drop from the start
	cutShort bool
}

// An audioPacket decodes to some frames, of which those in [from, to) are kept.
type audioPacket struct {
	data             []byte
	frames, from, to int
}

func newOgg(in *input, start int64) (decoder, error) {
	d := &oggDecoder{packets: oggPackets{pages: oggPages{in: in, offset: start}}}
	for d.link.setup == nil {
		if _, err := d.step(); errors.Is(err, io.EOF) {
			return nil, refuse(ErrMalformed, "Ogg Vorbis cut short or damaged in its headers")
		} else if err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *oggDecoder) Info() Info { return d.info }

func (d *oggDecoder) next() ([]int16, error) {
	p, err := d.step()
	if p.data != nil && d.synth == nil {
		d.synth, err = newSynth(d.link.ident, d.link.setup)
	}
	if err != nil || p.data == nil {
		return nil, d.ending(err)
	}
	d.frames += int64(p.to - p.from)
	return d.synth.decode(p.data, p.frames)[p.from*d.info.Channels : p.to*d.info.Channels], nil
}

func (d *oggDecoder) skip() (int64, error) {
	p, err := d.step()
	d.frames += int64(p.to - p.from)
	return int64(p.to - p.from), d.ending(err)
}

// ending makes a link that cannot be played the end of the music before it.
func (d *oggDecoder) ending(err error) error {
	if err != nil && d.frames > 0 {
		return io.EOF
	}
	return err
}

// step takes in one packet, and returns it if it is audio.
func (d *oggDecoder) step() (audioPacket, error) {
	data, err := d.packets.next()
	switch {
	case err != nil:
	case d.packets.count == 1:
		err = d.startLink(data)
	case holds(data, 0, setupMagic) && d.link.setup == nil:
		d.link.setup, err = parseSetup(data, d.link.ident, d.info.FileChannels)
	case holds(data, 0, setupMagic) && !bytes.Equal(data, d.link.setup.header):
		err = io.EOF // another link, whose start is lost, would be noise
	case d.link.setup != nil:
		return d.link.place(data, d.packets.page), nil
	case len(data) > 0 && data[0]&1 == 0:
		err = refuse(ErrMalformed, "Ogg Vorbis whose set-up header is missing or damaged")
	}
	return audioPacket{}, err
}

func (d *oggDecoder) startLink(ident []byte) error {
	if d.links++; d.links > freeLinks+d.frames/framesPerLink {
		return refuse(ErrTooLarge, "Ogg with a chain of over %d links that hold next to nothing", freeLinks)
	}
	format, err := oggvorbis.GetFormat(bytes.NewReader(d.packets.page.whole))
	if err != nil {
		return refuse(ErrMalformed, "Ogg Vorbis with a damaged identification header")
	}
	info, err := newInfo("Ogg", int64(uint32(format.SampleRate)), format.Channels)
	if err != nil {
		return err
	}
	info.Codec = "Vorbis"
	if d.link.ident != nil && info != d.info {
		return io.EOF
	}
	d.info, d.link, d.synth = info, oggLink{ident: bytes.Clone(ident)}, nil
	return nil
}

// place finds a packet's part in the link. rest is its page, from after it.
func (l *oggLink) place(data []byte, rest page) audioPacket {
	block := l.setup.blockSize(data)
	if block == 0 {
		return audioPacket{}
	}
	frames := overlap(l.block, block)
	if l.block == 0 && rest.flags&pageIsLast == 0 {
		l.leadIn = l.findLeadIn(block, rest)
	}
	l.block = block
	l.position += int64(frames)
	p := audioPacket{data: data, frames: frames, from: int(min(l.leadIn, int64(frames))), to: frames}
	l.leadIn -= int64(p.from)
	if rest.granule != -1 && !rest.endsPacket() {
		// The granule position of the last page may cut its last packet short. That
		// is allowed once, so that decoding cannot go on without giving frames.
		if rest.flags&pageIsLast != 0 && rest.granule < l.position && !l.cutShort {
			l.cutShort = true
			p.to -= int(min(uint64(l.position-rest.granule), uint64(p.to-p.from)))
		}
		l.position = rest.granule
	}
	return p
}

// findLeadIn returns by how many frames the first page of audio, whose first
// block is given, holds more than its granule position says. Like libvorbis, it
// believes in no more than a packet's worth.
func (l *oggLink) findLeadIn(block int, rest page) int64 {
	var total, last int64
	for len(rest.lacing) > 0 {
		data, ends := rest.cut()
		if next := l.setup.blockSize(data); ends && next != 0 {
			last, block = int64(overlap(block, next)), next
			total += last
		}
	}
	if rest.granule == -1 || rest.granule >= total {
		return 0
	}
	return total - max(rest.granule, total-last)
}

// overlap returns the frames that a block completes: from the middle of the one
// before to its own.
func overlap(previous, block int) int {
	if previous == 0 {
		return 0
	}
	return previous/4 + block/4
}
