// Package archive reads the game's archives: SAMPLES.HQR, and the VOX banks of dialogue.
package archive

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A Kind is a layout of archive.
type Kind int

// The kinds. A VOX bank may start with absent entries, and an entry of it may have several parts.
const (
	HQR Kind = iota + 1
	VOX
)

// Limits, far above the game's own archives.
const (
	MaxEntries   = 1 << 16
	MaxParts     = 256
	MaxEntrySize = 64 << 20 // unpacked, all parts together
)

// ErrAbsent means that the archive's table has a gap at that index.
var ErrAbsent = errors.New("it is absent from the archive")

const (
	slotSize   = 4
	headerSize = 10
)

// An Archive is a table of entries, which are read on demand.
type Archive struct {
	kind    Kind
	file    *io.SectionReader
	offsets []int64
	listed  []int64 // the table's slots, sorted
}

// Open reads the table of an archive.
func Open(file *io.SectionReader, kind Kind) (*Archive, error) {
	head, err := read(file, 0, min(file.Size(), (MaxEntries+1)*slotSize))
	if err != nil {
		return nil, err
	}
	var slots []int64
	for ; len(head) >= slotSize; head = head[slotSize:] {
		slots = append(slots, int64(binary.LittleEndian.Uint32(head)))
	}
	first := slices.IndexFunc(slots, func(offset int64) bool { return offset != 0 || kind == HQR })
	if first < 0 || slots[first]/slotSize <= int64(first) || slots[first] > file.Size() {
		return nil, errors.New("not an archive of the game: it does not start with a table of offsets")
	}
	count := slots[first] / slotSize
	if count > int64(len(slots)) {
		return nil, fmt.Errorf("its table has %d entries, and the limit is %d", count-1, MaxEntries)
	}
	return &Archive{kind, file, slots[:count-1], slices.Sorted(slices.Values(slots[:count]))}, nil
}

// Len returns the number of entries, absent ones included.
func (a *Archive) Len() int { return len(a.offsets) }

// Entry unpacks an entry: one sound file, or in a VOX bank one for each part of a line of dialogue.
func (a *Archive) Entry(index int) (parts [][]byte, err error) {
	if index < 0 || index >= a.Len() {
		return nil, fmt.Errorf("the archive has %d entries, counted from 0", a.Len())
	}
	offset, room := a.offsets[index], int64(MaxEntrySize)
	if offset == 0 {
		return nil, ErrAbsent
	}
	for len(parts) < MaxParts {
		var part []byte
		if part, offset, err = a.part(offset, room); err != nil {
			return nil, err
		}
		parts, room = append(parts, part), room-int64(len(part))
		// A continuation is never in the table. Without that test, a bank built of plain
		// files, which start with the R of RIFF, would read as one long line.
		_, listed := slices.BinarySearch(a.listed, offset)
		if a.kind != VOX || len(part) == 0 || part[0] == 0 || listed {
			return parts, nil
		}
	}
	return nil, fmt.Errorf("it has more than %d parts", MaxParts)
}

// part unpacks the bytes at offset, and returns where they end.
func (a *Archive) part(offset, room int64) (data []byte, end int64, err error) {
	header, err := read(a.file, offset, headerSize)
	if err != nil {
		return nil, 0, err
	}
	le := binary.LittleEndian
	size, stored, method := int64(le.Uint32(header)), int64(le.Uint32(header[4:])), int(le.Uint16(header[8:]))
	switch {
	case method > 2:
		return nil, 0, fmt.Errorf("it is packed by the unknown method %d", method)
	case size > room || method != 0 && stored > 2*MaxEntrySize:
		return nil, 0, fmt.Errorf("it is over the limit of %d MiB", MaxEntrySize>>20)
	case method == 0:
		stored = size
	case a.kind == VOX:
		method = 1
	}
	if data, err = read(a.file, offset+headerSize, stored); err == nil && method != 0 {
		data, err = unpack(data, int(size), method+1)
	}
	return data, offset + headerSize + stored, err
}

// read allocates only for bytes that are really there.
func read(file *io.SectionReader, offset, size int64) ([]byte, error) {
	if offset+size > file.Size() {
		return nil, errors.New("the archive is cut short")
	}
	data := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(file, offset, size), data)
	return data, err
}

// unpack undoes the game's LZ, whose copies are at least shortest bytes long.
func unpack(packed []byte, size, shortest int) ([]byte, error) {
	const bestRatio = 9 // 17 packed bytes give 144 at most
	out := make([]byte, 0, min(size, bestRatio*len(packed)))
	for flags := 1; len(out) < size; flags >>= 1 {
		if flags == 1 && len(packed) > 0 {
			flags, packed = 0x100|int(packed[0]), packed[1:] // the ninth bit marks their end
		}
		switch literal := flags&1 == 1; {
		case literal && len(packed) >= 1:
			out, packed = append(out, packed[0]), packed[1:]
		case !literal && len(packed) >= 2:
			w := int(binary.LittleEndian.Uint16(packed))
			back := w>>4 + 1
			if back > len(out) {
				return nil, errors.New("its packed data is damaged: a copy reaches back past the start")
			}
			for range min(w&15+shortest, size-len(out)) {
				out = append(out, out[len(out)-back])
			}
			packed = packed[2:]
		default:
			return nil, fmt.Errorf("its packed data is damaged: it ends after %d bytes of %d", len(out), size)
		}
	}
	return out, nil
}
