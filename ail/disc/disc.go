// Package disc reads rips of CDs: ISO 9660 images, the sheets that list their
// tracks, and their audio tracks. It streams from the files and extracts nothing.
//
// A sheet is a cue sheet or a CloneCD control file. An image is raw if it keeps
// whole sectors, and cooked if it keeps only their 2048 bytes of data.
//
// Where a function takes an [fs.FS], nil means the operating system's files and paths.
package disc

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/goail/goail/internal/files"
)

// Input past one of these limits is refused with [ErrTooLarge].
const (
	// MaxSheetSize is the size of the largest sheet, in bytes.
	MaxSheetSize = 1 << 20
	// MaxTracks is the highest track number, and the most FILE lines in a cue sheet.
	MaxTracks = 99
	// MaxDepth is the most elements in a path inside an image. ISO 9660 allows 8 directories.
	MaxDepth = 32
	// MaxDirectorySize is the size of the largest directory inside an image,
	// in bytes. That is about 20,000 names.
	MaxDirectorySize = 1 << 20
)

var (
	// ErrTooLarge means that a sheet or an image exceeds a limit.
	ErrTooLarge = errors.New("too large")
	// ErrChanged means that the image was rewritten after its Disc was made.
	// Open the disc again.
	ErrChanged = errors.New("the image has changed since it was first read")
)

// Disc describes an image and its sheet, either of which may be missing. It
// holds no file open, and is safe for concurrent use.
//
// It is also the image's ISO 9660 file system, as an [fs.FS] in which letter case does not
// matter. It remembers each directory that is read.
type Disc struct {
	// Image is the path of the image, or "" for a sheet without one.
	Image string
	// Label is the name of the image's volume.
	Label string
	// SectorSize is 2048 for a cooked image, and 2352 or 2448 for a raw one.
	SectorSize int
	// Sheet is the path of the sheet, or "" if none describes the image.
	Sheet string
	// SheetErr says why Sheet is "".
	SheetErr error
	// Tracks are those of the sheet, in order of their numbers.
	Tracks []Track

	tree  *files.Tree
	image *image // nil if Image is ""
}

// String returns the path of the image, or else of the sheet.
func (d *Disc) String() string { return cmp.Or(d.Image, d.Sheet) }

// Open reads the image or sheet at name, and finds the other one beside it.
func Open(fsys fs.FS, name string) (*Disc, error) {
	tree := files.New(fsys)
	path := tree.Respell(tree.Abs(name))
	folder := tree.Folder(tree.Dir(path))
	// On Windows a path opens in any letter case. The spelling in the folder's listing
	// is used, so that the path compares equal to the one that a sheet leads to.
	if listed := folder.Paths(tree.Base(path)); listed != nil {
		path = listed[0]
	}
	d, err := openImage(tree, path, 0)
	if errors.Is(err, errNotImage) {
		if err := unreadRip(name); err != nil {
			return nil, err
		}
		sheet, sheetErr := readSheet(folder, path)
		switch {
		case sheetErr == nil:
			return chooseImage(folder, sheet), nil
		case !isNotASheet(sheetErr):
			return nil, fmt.Errorf("%s: %w", name, sheetErr)
		}
		d, err = openImage(tree, path, maxHeaderSize)
		if errors.Is(err, errNotImage) {
			err = fmt.Errorf("%w; %w", err, sheetErr)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return d.withSheet(folder), nil
}

// openImage returns a Disc that has no sheet yet.
func openImage(tree *files.Tree, path string, maxHeader int64) (*Disc, error) {
	file, err := tree.OpenFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	img, err := findImage(file, maxHeader)
	if err != nil {
		return nil, err
	}
	return &Disc{Image: path, Label: img.label, SectorSize: int(img.sectorSize), tree: tree, image: img}, nil
}

// openRipFile opens the image or a track's file. It returns ErrChanged if the image's size or time has changed.
func (d *Disc) openRipFile(path string) (*files.File, error) {
	file, err := d.tree.OpenFile(path)
	if err == nil && path == d.Image && (file.Size() != d.image.size || !file.Modified.Equal(d.image.modified)) {
		file.Close()
		return nil, ErrChanged
	}
	return file, err
}
