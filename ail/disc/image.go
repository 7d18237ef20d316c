package disc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/goail/goail/internal/files"
)

const (
	blockSize            = 2048 // the data in a sector, which is all that a cooked image keeps
	rawSectorSize        = 2352
	subchannelSectorSize = 2448 // a raw sector followed by 96 bytes of subchannel
	sectorFrames         = 588
	sectorsPerSecond     = 75

	firstDescriptor = 16  // the sector where the volume descriptors start
	maxDescriptors  = 8   // how many are searched, since a boot record may precede the primary one
	descriptorSize  = 190 // the part that is read, which ends with the record of the root directory
	descriptorMark  = "CD001"

	// syncPattern starts each raw sector of data.
	syncPattern = "\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x00"

	// maxHeaderSize is the size of the largest header that an image is looked for behind.
	maxHeaderSize = 1 << 20
)

var (
	errNotImage = errors.New("not a disc image: no CD001 in sector 16")
	errCutShort = fmt.Errorf("the image is cut short: %w", io.ErrUnexpectedEOF)
)

// layout says where the data of each sector lies in a file.
type layout struct {
	sectorSize int64
	dataOffset int64 // within a sector: 16 for MODE1 and 24 for MODE2
	header     int64 // the bytes before sector 0
}

var layouts = []layout{
	{sectorSize: blockSize},
	{sectorSize: rawSectorSize, dataOffset: 16},
	{sectorSize: rawSectorSize, dataOffset: 24},
	{sectorSize: subchannelSectorSize, dataOffset: 16},
	{sectorSize: subchannelSectorSize, dataOffset: 24},
}

func (l layout) isRaw() bool { return l.sectorSize != blockSize }

// offset returns where the data of a sector starts in the file.
func (l layout) offset(sector int64) int64 { return l.header + sector*l.sectorSize + l.dataOffset }

// image is what is known about an image file. All Volumes of a Disc share it.
type image struct {
	layout
	size          int64 // of the file, in bytes
	modified      time.Time
	label         string
	volumeSectors int64 // the size that the file system claims
	directories   directories
}

// An imageFinder recognises an image, or returns errNotImage.
type imageFinder func(*files.File) (*image, error)

// findBare recognises an image that starts with sector 0. It reads once.
func findBare(file *files.File) (*image, error) {
	const from, to = firstDescriptor * blockSize, (firstDescriptor + maxDescriptors) * subchannelSectorSize
	part, err := readPart(file, from, to)
	if err != nil {
		return nil, err
	}
	for _, l := range layouts {
		if primary := part.primaryDescriptor(l); primary != nil {
			return newImage(l, primary, file), nil
		}
	}
	return nil, errNotImage
}

// findBehindHeader recognises an image that follows a header of any kind, or none.
func findBehindHeader(file *files.File) (*image, error) {
	part, err := readPart(file, 0, maxHeaderSize+(firstDescriptor+maxDescriptors)*subchannelSectorSize)
	if err != nil {
		return nil, err
	}
	for at := 0; ; at++ {
		i := bytes.Index(part.data[at:], []byte(descriptorMark))
		if i < 0 {
			return nil, errNotImage
		}
		at += i
		for _, l := range layouts {
			l.header = int64(at-1) - l.offset(firstDescriptor)
			// The mark also occurs in any program that reads discs, so a second
			// descriptor must follow it one sector later.
			if l.header < 0 || part.descriptor(l.offset(firstDescriptor+1)) == nil {
				continue
			}
			if primary := part.primaryDescriptor(l); primary != nil {
				return newImage(l, primary, file), nil
			}
		}
	}
}

// filePart is some bytes of a file, and the offset at which they start.
type filePart struct {
	data  []byte
	start int64
}

// readPart reads the bytes between two offsets, or as many of them as the file has.
func readPart(file *files.File, from, to int64) (filePart, error) {
	if file.Size() < firstDescriptor*blockSize+descriptorSize {
		return filePart{}, errNotImage
	}
	data := make([]byte, min(to, file.Size())-from)
	n, err := file.Peek(data, from)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return filePart{data[:n], from}, err
}

