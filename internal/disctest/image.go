// Package disctest builds small disc images, cue sheets and whole releases of
// the game, for tests.
package disctest

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goail/goail/internal/soundtest"
)

// Sizes of sectors, and the frames in one of audio.
const (
	CookedSector = 2048
	RawSector    = 2352
	SectorFrames = 588
)

// RootSector is where an image's root directory starts. What a directory holds follows it, in order of the names.
const RootSector = 18

// ISO returns a cooked ISO 9660 image, labelled "LBA2", of the files at the
// given slash paths. Its records carry CD-XA fields. It has no path tables.
func ISO(files Files) []byte {
	image := make([]byte, RootSector*CookedSector)
	image, rootSize := appendDirectory(image, files)
	primary := image[16*CookedSector:]
	copy(primary, fmt.Sprintf("\x01CD001\x01\x00%32s%-32s", "", "LBA2"))
	copy(primary[80:], bothOrders(len(image)/CookedSector))
	copy(primary[128:], "\x00\x08\x08\x00")
	copy(primary[156:], record("\x00", RootSector, rootSize, true)[:34])
	primary[156] = 34
	copy(image[17*CookedSector:], "\xffCD001\x01")
	return image
}

// appendDirectory appends a directory and then all that it holds. It also returns the directory's own size.
func appendDirectory(image []byte, files Files) ([]byte, int) {
	children := map[string]Files{} // by identifier; nil for a file
	for name, data := range files {
		if dir, rest, nested := strings.Cut(name, "/"); nested {
			children[dir] = children[dir].With("", Files{rest: data})
		} else {
			children[name+";1"] = nil
		}
	}
	const recordsPerSector = 16 // Each has up to 128 bytes. The first two are the directory's own and its parent's.
	start, size := len(image), ((len(children)+1)/recordsPerSector+1)*CookedSector
	image = append(image, make([]byte, size)...)
	records := [][]byte{record("\x00", start/CookedSector, size, true), record("\x01", RootSector, 0, true)}
	for _, identifier := range slices.Sorted(maps.Keys(children)) {
		data := files[strings.TrimSuffix(identifier, ";1")]
		sector, length := len(image)/CookedSector, len(data)
		image = append(append(image, data...), make([]byte, -length&(CookedSector-1))...)
		if children[identifier] != nil {
			image, length = appendDirectory(image, children[identifier])
		}
		records = append(records, record(identifier, sector, length, children[identifier] != nil))
	}
	for inSector := range slices.Chunk(records, recordsPerSector) {
		copy(image[start:], slices.Concat(inSector...))
		start += CookedSector
	}
	return image, size
}

// record returns a directory record that ends with a CD-XA field.
func record(identifier string, sector, size int, isDir bool) []byte {
	r := slices.Concat([]byte{0, 0}, bothOrders(sector), bothOrders(size), make([]byte, 14))
	if isDir {
		r[25] = 2
	}
	r = append(append(r, byte(len(identifier))), identifier...)
	r = append(r, make([]byte, len(r)%2)...)
	r = append(r, "\x00\x00\x00\x00\x0d\x55XA\x00\x00\x00\x00\x00\x00"...)
	r[0] = byte(len(r))
	return r
}

// bothOrders writes a number as ISO 9660 does: little-endian, and then big-endian.
func bothOrders(n int) []byte {
	return binary.BigEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, uint32(n)), uint32(n))
}

// Raw returns a cooked image in 2352-byte sectors of mode 1 or 2, with the
// addresses and error correction left zero.
func Raw(cooked []byte, mode int) []byte {
	var raw []byte
	for data := range slices.Chunk(cooked, CookedSector) {
		sector := make([]byte, RawSector)
		copy(sector[1:], slices.Repeat([]byte{0xff}, 10))
		sector[15] = byte(mode)
		copy(sector[8+8*mode:], data)
		raw = append(raw, sector...)
	}
	return raw
}

// WithSubchannel returns raw sectors with 96 bytes of noise after each.
func WithSubchannel(raw []byte) []byte {
	var sectors []byte
	noise := soundtest.RandomBytes(96)
	for sector := range slices.Chunk(raw, RawSector) {
		sectors = append(append(sectors, sector...), noise...)
	}
	return sectors
}

// Time writes a number of sectors as a cue sheet's mm:ss:ff.
func Time(sectors int) string {
	return fmt.Sprintf("%02d:%02d:%02d", sectors/75/60, sectors/75%60, sectors%75)
}
