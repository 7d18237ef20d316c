package hqr

import (
	"encoding/binary"
	"errors"
	"io"
)

// Head returns the size of an entry's first part, and the start of that part: as many bytes as are sure to unpack from one
// read into buffer, which is at least 8/9 of its length, less 12. The result may use buffer. It is a quick way to tell
// entries apart. It checks less than [Reader.Entry], and its error is also an [*EntryError].
func (r *Reader) Head(index int, buffer []byte) (size int, head []byte, err error) {
	if index < 0 || index >= r.Len() || r.offsets[index] == 0 {
		return 0, nil, &EntryError{index, ErrAbsent}
	}
	n, err := r.file.ReadAt(buffer, r.offsets[index])
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, nil, &EntryError{index, err}
	} else if n < headerSize {
		return 0, nil, &EntryError{index, errCutShort}
	}
	size = int(min(binary.LittleEndian.Uint32(buffer), MaxEntrySize))
	head, method := buffer[headerSize:n], int(binary.LittleEndian.Uint16(buffer[8:]))
	if method == 0 {
		return size, head[:min(size, len(head))], nil
	}
	// Compressed data is longest where it is all literals, with a byte of flags for each eight.
	if head, err = r.decompress(head, min(size, max(len(buffer)-headerSize-2, 0)*8/9), method); err != nil {
		return 0, nil, &EntryError{index, err}
	}
	return size, head, nil
}