// descriptor returns the volume descriptor at an offset in the file, or nil if there is none.
func (p filePart) descriptor(offset int64) []byte {
	at := offset - p.start
	if at+descriptorSize > int64(len(p.data)) || string(p.data[at+1:][:len(descriptorMark)]) != descriptorMark {
		return nil
	}
	return p.data[at:][:descriptorSize]
}

// hasSync reports whether a raw data sector starts at an offset in the file.
func (p filePart) hasSync(offset int64) bool {
	at := offset - p.start
	return at < int64(len(p.data)) && bytes.HasPrefix(p.data[at:], []byte(syncPattern))
}

// contradicts reports whether the file shows that it has another layout than l.
// A header of the right size can put the first descriptor exactly where another
// layout has it, so finding that descriptor is not proof.
func (p filePart) contradicts(l layout) bool {
	first := l.offset(firstDescriptor)
	return slices.ContainsFunc(layouts, func(other layout) bool {
		// The distance to the second descriptor is the true size of a sector, and the
		// distance back to the sync pattern tells MODE1 from MODE2.
		otherSize := p.descriptor(first+other.sectorSize) != nil && p.descriptor(first+l.sectorSize) == nil
		otherMode := l.isRaw() && other.isRaw() && other.dataOffset != l.dataOffset && p.hasSync(first-other.dataOffset)
		return otherSize || otherMode
	})
}

// primaryDescriptor returns the primary volume descriptor, or nil if the layout is not the file's.
func (p filePart) primaryDescriptor(l layout) []byte {
	const primaryType = 1
	if p.contradicts(l) {
		return nil
	}
	for n := range int64(maxDescriptors) {
		if descriptor := p.descriptor(l.offset(firstDescriptor + n)); descriptor == nil || descriptor[0] == primaryType {
			return descriptor
		}
	}
	return nil
}

// newImage describes an image by its primary volume descriptor.
func newImage(l layout, primary []byte, file *files.File) *image {
	root := parseRecord(primary[156:], ".", file.Modified)
	root.directory = true
	return &image{
		layout:        l,
		size:          file.Size(),
		modified:      file.Modified,
		label:         strings.TrimRight(string(primary[40:72]), " \x00"),
		volumeSectors: int64(binary.LittleEndian.Uint32(primary[80:])),
		directories:   directories{root: root, sectorsRead: map[int64]bool{}},
	}
}

// sectorReader reads a part of each sector, such as its data or its audio, as if
// those parts followed each other with nothing in between.
type sectorReader struct {
	file       io.ReaderAt
	start      int64 // the offset in the file of the first part
	sectorSize int64
	partSize   int64
}

// offset converts an offset that ReadAt takes to an offset in the file.
func (r sectorReader) offset(off int64) int64 {
	return r.start + off/r.partSize*r.sectorSize + off%r.partSize
}

func (r sectorReader) ReadAt(p []byte, off int64) (done int, err error) {
	for done < len(p) && err == nil {
		at, part := off+int64(done), p[done:]
		if r.partSize != r.sectorSize {
			part = part[:min(len(part), int(r.partSize-at%r.partSize))]
		}
		var n int
		n, err = r.file.ReadAt(part, r.offset(at))
		done += n
	}
	return done, err
}

// dataReader reads the data of an image's sectors. It never returns io.EOF,
// because whatever the file system points at ought to be there.
type dataReader struct{ sectorReader }

func (l layout) data(file io.ReaderAt) dataReader {
	return dataReader{sectorReader{file, l.offset(0), l.sectorSize, blockSize}}
}

func (r dataReader) ReadAt(p []byte, off int64) (int, error) {
	n, err := r.sectorReader.ReadAt(p, off)
	if errors.Is(err, io.EOF) {
		err = errCutShort
	}
	return n, err
}
