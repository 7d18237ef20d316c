package disc

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/goail/goail/internal/files"
)

var (
	errIsDirectory = errors.New("is a directory")
	errScattered   = errors.New("interleaved and multi-extent files are not supported")
)

// Volume is the ISO 9660 file system of an image, as an [fs.FS]. Letter case
// does not matter in its paths. Its files implement [io.ReaderAt] and
// [io.Seeker], and have the image's modification time. It is safe for concurrent use.
type Volume struct {
	// Label is the name of the volume.
	Label string

	disc *Disc

	mu     sync.Mutex  // guards file and closed, and is held while the image is opened but not while it is read
	file   *files.File // nil until something has to be read
	closed bool
}

// Mount returns the file system of the disc's image. The Disc remembers each
// directory that is read, so later Volumes find files without reading the image.
func (d *Disc) Mount() (*Volume, error) {
	if d.image == nil {
		return nil, fmt.Errorf("%s: no disc image lies beside this cue sheet", d.Sheet)
	}
	return &Volume{Label: d.image.label, disc: d}, nil
}

// data returns the data of the image's sectors. It opens the image if that has not been done.
func (v *Volume) data() (io.ReaderAt, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.closed {
		return nil, fs.ErrClosed
	}
	if v.file == nil {
		file, err := v.disc.openImageFile()
		if err != nil {
			return nil, err
		}
		v.file = file
	}
	return dataReader{sectorReader{v.file, v.disc.image.offset(0), v.disc.image.sectorSize, blockSize}}, nil
}

// Close releases the image. Files opened from the Volume can no longer be read.
func (v *Volume) Close() error {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.closed = true
	if v.file == nil {
		return nil
	}
	return v.file.Close()
}

// Open implements [fs.FS].
func (v *Volume) Open(name string) (fs.File, error) {
	file, err := v.open(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

func (v *Volume) open(name string) (fs.File, error) {
	e, err := v.find(name)
	switch {
	case err != nil:
		return nil, err
	case e.directory:
		entries, damage := v.list(e)
		return &openDirectory{e, entries, damage}, nil
	case e.scattered:
		return nil, errScattered
	}
	image, err := v.data()
	if err != nil {
		return nil, err
	}
	return openFile{io.NewSectionReader(image, e.sector*blockSize, e.size), e}, nil
}

// Stat implements [fs.StatFS].
func (v *Volume) Stat(name string) (fs.FileInfo, error) {
	e, err := v.find(name)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return e, nil
}

func (v *Volume) find(name string) (e *entry, err error) {
	e = v.disc.image.directories.root
	switch {
	case !fs.ValidPath(name):
		return nil, fs.ErrInvalid
	case name == ".":
		return e, nil
	case strings.Count(name, "/") >= MaxDepth:
		return nil, fmt.Errorf("%w: more than %d levels deep", ErrTooLarge, MaxDepth)
	}
	for element := range strings.SplitSeq(name, "/") {
		e, err = v.child(e, element)
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

// An openFile has a Close of its own only to be an fs.File. The Volume holds the image open.
type openFile struct {
	*io.SectionReader
	entry *entry
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f openFile) Close() error               { return nil }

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
