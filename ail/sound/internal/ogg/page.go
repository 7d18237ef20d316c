package ogg

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math"
	"math/bits"
	"slices"

	"github.com/goail/goail/ail/sound/internal/format"
)

const (
	pageMagic      = "OggS\x00" // The last byte is the version, which is always 0.
	pageHeaderSize = 27
	checksumOffset = 22

	// These are the flags of a page.
	continuesPacket = 1
	firstOfStream   = 2
	lastOfStream    = 4

	// A packet is stored as segments. A segment shorter than this ends it.
	fullSegment = 255

	// noGranule is the granule position of a page on which no packet ends.
	noGranule = -1
)

var le = binary.LittleEndian

// A page is an Ogg page with a correct checksum.
type page struct {
	offset, size     int64 // in the file, in bytes
	flags            byte
	granule          int64 // the stream's frame count after the last packet that ends on this page
	serial, sequence uint32
	segments, body   []byte // the sizes and the bytes of the segments that takePacket has not taken
}

// takePacket removes the next packet from the page, or the part of it that the
// page holds. It reports whether the packet ends there.
func (p *page) takePacket() (part []byte, ends bool) {
	size := 0
	for len(p.segments) > 0 && !ends {
		size += int(p.segments[0])
		ends = p.segments[0] < fullSegment
		p.segments = p.segments[1:]
	}
	part, p.body = p.body[:size], p.body[size:]
	return part, ends
}

// hasPacketEnd reports whether a packet ends in what is left of the page.
func (p *page) hasPacketEnd() bool {
	return slices.ContainsFunc(p.segments, func(size byte) bool { return size < fullSegment })
}

// A pageReader finds the intact pages of a file among tags, junk and damage.
type pageReader struct {
	in     *format.Input
	offset int64
	// wasted goes up by the bytes that are searched or checksummed in vain, and down
	// by the bytes of each good page. Reading ends when it passes MaxJunk, so damage
	// cannot cause a long stall.
	wasted  int64
	scratch *[]byte // the working memory of checksum
}

// next returns the next page that starts before the offset limit, or io.EOF.
// The page is valid until the next call.
func (r *pageReader) next(limit int64) (page, error) {
	for r.wasted <= format.MaxJunk {
		r.offset = r.in.SkipTags(r.offset)
		if r.offset >= min(limit, r.in.Size()) {
			break
		}
		p, ok := r.parse()
		if ok {
			r.offset += p.size
			r.wasted = max(r.wasted-p.size, 0)
			return p, nil
		}
		gap := r.distanceToMagic()
		r.offset += gap
		r.wasted += gap + p.size
	}
	return page{}, io.EOF
}

// distanceToMagic returns how far it is to the next place where a page may start.
func (r *pageReader) distanceToMagic() int64 {
	const stride = 1024
	if i := bytes.Index(r.in.At(r.offset+1, stride+len(pageMagic)), []byte(pageMagic)); i >= 0 {
		return 1 + int64(i)
	}
	return stride
}

// parse reads the page at the current offset. If there is no intact page, the
// size of the result is the number of bytes that were checked.
func (r *pageReader) parse() (p page, ok bool) {
	b := r.in.At(r.offset, pageHeaderSize+math.MaxUint8)
	// The game may have overwritten the first byte of the file.
	if len(b) < pageHeaderSize || !format.HasText(b, 1, pageMagic[1:]) || b[0] != pageMagic[0] && r.offset > 0 {
		return page{}, false
	}
	bodyStart := pageHeaderSize + int(b[pageHeaderSize-1])
	size := bodyStart
	for _, segment := range b[pageHeaderSize:min(bodyStart, len(b))] {
		size += int(segment)
	}
	b = r.in.At(r.offset, size)
	if len(b) < size || r.checksum(b) != le.Uint32(b[checksumOffset:]) {
		return page{size: int64(len(b))}, false
	}
	return page{
		offset: r.offset, size: int64(size), flags: b[5], granule: int64(le.Uint64(b[6:])),
		serial: le.Uint32(b[14:]), sequence: le.Uint32(b[18:]),
		segments: b[pageHeaderSize:bodyStart], body: b[bodyStart:],
	}, true
}

// checksum returns what the checksum field of a page should hold. Ogg's CRC is
// the IEEE CRC with the bits in the opposite order. Reversing the bits of every
// byte lets hash/crc32 compute it, with the processor's help.
func (r *pageReader) checksum(page []byte) uint32 {
	const word = 8 // Bytes are reversed this many at a time.
	*r.scratch = append(append((*r.scratch)[:0], page...), make([]byte, word)...)
	copied := *r.scratch
	copied[0] = pageMagic[0] // The game may have overwritten this byte.
	clear(copied[checksumOffset:][:4])
	for rest := copied; len(rest) >= word; rest = rest[word:] {
		binary.BigEndian.PutUint64(rest, bits.Reverse64(le.Uint64(rest)))
	}
	return bits.Reverse32(^crc32.Update(math.MaxUint32, crc32.IEEETable, copied[:len(page)]))
}
