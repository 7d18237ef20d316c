package disc

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/goail/goail/internal/files"
)

// The fixed part of an ISO 9660 directory record, and its flags.
const (
	recordHeader = 33

	flagDirectory   = 0x02
	flagAssociated  = 0x04 // a Macintosh resource fork, which has the same name as its file
	flagMultiExtent = 0x80
)

// reachableName matches the names that a path can hold. Those of a directory's records for itself and its parent are bytes 0 and 1.
var reachableName = regexp.MustCompile(`^[^\x00-\x1f/\\]+$`)

var errDirectoryLoop = errors.New("damaged directory: it loops back to another")

// entry is a file or directory of an image. It implements fs.FileInfo and fs.DirEntry.
type entry struct {
	name      string
	sector    int64
	size      int64
	modified  time.Time // that of the image file
	directory bool
	scattered bool // whether it is interleaved or in several extents

	children files.Entries // each holds an *entry; nil until the directory has been read
	damage   error         // why children may be incomplete
}

func (e *entry) Name() string               { return e.name }
func (e *entry) Size() int64                { return e.size }
func (e *entry) IsDir() bool                { return e.directory }
func (e *entry) ModTime() time.Time         { return e.modified }
func (e *entry) Sys() any                   { return nil }
func (e *entry) Type() fs.FileMode          { return e.Mode().Type() }
func (e *entry) Info() (fs.FileInfo, error) { return e, nil }

func (e *entry) Mode() fs.FileMode {
	if e.directory {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

// parseRecord reads the fixed part of a directory record (ECMA-119, section 9.1).
func parseRecord(record []byte, name string, modified time.Time) *entry {
	attributeSectors, interleaveGap := int64(record[1]), record[27]
	return &entry{
		name:      name,
		sector:    int64(binary.LittleEndian.Uint32(record[2:])) + attributeSectors,
		size:      int64(binary.LittleEndian.Uint32(record[10:])),
		modified:  modified,
		directory: record[25]&flagDirectory != 0,
		scattered: record[25]&flagMultiExtent != 0 || interleaveGap != 0,
	}
}

// parseSector returns the entries in one sector of a directory, up to the first bad record.
func parseSector(sector []byte, modified time.Time) (entries []fs.DirEntry, intact bool) {
	for len(sector) > 0 && sector[0] != 0 {
		length := int(sector[0])
		if length < recordHeader || length > len(sector) || recordHeader+int(sector[32]) > length {
			return entries, false
		}
		// CD-XA and Rock Ridge fields may follow the name. The record's length includes them.
		name, _, _ := strings.Cut(string(sector[recordHeader:][:sector[32]]), ";")
		name = strings.ToValidUTF8(strings.TrimRight(name, "."), "_") // "NAME.;1" has become "NAME".
		if reachableName.MatchString(name) && sector[25]&flagAssociated == 0 {
			entries = append(entries, parseRecord(sector, name, modified))
		}
		sector = sector[length:]
	}
	return entries, true
}

// list returns the entries of a directory. If it is damaged, list returns those that
// can be read, and an error.
func (d *Disc) list(dir *entry) (files.Entries, error) {
	d.image.mu.Lock()
	defer d.image.mu.Unlock()
	if dir.children != nil {
		return dir.children, dir.damage
	}
	if dir.size > MaxDirectorySize {
		return nil, fmt.Errorf("%w: a directory of %d bytes, and the limit is %d", ErrTooLarge, dir.size, MaxDirectorySize)
	}
	file, err := d.openEntry(dir)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, dir.size)
	n, err := io.ReadFull(file, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err // The next attempt may succeed, so this is not remembered.
	}
	children, damage := d.image.parseDirectory(dir, data[:n])
	dir.children, dir.damage = children, cmp.Or(err, damage)
	return dir.children, dir.damage
}

// parseDirectory returns the entries of a directory. The caller holds img.mu.
func (img *image) parseDirectory(dir *entry, data []byte) (_ files.Entries, damage error) {
	var entries []fs.DirEntry
	number := dir.sector
	for sector := range slices.Chunk(data, blockSize) {
		// A sector may belong to one directory only. That ends a walk of a damaged
		// image, and bounds the number of entries by the image's size.
		if img.sectorsRead[number] {
			damage = errDirectoryLoop
			break
		}
		img.sectorsRead[number] = true
		more, intact := parseSector(sector, dir.modified)
		if !intact {
			damage = fmt.Errorf("damaged directory: a bad record in sector %d", number)
		}
		entries = append(entries, more...)
		number++
	}
	// A name may have several versions. The first record is the newest.
	return slices.CompactFunc(files.NewEntries(entries), func(a, b files.Entry) bool { return a.Name() == b.Name() }), damage
}
