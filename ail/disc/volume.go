package disc

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/goail/goail/internal/files"
)

var (
	errIsDirectory = errors.New("it is a folder, not a file")
	errScattered   = errors.New("interleaved and multi-extent files are not supported")
)

// File is an open file inside an image.
type File struct {
	*io.SectionReader
	io.Closer
	entry *entry
}

// Stat never fails. The file has the image's modification time.
func (f *File) Stat() (fs.FileInfo, error) { return f.entry, nil }

// OpenFile opens a file of the image by its slash path, in any letter case.
func (d *Disc) OpenFile(name string) (*File, error) {
	file, err := d.openFile(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

func (d *Disc) openFile(name string) (*File, error) {
	switch e, err := d.find(name); {
	case err != nil:
		return nil, err
	case e.directory:
		return nil, errIsDirectory
	case e.scattered:
		return nil, errScattered
	default:
		return d.openEntry(e)
	}
}

// openEntry opens the image for the data of one file or directory.
func (d *Disc) openEntry(e *entry) (*File, error) {
	image, err := d.openImageFile()
	if err != nil {
		return nil, err
	}
	data := dataReader{sectorReader{image, d.image.offset(0), d.image.sectorSize, blockSize}}
	return &File{io.NewSectionReader(data, e.sector*blockSize, e.size), image, e}, nil
}

// Open implements [fs.FS].
func (d *Disc) Open(name string) (fs.File, error) {
	if e, err := d.find(name); err == nil && e.directory {
		entries, damage := d.list(e)
		return &openDirectory{e, entries, damage}, nil
	}
	file, err := d.OpenFile(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Stat implements [fs.StatFS].
func (d *Disc) Stat(name string) (fs.FileInfo, error) {
	e, err := d.find(name)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return e, nil
}

func (d *Disc) find(name string) (e *entry, err error) {
	if d.image == nil {
		return nil, fmt.Errorf("%w: no disc image lies beside the cue sheet", fs.ErrNotExist)
	}
	e = d.image.directories.root
	switch {
	case !fs.ValidPath(name):
		return nil, fs.ErrInvalid
	case name == ".":
		return e, nil
	case strings.Count(name, "/") >= MaxDepth:
		return nil, fmt.Errorf("%w: more than %d levels deep", ErrTooLarge, MaxDepth)
	}
	for element := range strings.SplitSeq(name, "/") {
		e, err = d.child(e, element)
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

type openDirectory struct {
	entry  *entry
	unread files.Entries
	damage error
}

func (d *openDirectory) Stat() (fs.FileInfo, error) { return d.entry, nil }
func (d *openDirectory) Close() error               { return nil }
func (d *openDirectory) Read([]byte) (int, error)   { return 0, errIsDirectory }

// ReadDir implements fs.ReadDirFile. For a damaged directory it returns the entries
// that could be read, and then an error.
func (d *openDirectory) ReadDir(n int) (listing []fs.DirEntry, err error) {
	for ; len(d.unread) > 0 && (n <= 0 || len(listing) < n); d.unread = d.unread[1:] {
		listing = append(listing, d.unread[0].DirEntry)
	}
	switch {
	case n <= 0:
		return listing, d.damage
	case listing == nil:
		return nil, cmp.Or(d.damage, io.EOF)
	}
	return listing, nil
}
