package hqr

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

// A Reader reads the entries of an archive on demand, and keeps none of them in memory.
// It is safe for concurrent use.
type Reader struct {
	kind     Kind
	file     *io.SectionReader
	offsets  []int64         // where each entry starts, or 0 if it is absent
	bounds   []int64         // the offsets and the end of the file, sorted
	byOffset map[int64][]int // the entries that start at each offset
}

// NewReader reads the table of an archive of size bytes. The Reader uses r for as long as it is
// itself in use. The error is [ErrFormat], [ErrTooLarge] or an error from r.
func NewReader(r io.ReaderAt, size int64, kind Kind) (*Reader, error) {
	archive := &Reader{kind: kind, file: io.NewSectionReader(r, 0, max(size, 0)), byOffset: map[int64][]int{}}
	table, err := archive.readTable()
	if err != nil {
		return nil, err
	}
	// The table's last offset is not an entry: it marks the end of the last one.
	archive.offsets = table[:len(table)-1]
	archive.bounds = append(slices.Clone(table), size)
	slices.Sort(archive.bounds)
	for index, offset := range archive.offsets {
		archive.byOffset[offset] = append(archive.byOffset[offset], index)
	}
	return archive, nil
}

// readTable returns all the offsets in the table. The table has no count. It ends where the first
// entry starts, so that entry's offset is also the table's size.
func (r *Reader) readTable() ([]int64, error) {
	errNoTable := fmt.Errorf("%w: it does not start with a table of offsets", ErrFormat)
	in := bufio.NewReader(io.NewSectionReader(r.file, 0, r.file.Size()))
	var table []int64
	var tableSize int64 // This stays 0 while only absent entries have been read.
	for position := int64(offsetSize); tableSize == 0 || position <= tableSize; position += offsetSize {
		word, err := in.Peek(offsetSize)
		if err == io.EOF || len(table) > MaxEntries {
			return nil, errNoTable
		} else if err != nil {
			return nil, err
		}
		offset := int64(binary.LittleEndian.Uint32(word))
		_, _ = in.Discard(offsetSize)
		table = append(table, offset)
		switch {
		case tableSize != 0 || offset == 0 && r.kind == VOX: // Only a VOX archive may start with absent entries.
		case offset < position || offset > r.file.Size():
			return nil, errNoTable
		case offset/offsetSize > MaxEntries+1:
			return nil, errTooManySlots
		default:
			tableSize = offset
		}
	}
	return table, nil
}

// Kind returns the kind that was given to [NewReader].
func (r *Reader) Kind() Kind { return r.kind }

// Len returns the number of entries, including absent ones. Entries are numbered from 0.
func (r *Reader) Len() int { return len(r.offsets) }

// Sharing returns, in order, the numbers of all the entries that have the same offset as this one, and so are the same sound.
// They include index itself, unless that entry is absent. The caller must not change the result.
func (r *Reader) Sharing(index int) []int {
	if index < 0 || index >= r.Len() || r.offsets[index] == 0 {
		return nil
	}
	return r.byOffset[r.offsets[index]]
}

// Entry reads and decompresses an entry. It returns at least one part, and exactly one for an
// archive of the kind [HQR]. Each part is a whole sound file, which the caller may keep.
//
// The error is an [*EntryError] that wraps [ErrAbsent], [ErrFormat], [ErrTooLarge] or an error
// from the underlying reader. An index outside the table counts as absent.
func (r *Reader) Entry(index int) ([][]byte, error) {
	headers, err := r.headers(index)
	parts := make([][]byte, len(headers))
	for i := 0; i < len(parts) && err == nil; i++ {
		parts[i], err = r.readPart(headers[i])
	}
	if err != nil {
		return nil, &EntryError{index, err}
	}
	return parts, nil
}

// readPart reads and decompresses one part.
func (r *Reader) readPart(h header) ([]byte, error) {
	part, err := r.read(h.start, h.storedSize)
	if err != nil || h.method == 0 {
		return part, err
	}
	return r.decompress(part, int(h.size), h.method)
}

// decompress unpacks size bytes of a part that has method 1 or 2.
func (r *Reader) decompress(part []byte, size, method int) ([]byte, error) {
	minCopy := method + 1
	if r.kind == VOX {
		minCopy = 2 // The engine treats both methods alike in dialogue.
	}
	return decompress(part, size, minCopy)
}

// RunsOn reports whether the last part of a line of dialogue has its flag set, as when a tool has left the R of "RIFF" there.
// The engine then goes on into whatever follows in the file. Giving the line's parts to [Reader.Rewrite] mends it.
func (r *Reader) RunsOn(index int) bool {
	headers, err := r.headers(index)
	return err == nil && r.kind == VOX && headers[len(headers)-1].flagged
}

// headers returns the header of each part of an entry.
func (r *Reader) headers(index int) (headers []header, err error) {
	if index < 0 || index >= r.Len() {
		return nil, fmt.Errorf("%w, which has %d entries, counted from 0", ErrAbsent, r.Len())
	}
	offset, remaining := r.offsets[index], int64(MaxEntrySize)
	if offset == 0 {
		return nil, ErrAbsent
	}
	for len(headers) < MaxParts {
		h, err := r.readHeader(offset)
		headers, offset, remaining = append(headers, h), h.start+h.storedSize, remaining-h.size
		// A following part is never listed in the table. Without that test, an archive built from
		// ordinary files, whose first byte is the R of "RIFF", would read as one long line.
		switch _, listed := slices.BinarySearch(r.bounds, offset); {
		case err != nil:
			return nil, err
		case h.method > 2:
			return nil, fmt.Errorf("%w: unknown compression method %d", ErrFormat, h.method)
		case remaining < 0 || h.storedSize > 2*MaxEntrySize:
			return nil, errEntryTooLarge
		case offset > r.file.Size():
			return nil, errCutShort
		case len(headers) > 1 && offset > r.nextBound(r.offsets[index]):
			return nil, fmt.Errorf("%w: part %d runs into the next entry", ErrFormat, len(headers))
		case r.kind != VOX || !h.flagged || listed:
			return headers, nil
		}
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
	start      int64 // where the part's bytes are in the file
	size       int64 // after decompression
	storedSize int64 // in the file
	method     int   // 0 for no compression, or 1 or 2 for LZ
	flagged    bool  // whether the part's first byte is not 0
}

func (r *Reader) readHeader(offset int64) (header, error) {
	// The part's first byte follows the header. In compressed data it is a literal, after one byte of flags.
	data, err := r.read(offset, min(max(r.file.Size()-offset, headerSize), headerSize+2))
	if err != nil {
		return header{}, err
	}
	le := binary.LittleEndian
	h := header{start: offset + headerSize, size: int64(le.Uint32(data)), storedSize: int64(le.Uint32(data[4:])), method: int(le.Uint16(data[8:]))}
	first := headerSize + 1
	if h.method == 0 {
		h.storedSize, first = h.size, headerSize
	}
	h.flagged = h.size > 0 && first < len(data) && data[first] != 0
	return h, nil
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
