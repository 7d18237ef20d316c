package format

import "encoding/binary"

// SkipTags returns the offset after any ID3v2 and APE tags at offset. It
// ignores a tag that claims to be longer than the rest of the file.
func (in *Input) SkipTags(offset int64) int64 {
	for {
		size := tagSize(in.At(offset, apeHeaderSize), offset == 0)
		if size == 0 || size > in.size-offset {
			return offset
		}
		offset += size
	}
}

// StartsWithTag reports whether a file that starts with head starts with an ID3v2 or APE tag.
func StartsWithTag(head []byte) bool { return tagSize(head, true) > 0 }

const (
	id3HeaderSize, id3HasFooter = 10, 0x10
	apeHeaderSize, apeIsHeader  = 32, 0x20
)

// tagSize returns the size of the tag that head starts with, or 0 if there is
// none. At the start of a file, the game may have overwritten the first byte.
func tagSize(head []byte, startOfFile bool) int64 {
	startsWith := func(magic string) bool {
		return HasText(head, 1, magic[1:]) && (startOfFile || head[0] == magic[0])
	}
	switch {
	case len(head) >= id3HeaderSize && startsWith("ID3") && head[3] >= 2 && head[3] <= 4: // the version
		var size int64
		for _, b := range head[6:id3HeaderSize] {
			size = size<<7 | int64(b&0x7F)
		}
		if head[5]&id3HasFooter != 0 {
			size += id3HeaderSize
		}
		return id3HeaderSize + size
	case len(head) >= apeHeaderSize && startsWith("APETAGEX") && head[23]&apeIsHeader != 0:
		return apeHeaderSize + int64(binary.LittleEndian.Uint32(head[12:]))
	}
	return 0
}
