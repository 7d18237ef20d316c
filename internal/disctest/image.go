// Package disctest builds small disc images, cue sheets and whole releases of
// the game, for tests.
package disctest

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
)

// Sizes of sectors, and the frames in one of audio.
const (
	CookedSector = 2048
	RawSector    = 2352
	SectorFrames = 588
)

// RootSector is where an image's root directory starts. The other directories
// follow it in order of their paths, and then the files.
const RootSector = 18

// ISO returns a cooked ISO 9660 image, labelled "LBA2", of the files at the
// given slash paths. Its records carry CD-XA fields. It has no path tables.
func ISO(files map[string][]byte) []byte {
	children := map[string][]string{".": nil}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for ; name != "." && !slices.Contains(children[path.Dir(name)], name); name = path.Dir(name) {
			children[path.Dir(name)] = append(children[path.Dir(name)], name)
		}
	}
	content := maps.Clone(files)
	if content == nil {
		content = map[string][]byte{}
	}
	start := map[string]int{}
	recordOf := func(identifier, name string) []byte {
		_, isDir := children[name]
		return record(identifier, start[name], len(content[name]), isDir)
	}
	directory := func(dir string) []byte {
		listing := append(recordOf("\x00", dir), recordOf("\x01", path.Dir(dir))...)
		for _, name := range children[dir] {
			identifier := path.Base(name)
			if _, isFile := files[name]; isFile {
				identifier += ";1"
			}
			r := recordOf(identifier, name)
			if len(listing)%CookedSector+len(r) > CookedSector {
				listing = pad(listing)
			}
			listing = append(listing, r...)
		}
		return pad(listing)
	}

	order := slices.Concat([]string{"."},
		slices.DeleteFunc(slices.Sorted(maps.Keys(children)), func(dir string) bool { return dir == "." }),
		slices.Sorted(maps.Keys(files)))
	end := RootSector
	for _, name := range order {
		if _, isDir := children[name]; isDir {
			content[name] = directory(name) // Only its size is right until every start is known.
		}
		start[name] = end
		end += (len(content[name]) + CookedSector - 1) / CookedSector
	}

	image := make([]byte, RootSector*CookedSector, end*CookedSector)
	primary := image[16*CookedSector:]
	copy(primary, fmt.Sprintf("\x01CD001\x01\x00%32s%-32s", "", "LBA2"))
	copy(primary[80:], bothOrders(end))
	copy(primary[128:], "\x00\x08\x08\x00")
	copy(primary[156:], recordOf("\x00", ".")[:34])
	primary[156] = 34
	copy(image[17*CookedSector:], "\xffCD001\x01")
	for _, name := range order {
		if _, isDir := children[name]; isDir {
			content[name] = directory(name)
		}
		image = pad(append(image, content[name]...))
	}
	return image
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

// pad fills the last sector of data with zeros.
func pad(data []byte) []byte {
	return append(data, make([]byte, -len(data)&(CookedSector-1))...)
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
	noise := Noise(96)
	for sector := range slices.Chunk(raw, RawSector) {
		sectors = append(append(sectors, sector...), noise...)
	}
	return sectors
}

// Noise returns n random bytes, which are the same at every call.
func Noise(n int) []byte {
	noise := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // It never fails.
	return noise
}

// Time writes a number of sectors as a cue sheet's mm:ss:ff.
func Time(sectors int) string {
	return fmt.Sprintf("%02d:%02d:%02d", sectors/75/60, sectors/75%60, sectors%75)
}
