package hqr

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

// A Reader reads the entries of an archive on demand, and keeps none of them in memory.
// It is safe for concurrent use.
type Reader struct {
	kind    Kind
	file    *io.SectionReader
	offsets []int64 // where each entry starts, or 0 if it is absent
	bounds  []int64 // the offsets and the end of the file, sorted
}

// NewReader reads the table of an archive of size bytes. The Reader uses r for as long as it is
// itself in use. The error is [ErrFormat], [ErrTooLarge] or an error from r.
func NewReader(r io.ReaderAt, size int64, kind Kind) (*Reader, error) {
	archive := &Reader{kind: kind, file: io.NewSectionReader(r, 0, max(size, 0))}
	table, err := archive.readTable()
	if err != nil {
		return nil, err
	}
	// The table's last offset is not an entry: it marks the end of the last one.
	archive.offsets = table[:len(table)-1]
	archive.bounds = append(slices.Clone(table), size)
	slices.Sort(archive.bounds)
	return archive, nil
}

// readTable returns all the offsets in the table. The table has no count. It ends where the first
// entry starts, so that entry's offset is also the table's size.
func (r *Reader) readTable() ([]int64, error) {
	errNoTable := fmt.Errorf("%w: it does not start with a table of offsets", ErrFormat)
	const chunkSize = 4096 // Most tables fit in one read of this size.
	var table []int64
	var tableSize int64 // This stays 0 while only absent entries have been read.
	for position := int64(0); tableSize == 0 || position+offsetSize <= tableSize; {
		chunk, err := r.read(position, min(chunkSize, r.file.Size()-position))
		if err != nil {
			return nil, err
		}
		if len(chunk) < offsetSize || tableSize == 0 && len(table) > MaxEntries {
			return nil, errNoTable
		}
		for ; len(chunk) >= offsetSize; chunk = chunk[offsetSize:] {
			offset := int64(binary.LittleEndian.Uint32(chunk))
			table = append(table, offset)
			position += offsetSize
			// Only a VOX archive may start with absent entries.
			if tableSize != 0 || offset == 0 && r.kind == VOX {
				continue
			}
			if offset < position || offset > r.file.Size() {
				return nil, errNoTable
			}
			if offset/offsetSize > MaxEntries+1 {
				return nil, errTooManySlots
			}
			tableSize = offset
		}
	}
	return table[:tableSize/offsetSize], nil
}

// Kind returns the kind that was given to [NewReader].
func (r *Reader) Kind() Kind { return r.kind }

// Len returns the number of entries, including absent ones. Entries are numbered from 0.
func (r *Reader) Len() int { return len(r.offsets) }

// Entry reads and decompresses an entry. It returns at least one part, and exactly one for an
// archive of the kind [HQR]. Each part is a whole sound file, which the caller may keep.
//
// The error is an [*EntryError] that wraps [ErrAbsent], [ErrFormat], [ErrTooLarge] or an error
// from the underlying reader. An index outside the table counts as absent.
func (r *Reader) Entry(index int) (parts [][]byte, err error) {
	parts, err = r.readEntry(index)
	if err != nil {
		return nil, &EntryError{index, err}
	}
	return parts, nil
}

func (r *Reader) readEntry(index int) (parts [][]byte, err error) {
	if index < 0 || index >= r.Len() {
		return nil, fmt.Errorf("%w, which has %d entries, counted from 0", ErrAbsent, r.Len())
	}
	offset := r.offsets[index]
	if offset == 0 {
		return nil, ErrAbsent
	}
	remaining := int64(MaxEntrySize)
	for len(parts) < MaxParts {
		part, end, err := r.readPart(offset, remaining)
		if err != nil {
			return nil, err
		}
		if len(parts) > 0 && end > r.nextBound(r.offsets[index]) {
			return nil, fmt.Errorf("%w: part %d runs into the next entry", ErrFormat, len(parts)+1)
		}
		parts = append(parts, part)
		// A following part is never listed in the table. Without that test, an archive built from
		// ordinary files, whose first byte is the R of "RIFF", would read as one long line.
		_, listed := slices.BinarySearch(r.bounds, end)
		if r.kind != VOX || len(part) == 0 || part[0] == 0 || listed {
			return parts, nil
		}
		offset = end
		remaining -= int64(len(part))
	}
	return nil, errTooManyParts
}

// nextBound returns the start of the first entry after offset, or else the end of the file.
// The offset must lie inside the file.
func (r *Reader) nextBound(offset int64) int64 {
	next, _ := slices.BinarySearch(r.bounds, offset+1)
	return r.bounds[next]
}

// A header stands in front of each part.
type header struct {
	size       int64 // after decompression
	storedSize int64 // in the file
	method     int   // 0 for no compression, or 1 or 2 for LZ
}

func (r *Reader) readHeader(offset int64) (header, error) {
	data, err := r.read(offset, headerSize)
	if err != nil {
		return header{}, err
	}
	h := header{
		size:       int64(binary.LittleEndian.Uint32(data)),
		storedSize: int64(binary.LittleEndian.Uint32(data[4:])),
		method:     int(binary.LittleEndian.Uint16(data[8:])),
	}
	if h.method == 0 {
		h.storedSize = h.size
	}
	return h, nil
}

// readPart returns the part at offset, if it is at most limit bytes, and the offset of its end.
func (r *Reader) readPart(offset, limit int64) (part []byte, end int64, err error) {
	h, err := r.readHeader(offset)
	switch {
	case err != nil:
		return nil, 0, err
	case h.method > 2:
		return nil, 0, fmt.Errorf("%w: unknown compression method %d", ErrFormat, h.method)
	case h.size > limit || h.storedSize > 2*MaxEntrySize:
		return nil, 0, errEntryTooLarge
	}
	part, err = r.read(offset+headerSize, h.storedSize)
	if err == nil && h.method != 0 {
		minCopy := h.method + 1
		if r.kind == VOX {
			minCopy = 2 // The engine treats both methods alike in dialogue.
		}
		part, err = decompress(part, int(h.size), minCopy)
	}
	return part, offset + headerSize + h.storedSize, err
}

// read checks the range first, so that a false size in a header allocates nothing.
func (r *Reader) read(offset, size int64) ([]byte, error) {
	if offset+size > r.file.Size() {
		return nil, errCutShort
	}
	data := make([]byte, size)
	n, err := r.file.ReadAt(data, offset)
	switch {
	case n == len(data):
		return data, nil
	case err == io.EOF:
		return nil, errCutShort
	}
	return nil, err
}
