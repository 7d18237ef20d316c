package sound

import (
	"bytes"
	"hash/crc32"
	"io"
	"math"
	"math/bits"
)

const (
	pageMagic      = "OggS\x00" // with the only version there is
	pageHeaderSize = 27
	checksumOffset = 22

	// Flags of a page.
	pageContinues = 1
	pageIsFirst   = 2
	pageIsLast    = 4

	// fullSegment is the lacing value after which a packet goes on.
	fullSegment = 255
)

// A page is an Ogg page whose checksum is right.
type page struct {
	flags            byte
	granule          int64 // frames up to the last packet that ends here
	serial, sequence uint32
	whole            []byte
	lacing, body     []byte // what cut has left of them
}

// cut takes the next packet off the page, or the part of it that is there.
func (p *page) cut() (part []byte, ends bool) {
	size := 0
	for len(p.lacing) > 0 && !ends {
		size += int(p.lacing[0])
		ends = p.lacing[0] < fullSegment
		p.lacing = p.lacing[1:]
	}
	part, p.body = p.body[:size], p.body[size:]
	return part, ends
}

// endsPacket reports whether a packet ends in what is left of the page.
func (p *page) endsPacket() bool {
	for _, size := range p.lacing {
		if size < fullSegment {
			return true
		}
	}
	return false
}

// oggPages finds the intact pages of a file among tags, junk and damage.
type oggPages struct {
	in     *input
	offset int64
	// wasted counts bytes that were searched or checksummed in vain. Good pages
	// pay it off, so that the work stays in proportion to the file.
	wasted  int64
	scratch []byte
}

// next returns a page that is valid until the next call.
func (o *oggPages) next() (page, error) {
	for o.wasted <= MaxJunk {
		if o.offset = skipTags(o.in, o.offset); o.offset >= o.in.size {
			return page{}, io.EOF
		}
		p, ok := o.parse()
		size := int64(len(p.whole))
		if ok {
			o.offset += size
			o.wasted = max(o.wasted-size, 0)
			return p, nil
		}
		gap := o.gap()
		o.offset += gap
		o.wasted += gap + size
	}
	return page{}, io.EOF
}

// gap returns how far it is to the next place where a page might start.
func (o *oggPages) gap() int64 {
	const stride = 1024
	if i := bytes.Index(o.in.at(o.offset+1, stride+len(pageMagic)), []byte(pageMagic)); i >= 0 {
		return 1 + int64(i)
	}
	return stride
}

func (o *oggPages) parse() (p page, ok bool) {
	b := o.in.at(o.offset, pageHeaderSize+math.MaxUint8)
	if len(b) < pageHeaderSize || !holds(b, 0, pageMagic) {
		return p, false
	}
	bodyStart := pageHeaderSize + int(b[pageHeaderSize-1])
	size := bodyStart
	for _, segment := range b[pageHeaderSize:min(bodyStart, len(b))] {
		size += int(segment)
	}
	b = o.in.at(o.offset, size)
	if len(b) < size || o.checksum(b) != le.Uint32(b[checksumOffset:]) {
		return page{whole: b}, false
	}
	return page{
		flags: b[5], granule: int64(le.Uint64(b[6:])), serial: le.Uint32(b[14:]), sequence: le.Uint32(b[18:]),
		whole: b, lacing: b[pageHeaderSize:bodyStart], body: b[bodyStart:],
	}, true
}

// checksum returns what a page's checksum field should hold. Ogg's CRC is the
// IEEE one with its bits in mirror order, so mirroring the bytes lets hash/crc32
// do the work in hardware.
func (o *oggPages) checksum(page []byte) uint32 {
	o.scratch = append(append(o.scratch[:0], page...), 0, 0, 0, 0, 0, 0, 0)
	clear(o.scratch[checksumOffset:][:4])
	for b := o.scratch; len(b) >= 8; b = b[8:] {
		le.PutUint64(b, bits.ReverseBytes64(bits.Reverse64(le.Uint64(b))))
	}
	return bits.Reverse32(^crc32.Update(math.MaxUint32, crc32.IEEETable, o.scratch[:len(page)]))
}
