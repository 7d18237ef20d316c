// Package disc reads rips of CDs: ISO 9660 images, cooked or raw, their cue
// sheets, and their audio tracks. Everything streams from the files.
//
// Where a function takes an [fs.FS], nil means the operating system's files,
// under its own paths.
package disc

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/goail/goail/ail/internal/files"
)

// Limits. What lies past one is refused with [ErrTooLarge].
const (
	// MaxSheetSize is the size of the largest cue sheet, in bytes.
	MaxSheetSize = 1 << 20
	// MaxTracks is the highest track number, and the most FILE lines in a cue sheet.
	MaxTracks = 99
	// MaxDepth is the most elements in a path inside an image. ISO 9660 allows 8 directories.
	MaxDepth = 32
	// MaxDirectorySize is the size of the largest directory inside an image,
	// in bytes: some 20,000 names.
	MaxDirectorySize = 1 << 20
)

// ErrTooLarge means that a cue sheet or an image exceeds a limit.
var ErrTooLarge = errors.New("too large")

// Disc describes an image and its cue sheet, either of which may be lacking.
// It holds no file open, and is safe for concurrent use.
type Disc struct {
	// Image is the path of the image, or "" for a cue sheet without one.
	Image string
	// SectorSize is 2048 for a cooked image and 2352 for a raw one.
	SectorSize int
	// Sheet is the path of the cue sheet, or "" if none describes the image.
	Sheet string
	// SheetErr says why Sheet is "".
	SheetErr error
	// Tracks are those of the cue sheet, by rising number.
	Tracks []Track

	tree          files.Tree
	size          int64 // of the image, in bytes
	volumeSectors int64
}

// String returns the path of the image, or else of the cue sheet.
func (d *Disc) String() string {
	if d.Image != "" {
		return d.Image
	}
	return d.Sheet
}

// Open reads the image or cue sheet at name, and finds the other beside it.
func Open(fsys fs.FS, name string) (*Disc, error) {
	tree := files.Tree{FS: fsys}
	path := tree.Abs(name)
	for path = range tree.Spellings(path, 2) {
		break
	}
	beside := readFolder(tree, tree.Dir(path))
	// Where the file system ignores case, take the spelling that cue sheets will lead to.
	if listed, err := beside.locate(tree.Base(path), false); err == nil {
		path = listed
	}
	d, err := openImage(tree, path)
	if err == nil {
		d.chooseSheet(beside.sheets())
		return d, nil
	}
	if !errors.Is(err, errNotImage) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	sheet, err := beside.readSheet(path)
	if errors.Is(err, errNotSheet) || errors.Is(err, ErrTooLarge) {
		err = fmt.Errorf("%w; %w", errNotImage, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return beside.chooseImage(sheet), nil
}

// Search returns a Disc for every image in dir, whatever its name: raw images
// before cooked ones, and then the larger first.
func Search(fsys fs.FS, dir string) []*Disc {
	tree := files.Tree{FS: fsys}
	place := readFolder(tree, tree.Abs(dir))
	discs := place.images()
	if len(discs) > 0 {
		sheets, faults := place.sheets()
		for _, d := range discs {
			d.chooseSheet(sheets, faults)
		}
	}
	slices.SortStableFunc(discs, prefer)
	return discs
}

// openImage returns a Disc without tracks.
func openImage(tree files.Tree, path string) (*Disc, error) {
	file, err := tree.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	img, err := readImage(file)
	if err != nil {
		return nil, err
	}
	return &Disc{Image: path, SectorSize: int(img.sectorSize), tree: tree, size: file.Size(), volumeSectors: img.volumeSectors()}, nil
}
