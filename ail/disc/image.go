package disc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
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
	primaryType     = 1
	headStart       = firstDescriptor * blockSize // the earliest offset of a descriptor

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

// image is what is known about an image file. All copies of a Disc share it.
type image struct {
	layout
	size          int64 // of the file, in bytes
	modified      time.Time
	label         string
	volumeSectors int64        // the size that the file system claims
	order         atomic.Int32 // the byteOrder of the audio tracks in the image
	root          *entry

	mu          sync.Mutex     // guards sectorsRead, and each entry's children and damage, and is held while a directory is read
	sectorsRead map[int64]bool // the sectors of the directories that have been read
}

// findImage recognises an image that follows a header of at most maxHeader bytes, or
// returns errNotImage. It reads once.
func findImage(file *files.File, maxHeader int64) (*image, error) {
	if file.Size() < headStart+descriptorSize {
		return nil, errNotImage
	}
	h := make(head, min(file.Size(), maxHeader+(firstDescriptor+maxDescriptors)*subchannelSectorSize))
	if _, err := file.ReadAt(h[headStart:], headStart); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for at := headStart; ; at++ {
		i := bytes.Index(h[at:], []byte(descriptorMark))
		if i < 0 {
			return nil, errNotImage
		}
		at += i
		l, ok := h.layoutAround(int64(at) - 1)
		for n := int64(0); ok && n < maxDescriptors; n++ {
			descriptor := h.descriptor(l.offset(firstDescriptor + n))
			switch {
			case l.header > maxHeader:
				return nil, errNotImage
			case descriptor != nil && descriptor[0] == primaryType:
				return newImage(l, descriptor, file), nil
			}
		}
	}
}

// A head holds the start of a file, as far as descriptors are looked for. The bytes before headStart are not read.
type head []byte

// descriptor returns the volume descriptor at an offset in the file, or nil if there is none.
func (h head) descriptor(offset int64) []byte {
	if offset+descriptorSize <= int64(len(h)) && bytes.HasPrefix(h[offset+1:], []byte(descriptorMark)) {
		return h[offset:]
	}
	return nil
}

// layoutAround returns the likeliest layout of an image whose first descriptor is at that offset.
// The offset alone does not tell, because a header can put the descriptor exactly where another layout has it.
func (h head) layoutAround(first int64) (best layout, ok bool) {
	// The distance to the second descriptor is the size of a sector, and the distance back to the sync
	// pattern tells MODE1 from MODE2. Each of these signs outweighs all those below it.
	const hasNoHeader, hasSync, hasSecond = 1, 2, 4
	bestScore := 0
	for _, l := range layouts {
		l.header = first - l.offset(firstDescriptor)
		score := 0
		if l.header == 0 {
			score += hasNoHeader
		}
		if h.descriptor(first+l.sectorSize) != nil {
			score += hasSecond
		}
		// The mark of a descriptor also occurs in any program that reads discs, so it needs one of those two signs.
		if score > 0 && bytes.HasPrefix(h[first-l.dataOffset:], []byte(syncPattern)) {
			score += hasSync
		}
		if l.header >= 0 && score > bestScore {
			best, bestScore = l, score
		}
	}
	return best, bestScore > 0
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
		root:          root,
		sectorsRead:   map[int64]bool{},
	}
}

// sectorReader reads a part of each sector, such as its data or its audio, as if
// those parts followed each other with nothing in between.
type sectorReader struct {
	file       io.ReaderAt
	start      int64 // the offset in the file of the first part
	sectorSize int64
	partSize   int64
	errAtEnd   error // what a read past the end of the file returns
}

// offset converts an offset that ReadAt takes to an offset in the file.
func (r sectorReader) offset(off int64) int64 {
	return r.start + off/r.partSize*r.sectorSize + off%r.partSize
}

// spans holds buffers for whole sectors. A read needs one only while it picks the parts out.
var spans = sync.Pool{New: func() any { return new([]byte) }}

// ReadAt makes one request for each 256 KiB of p.
func (r sectorReader) ReadAt(p []byte, off int64) (done int, err error) {
	if r.partSize == r.sectorSize {
		done, err = r.file.ReadAt(p, r.start+off)
	}
	span := spans.Get().(*[]byte)
	defer spans.Put(span)
	for done < len(p) && err == nil {
		at := off + int64(done)
		from := r.offset(at)
		size := int(r.offset(at+int64(min(len(p)-done, 256<<10))-1) + 1 - from)
		*span = slices.Grow((*span)[:0], size)[:size]
		size, err = r.file.ReadAt(*span, from)
		for ; r.offset(at)-from < int64(size); at = off + int64(done) {
			rest := (*span)[r.offset(at)-from : size]
			done += copy(p[done:], rest[:min(len(rest), int(r.partSize-at%r.partSize))])
		}
	}
	if errors.Is(err, io.EOF) {
		err = r.errAtEnd
	}
	return done, err
}
