package hqr

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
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
// flag, whatever it was. The caller's slices are not changed.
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
	var contents []io.Reader
	end := int64(count+1) * offsetSize
	// Entries that shared their data go on sharing it, if they are unchanged or are changed alike.
	type identity struct {
		oldOffset int64
		newData   string
	}
	placedAt := map[identity]int64{}
	offsets := append(slices.Clone(r.offsets), make([]int64, count-r.Len())...)
	for index, old := range offsets {
		parts, changed := changes[index]
		data, err := r.kind.encodeEntry(parts)
		offset, content := end, io.NewSectionReader(strings.NewReader(data), 0, int64(len(data)))
		switch id := (identity{old, data}); {
		case err != nil:
		case data == "" && (changed || old == 0):
			offset = 0
			if index == 0 && r.kind != VOX {
				err = fmt.Errorf("%w: an HQR archive must have this entry", ErrFormat)
			}
		case old != 0 && placedAt[id] != 0:
			offset = placedAt[id]
		default:
			if !changed {
				content, err = r.storedEntry(old)
			}
			placedAt[id] = offset
		}
		if err != nil {
			return &EntryError{index, err}
		}
		table = binary.LittleEndian.AppendUint32(table, uint32(offset))
		if offset == end {
			contents, end = append(contents, content), end+content.Size()
		}
	}
	if end > math.MaxUint32 {
		return fmt.Errorf("%w: the limit for an archive is 4 GiB", ErrTooLarge)
	}
	table = binary.LittleEndian.AppendUint32(table, uint32(end))
	// Wrapping w hides its ReadFrom method, through which bufio would make a write for each entry.
	buffered := bufio.NewWriterSize(struct{ io.Writer }{w}, 256<<10)
	written, err := buffered.ReadFrom(io.MultiReader(bytes.NewReader(table), io.MultiReader(contents...)))
	if err == nil && written < end {
		return errCutShort
	}
	return cmp.Or(err, buffered.Flush())
}

// storedEntry returns the bytes from offset up to the next entry, which hold all of an entry's parts.
func (r *Reader) storedEntry(offset int64) (*io.SectionReader, error) {
	h, err := r.readHeader(offset)
	if err != nil || h.start+h.storedSize > r.nextBound(offset) {
		return nil, cmp.Or(err, errCutShort)
	}
	return io.NewSectionReader(r.file, offset, r.nextBound(offset)-offset), nil
}

// encodeEntry returns a new entry as it is stored.
func (k Kind) encodeEntry(parts [][]byte) (string, error) {
	var entry []byte
	for i, part := range parts {
		switch {
		case i >= MaxParts:
			return "", errTooManyParts
		case k != VOX && i > 0:
			return "", fmt.Errorf("%w: only a VOX archive holds entries in several parts", ErrFormat)
		case k == VOX && len(part) == 0:
			return "", fmt.Errorf("%w: a part of a line of dialogue cannot be empty", ErrFormat)
		case len(entry)-i*headerSize+len(part) > MaxEntrySize:
			return "", errEntryTooLarge
		}
		le, size := binary.LittleEndian, uint32(len(part))
		entry = append(le.AppendUint16(le.AppendUint32(le.AppendUint32(entry, size), size), 0), part...)
		if k == VOX {
			entry[len(entry)-len(part)] = byte(min(len(parts)-1-i, 1)) // The flag is 1 if another part follows.
		}
	}
	return string(entry), nil
}
