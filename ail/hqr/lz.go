package hqr

import (
	"encoding/binary"
	"fmt"
)

// decompress expands the game's LZ format to size bytes.
//
// The data is a series of groups. A group is a byte of eight flags, read from the lowest bit, and
// an item for each flag. For a 1 the item is a literal byte. For a 0 it is a 16-bit word that
// repeats earlier output: its high 12 bits are the distance back, less 1, and its low 4 bits are
// the length, less minCopy.
func decompress(src []byte, size, minCopy int) ([]byte, error) {
	// A group of 17 bytes expands to 144 at most, which bounds the memory if size is false.
	const maxRatio = 9
	dst := make([]byte, 0, min(size, maxRatio*len(src)))
	// A 1 is kept above the flags that are left, so flags is 1 when all eight have been used.
	for flags := 1; len(dst) < size; flags >>= 1 {
		if flags == 1 && len(src) > 0 {
			flags = 0x100 | int(src[0])
			src = src[1:]
		}
		switch literal := flags&1 == 1; {
		case literal && len(src) >= 1:
			dst = append(dst, src[0])
			src = src[1:]
		case !literal && len(src) >= 2:
			word := int(binary.LittleEndian.Uint16(src))
			src = src[2:]
			distance := word>>4 + 1
			if distance > len(dst) {
				return nil, fmt.Errorf("%w: the compressed data refers back past its start", ErrFormat)
			}
			// The copy may overlap its own output, so it goes byte by byte.
			for range min(word&15+minCopy, size-len(dst)) {
				dst = append(dst, dst[len(dst)-distance])
			}
		default:
			return nil, fmt.Errorf("%w: the compressed data ends after %d of %d bytes", ErrFormat, len(dst), size)
		}
	}
	return dst, nil
}
