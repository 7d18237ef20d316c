package hqr

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"testing"
)

func TestHeadIsTheStartOfTheFirstPart(t *testing.T) {
	content := []byte("\x00the quick brown fox jumps over the dog")
	var literals []byte // LZ data that repeats nothing is the longest there is.
	for group := range slices.Chunk(content, 8) {
		literals = append(append(literals, 0xFF), group...)
	}
	for method, stored := range [][]byte{content, literals} {
		file, _ := binary.Append(nil, binary.LittleEndian, []uint32{8, uint32(8 + headerSize + len(stored)), uint32(len(content)), uint32(len(stored))})
		file = append(append(file, byte(method), 0), stored...)
		archive, err := NewReader(bytes.NewReader(file), int64(len(file)), VOX)
		if err != nil {
			t.Fatal(err)
		}
		for n := headerSize; n < 2*len(content); n++ {
			size, head, err := archive.Head(0, make([]byte, n))
			if size != len(content) || !bytes.HasPrefix(content, head) || len(head) < min(size, n*8/9-12) || err != nil {
				t.Errorf("with method %d, a read of %d bytes gives %q of %d, with the error %v", method, n, head, size, err)
			}
		}
		if _, _, err := archive.Head(1, make([]byte, 99)); !errors.Is(err, ErrAbsent) {
			t.Errorf("an absent entry gives %v", err)
		}
	}
}
