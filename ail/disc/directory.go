package disc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// The fixed part of an ISO 9660 directory record, and its flags.
const (
	recordHeader = 33

	flagDirectory   = 0x02
	flagAssociated  = 0x04 // a Macintosh resource fork, under the name of its file
	flagMultiExtent = 0x80
)

var errDirectoryLoop = errors.New("damaged directory: it loops back to another")

// entry is a file or directory of a Volume, and its fs.FileInfo.
type entry struct {
	name      string
	sector    int64
	size      int64
	directory bool
	scattered bool // interleaved, or in several extents

	// A directory is read once, under the Volume's lock.
	listed   bool
	children []*entry // sorted by name
	damage   error    // why children may be incomplete
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return e.size }
func (e *entry) IsDir() bool        { return e.directory }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) Sys() any           { return nil }

func (e *entry) Mode() fs.FileMode {
	if e.directory {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

// parseRecord reads the fixed part of a directory record.
func parseRecord(record []byte, name string) *entry {
	attributeSectors := int64(record[1])
	return &entry{
		name:      name,
		sector:    int64(binary.LittleEndian.Uint32(record[2:])) + attributeSectors,
		size:      int64(binary.LittleEndian.Uint32(record[10:])),
		directory: record[25]&flagDirectory != 0,
		scattered: record[25]&flagMultiExtent != 0 || record[27] != 0,
	}
}

// parseSector appends the entries of one sector of a directory. It reports
// whether the sector was sound to its end.
func parseSector(entries []*entry, sector []byte) (_ []*entry, sound bool) {
	for len(sector) > 0 && sector[0] != 0 {
		length := int(sector[0])
		if length < recordHeader || length > len(sector) || recordHeader+int(sector[32]) > length {
			return entries, false
		}
		// CD-XA and Rock Ridge fields follow the name, and the length steps over them.
		name, ok := entryName(sector[recordHeader:][:sector[32]])
		if ok && sector[25]&flagAssociated == 0 {
			entries = append(entries, parseRecord(sector, name))
		}
		sector = sector[length:]
	}
	return entries, true
}

// entryName turns "NAME.;1" into "NAME". It refuses the records of the
// directory itself and of its parent, and names that no path could reach.
func entryName(identifier []byte) (name string, ok bool) {
	name, _, _ = strings.Cut(string(identifier), ";")
	name = strings.ToValidUTF8(strings.TrimRight(name, "."), "_")
	return name, name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r < ' ' || r == '/' || r == '\\'
	})
}

// list returns what can be read of a directory, and the damage that hid the rest.
func (v *Volume) list(dir *entry) ([]*entry, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !dir.listed {
		entries, damage := v.readDirectory(dir)
		slices.SortStableFunc(entries, func(a, b *entry) int { return strings.Compare(a.name, b.name) })
		// The first record of a name is its highest version.
		dir.children = slices.CompactFunc(entries, func(a, b *entry) bool { return a.name == b.name })
		dir.listed, dir.damage = true, damage
	}
	return dir.children, dir.damage
}

func (v *Volume) readDirectory(dir *entry) (entries []*entry, damage error) {
	if dir.size > MaxDirectorySize {
		return nil, fmt.Errorf("%w: a directory of %d bytes, and the limit is %d", ErrTooLarge, dir.size, MaxDirectorySize)
	}
	data := make([]byte, blockSize)
	for sector := dir.sector; (sector-dir.sector)*blockSize < dir.size; sector++ {
		// No sector serves two directories, so a walk ends, and costs no more than the image holds.
		if v.directorySectors[sector] {
			return entries, errDirectoryLoop
		}
		if _, err := v.image.ReadAt(data, sector*blockSize); err != nil {
			return entries, err
		}
		v.directorySectors[sector] = true
		var sound bool
		left := dir.size - (sector-dir.sector)*blockSize
		if entries, sound = parseSector(entries, data[:min(left, blockSize)]); !sound {
			damage = fmt.Errorf("damaged directory: a bad record in sector %d", sector)
		}
	}
	return entries, damage
}

// child finds name in dir, as written if it can, and otherwise in any letter case.
func (v *Volume) child(dir *entry, name string) (*entry, error) {
	if !dir.directory {
		return nil, fs.ErrNotExist
	}
	entries, damage := v.list(dir)
	i, found := slices.BinarySearchFunc(entries, name, func(e *entry, name string) int { return strings.Compare(e.name, name) })
	if !found {
		i = slices.IndexFunc(entries, func(e *entry) bool { return strings.EqualFold(e.name, name) })
	}
	switch {
	case i >= 0:
		return entries[i], nil
	case damage != nil:
		return nil, damage
	}
	return nil, fs.ErrNotExist
}
