package soundtest

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/goail/goail/internal/signal"
)

// These are the flags of an Ogg page.
const (
	ContinuesPacket = 1
	FirstPage       = 2
	LastPage        = 4
)

// A Page is an Ogg page.
type Page struct {
	Flags            byte
	Granule          int64
	Serial, Sequence uint32
	Segments, Body   []byte
}

// Pages splits a file that consists of Ogg pages. It does not check their
// checksums, and stops at a page that is cut short.
func Pages(data []byte) (pages []Page) {
	le := binary.LittleEndian
	for len(data) >= 27 && len(data) >= 27+int(data[26]) {
		segments, rest := data[27:][:data[26]], data[27+int(data[26]):]
		size := sum(segments)
		if size > len(rest) {
			break
		}
		pages = append(pages, Page{data[5], int64(le.Uint64(data[6:])), le.Uint32(data[14:]), le.Uint32(data[18:]), segments, rest[:size]})
		data = rest[size:]
	}
	return pages
}

func sum(segments []byte) (size int) {
	for _, segment := range segments {
		size += int(segment)
	}
	return size
}

// Packets returns the packets that pages hold.
func Packets(pages ...Page) (packets [][]byte) {
	var packet []byte
	for _, p := range pages {
		for _, size := range p.Segments {
			packet, p.Body = append(packet, p.Body[:size]...), p.Body[size:]
			if size < 255 {
				packets, packet = append(packets, packet), nil
			}
		}
	}
	return packets
}

// Ogg returns pages as a file, with correct checksums.
func Ogg(pages ...Page) (data []byte) {
	for _, p := range pages {
		b := signal.Bytes("OggS\x00", p.Flags, p.Granule, p.Serial, p.Sequence, uint32(0), byte(len(p.Segments)), p.Segments, p.Body)
		binary.LittleEndian.PutUint32(b[22:], CRC(b, 32, 0x04C11DB7))
		data = append(data, b...)
	}
	return data
}

// Paginate lays packets out on as few pages as can hold them. The flags and the
// granule position are those of the last page.
func Paginate(flags byte, granule int64, packets ...[]byte) (pages []Page) {
	var segments []byte
	for _, packet := range packets {
		segments = append(segments, bytes.Repeat([]byte{255}, len(packet)/255)...)
		segments = append(segments, byte(len(packet)%255))
	}
	body, continues := slices.Concat(packets...), byte(0)
	for part := range slices.Chunk(segments, 255) {
		pages = append(pages, Page{Flags: continues, Granule: -1, Segments: part, Body: body[:sum(part)]})
		body, continues = body[sum(part):], part[len(part)-1]/255*ContinuesPacket
	}
	last := &pages[len(pages)-1]
	last.Flags, last.Granule = last.Flags|flags, granule
	return pages
}

// Stream joins pages into one stream, and numbers them in order.
func Stream(serial uint32, parts ...[]Page) []Page {
	pages := slices.Concat(parts...)
	for i := range pages {
		pages[i].Serial, pages[i].Sequence = serial, uint32(i)
	}
	return pages
}
