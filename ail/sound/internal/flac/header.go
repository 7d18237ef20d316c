package flac

import (
	"bytes"
	"math/bits"
)

const (
	// syncByte is the first byte of every block.
	syncByte = 0xFF
	// maxHeaderSize is the size of the longest block header.
	maxHeaderSize = 16
)

// A block header gives its rate and its bits a sample as indexes into these
// tables. Index 0 means the value in the stream information.
var (
	headerRates = [16]int{1: 88200, 176400, 192000, 8000, 16000, 22050, 24000, 32000, 44100, 48000, 96000}
	headerBits  = [8]int{1: 8, 2: 12, 4: 16, 20, 24, 32}
)

// A header is the start of a block.
type header struct {
	frames int
	// number counts blocks if all the blocks of the file have one length, and
	// otherwise counts frames.
	number int64
}

// findHeader returns the first valid header in data at or after start, and its
// index. It returns an index of -1 if there is none.
func (s streamInfo) findHeader(data []byte, start int) (header, int) {
	for ; ; start++ {
		i := bytes.IndexByte(data[min(start, len(data)):], syncByte)
		if i < 0 {
			return header{}, -1
		}
		start += i
		if h, ok := s.parseHeader(data[start:]); ok {
			return h, start
		}
	}
}

// StartsWithBlock reports whether head starts with the header of a block, apart from its first byte.
func StartsWithBlock(head []byte) bool {
	_, ok := streamInfo{}.parseHeader(head)
	return ok
}

// parseHeader parses the header at the start of data, and takes its first byte
// to be the syncByte. It rejects a header that has a wrong checksum or disagrees with
// the stream information, because the library checks only the former. A zero streamInfo agrees with any header.
func (s streamInfo) parseHeader(data []byte) (h header, ok bool) {
	if len(data) < 2 || data[1]&^1 != 0xF8 { // the rest of the sync code
		return header{}, false
	}
	b := [maxHeaderSize]byte{syncByte}
	copy(b[1:], data[1:])
	framesCode, rateCode, channelsCode, bitsCode := b[2]>>4, b[2]&15, int(b[3]>>4), b[3]>>1&7
	size := 4
	read := func(width int) (value int) {
		for range width {
			value = value<<8 | int(b[size])
			size++
		}
		return value
	}

	// The number is coded like a UTF-8 character, but in up to seven bytes.
	length := bits.LeadingZeros8(^b[size])
	if length == 1 || length > 7 {
		return header{}, false
	}
	h.number = int64(read(1) & (0x7F >> length))
	for range length - 1 {
		h.number = h.number<<6 | int64(read(1)&0x3F)
	}

	switch {
	case framesCode == 1:
		h.frames = 192
	case framesCode >= 8:
		h.frames = 1 << framesCode
	case framesCode >= 6:
		h.frames = read(int(framesCode)-5) + 1
	case framesCode >= 2:
		h.frames = 144 << framesCode
	}

	rate := headerRates[rateCode]
	switch rateCode {
	case 0:
		rate = s.rate
	case 12:
		rate = 1000 * read(1)
	case 13:
		rate = read(2)
	case 14:
		rate = 10 * read(2)
	}

	// Codes 8 to 10 are ways to code stereo as a sum or a difference.
	channelsAgree := channelsCode+1 == s.channels || channelsCode >= 8 && channelsCode <= 10 && s.channels == 2
	bitsAgree := bitsCode == 0 || headerBits[bitsCode] == s.bits
	agrees := s == streamInfo{} || rate == s.rate && channelsAgree && bitsAgree
	return h, h.frames > 0 && agrees && size < len(data) && crc8(b[:size]) == b[size]
}

// crc8 returns the checksum of a header, whose polynomial is x⁸ + x² + x + 1.
func crc8(data []byte) (crc byte) {
	for _, b := range data {
		crc ^= b
		for range 8 {
			crc = crc<<1 ^ crc>>7*0x07
		}
	}
	return crc
}
