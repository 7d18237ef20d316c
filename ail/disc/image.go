package disc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const (
	blockSize     = 2048 // the data in a sector, and all of a cooked one
	rawSectorSize = 2352
	sectorFrames  = 588
	sectorsPerSec = 75

	descriptorSector = 16
	maxDescriptors   = 8 // a boot record may precede the primary descriptor
)

var (
	errNotImage = errors.New("not a disc image: no CD001 in sector 16")
	errCutShort = fmt.Errorf("the image is cut short: %w", io.ErrUnexpectedEOF)
)

// layout says where an image keeps the data of its sectors.
type layout struct{ sectorSize, dataOffset int64 }

var layouts = []layout{
	{blockSize, 0},      // cooked
	{rawSectorSize, 16}, // MODE1
	{rawSectorSize, 24}, // MODE2
}

// image reads the data of a file's sectors as one run of bytes.
type image struct {
	layout
	file    io.ReaderAt
	primary [190]byte // the primary volume descriptor, through its root record
}

// readImage recognises an image by its volume descriptor.
func readImage(file io.ReaderAt) (*image, error) {
	img := &image{file: file}
	for _, img.layout = range layouts {
		for sector := range int64(maxDescriptors) {
			_, err := img.ReadAt(img.primary[:], (descriptorSector+sector)*blockSize)
			if err != nil && !errors.Is(err, errCutShort) {
				return nil, err
			}
			if err != nil || string(img.primary[1:6]) != "CD001" {
				break
			}
			if img.primary[0] == 1 {
				return img, nil
			}
		}
	}
	return nil, errNotImage
}

// volumeSectors is the size that the file system claims.
func (img *image) volumeSectors() int64 {
	return int64(binary.LittleEndian.Uint32(img.primary[80:]))
}

// ReadAt never returns io.EOF: what the file system points at ought to be there.
func (img *image) ReadAt(p []byte, off int64) (int, error) {
	done := 0
	for done < len(p) {
		at, part := off+int64(done), p[done:]
		if img.sectorSize != blockSize {
			within := at % blockSize
			at = at/blockSize*img.sectorSize + img.dataOffset + within
			part = part[:min(len(part), int(blockSize-within))]
		}
		n, err := img.file.ReadAt(part, at)
		done += n
		if n < len(part) {
			if errors.Is(err, io.EOF) {
				err = errCutShort
			}
			return done, err
		}
	}
	return done, nil
}
