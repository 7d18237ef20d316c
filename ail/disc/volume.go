package disc

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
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
func (d *Disc) OpenFile(name string) (file *File, err error) {
	e, err := d.find(name)
	switch {
	case err != nil:
	case e.directory:
		err = errIsDirectory
	case e.scattered:
		err = errScattered
	default:
		file, err = d.openEntry(e)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

// openEntry opens the image for the data of one file or directory.
func (d *Disc) openEntry(e *entry) (*File, error) {
	image, err := d.openRipFile(d.Image)
	if err != nil {
		return nil, err
	}
	// Whatever the file system points at ought to be there, so the end of the image is an error.
	data := sectorReader{image, d.image.offset(0), d.image.sectorSize, blockSize, errCutShort}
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

// find follows a path in any letter case. An exact match wins.
func (d *Disc) find(name string) (*entry, error) {
	switch {
	case d.image == nil:
		return nil, fmt.Errorf("%w: no disc image lies beside the cue sheet", fs.ErrNotExist)
	case !fs.ValidPath(name):
		return nil, fs.ErrInvalid
	case name == ".":
		return d.image.root, nil
	case strings.Count(name, "/") >= MaxDepth:
		return nil, fmt.Errorf("%w: more than %d levels deep", ErrTooLarge, MaxDepth)
	}
	parent, err := d.find(path.Dir(name))
	if err != nil || !parent.directory {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	entries, damage := d.list(parent)
	if found := entries.Find(path.Base(name)); found != nil {
		return found[0].DirEntry.(*entry), nil
	}
	return nil, cmp.Or(damage, fs.ErrNotExist)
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
