package hqr

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
)

// Write writes a new archive. The map gives the parts of each entry by its number, and any number
// that it lacks is absent. The rules and errors are those of [Reader.Rewrite].
func Write(w io.Writer, kind Kind, entries map[int][][]byte) error {
	empty := &Reader{kind: kind}
	return empty.Rewrite(w, entries)
}

// Rewrite writes a copy of the archive to w, in which each entry that is in changes has the parts
// given there. An entry with no parts becomes absent, and a number past the end makes the table
// longer. Every other entry is copied byte for byte, still compressed.
//
// New parts are stored without compression. In a VOX archive their first byte is written as the
// flag, whatever it was. The caller's slices are not changed. Entries that are given
// the very same slice of parts share one copy of it.
//
// Rewrite checks the changes before it writes anything. The error is [ErrTooLarge] for a change
// that is over a limit, [ErrFormat] for one that the archive's kind cannot hold or for an entry
// that is cut short, or an error from reading or writing.
func (r *Reader) Rewrite(w io.Writer, changes map[int][][]byte) error {
	count := r.Len()
	for index := range changes {
		if index < 0 {
			return &EntryError{index, fmt.Errorf("%w: entries are counted from 0", ErrFormat)}
		}
		if index >= MaxEntries {
			return &EntryError{index, errTooManySlots}
		}
		count = max(count, index+1)
	}

	// The table comes first in the file, so the whole layout is planned before anything is written.
	var table []byte
	var contents []*io.SectionReader
	end := int64(count+1) * offsetSize
	copiedTo := map[int64]int64{} // Entries that share their data go on sharing it.
	addedAt := map[slice]int64{}
	for index := range count {
		offset := end
		var content []*io.SectionReader
		var err error
		switch parts, changed := changes[index]; {
		case len(parts) > 0 && addedAt[slice{&parts[0], len(parts)}] != 0:
			offset = addedAt[slice{&parts[0], len(parts)}]
		case len(parts) > 0:
			addedAt[slice{&parts[0], len(parts)}] = offset
			content, err = r.kind.encodeEntry(parts)
		case changed || index >= r.Len() || r.offsets[index] == 0:
			offset = 0
			if index == 0 && r.kind != VOX {
				err = fmt.Errorf("%w: an HQR archive must have this entry", ErrFormat)
			}
		case copiedTo[r.offsets[index]] != 0:
			offset = copiedTo[r.offsets[index]]
		default:
			copiedTo[r.offsets[index]] = offset
			content, err = r.storedEntry(r.offsets[index])
		}
		if err != nil {
			return &EntryError{index, err}
		}
		table = binary.LittleEndian.AppendUint32(table, uint32(offset))
		contents = append(contents, content...)
		for _, section := range content {
			end += section.Size()
		}
	}
	if end > math.MaxUint32 {
		return fmt.Errorf("%w: the limit for an archive is 4 GiB", ErrTooLarge)
	}
	table = binary.LittleEndian.AppendUint32(table, uint32(end))
	return writeSections(w, slices.Insert(contents, 0, sectionOf(table)))
}

// A slice is equal for two entries that were given the very same slice of parts.
type slice struct {
	first *[]byte
	count int
}

// storedEntry returns the bytes from offset up to the next entry, which hold all of an entry's parts.
func (r *Reader) storedEntry(offset int64) ([]*io.SectionReader, error) {
	h, err := r.readHeader(offset)
	if err != nil {
		return nil, err
	}
	size := r.nextBound(offset) - offset
	if headerSize+h.storedSize > size {
		return nil, errCutShort
	}
	return []*io.SectionReader{io.NewSectionReader(r.file, offset, size)}, nil
}

// encodeEntry returns the headers and the data of a new entry, in the order in which they are stored.
func (k Kind) encodeEntry(parts [][]byte) ([]*io.SectionReader, error) {
	if len(parts) > MaxParts {
		return nil, errTooManyParts
	}
	if k != VOX && len(parts) > 1 {
		return nil, fmt.Errorf("%w: only a VOX archive holds entries in several parts", ErrFormat)
	}
	var sections []*io.SectionReader
	total := 0
	for i, part := range parts {
		total += len(part)
		if total > MaxEntrySize {
			return nil, errEntryTooLarge
		}
		head := make([]byte, headerSize, headerSize+1)
		binary.LittleEndian.PutUint32(head, uint32(len(part)))
		binary.LittleEndian.PutUint32(head[4:], uint32(len(part)))
		if k == VOX {
			if len(part) == 0 {
				return nil, fmt.Errorf("%w: a part of a line of dialogue cannot be empty", ErrFormat)
			}
			var continued byte
			if i < len(parts)-1 {
				continued = 1
			}
			head = append(head, continued)
			part = part[1:]
		}
		sections = append(sections, sectionOf(head), sectionOf(part))
	}
	return sections, nil
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func writeSections(w io.Writer, sections []*io.SectionReader) error {
	// Wrapping w hides its ReadFrom method, through which bufio would make a write for each section.
	buffered := bufio.NewWriterSize(struct{ io.Writer }{w}, 256<<10)
	for _, section := range sections {
		n, err := buffered.ReadFrom(section)
		if err != nil {
			return err
		}
		if n < section.Size() {
			return errCutShort
		}
	}
	return buffered.Flush()
}
