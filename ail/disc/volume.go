package disc

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
)

var (
	errIsDirectory = errors.New("is a directory")
	errScattered   = errors.New("interleaved and multi-extent files are not supported")
)

// Volume is the ISO 9660 file system of an image, as an [fs.FS]. Letter case
// does not matter in its paths, and its files implement [io.ReaderAt] and
// [io.Seeker]. It is safe for concurrent use.
type Volume struct {
	// Label is the name of the volume.
	Label string

	image *image
	file  io.Closer
	root  *entry

	mu               sync.Mutex
	directorySectors map[int64]bool // those read so far
}

// Mount opens the file system of the disc's image.
func (d *Disc) Mount() (*Volume, error) {
	if d.Image == "" {
		return nil, fmt.Errorf("%s: no disc image lies beside this cue sheet", d.Sheet)
	}
	file, err := d.tree.Open(d.Image)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Image, err)
	}
	img, err := readImage(file)
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", d.Image, err)
	}
	root := parseRecord(img.primary[156:], ".")
	root.directory = true
	return &Volume{
		Label:            strings.TrimRight(string(img.primary[40:72]), " \x00"),
		image:            img,
		file:             file,
		root:             root,
		directorySectors: map[int64]bool{},
	}, nil
}

// Close releases the image. Files opened from the Volume can no longer be read.
func (v *Volume) Close() error { return v.file.Close() }

// Open implements [fs.FS].
func (v *Volume) Open(name string) (fs.File, error) {
	e, err := v.find(name)
	switch {
	case err != nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	case e.directory:
		return &openDirectory{handle: handle{e}, volume: v, path: name}, nil
	case e.scattered:
		return nil, &fs.PathError{Op: "open", Path: name, Err: errScattered}
	}
	return &openFile{handle{e}, io.NewSectionReader(v.image, e.sector*blockSize, e.size)}, nil
}

func (v *Volume) find(name string) (e *entry, err error) {
	switch {
	case !fs.ValidPath(name):
		return nil, fs.ErrInvalid
	case name == ".":
		return v.root, nil
	case strings.Count(name, "/") >= MaxDepth:
		return nil, fmt.Errorf("%w: more than %d levels deep", ErrTooLarge, MaxDepth)
	}
	e = v.root
	for element := range strings.SplitSeq(name, "/") {
		if e, err = v.child(e, element); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// handle is what open files and directories have in common.
type handle struct{ entry *entry }

func (h handle) Stat() (fs.FileInfo, error) { return h.entry, nil }
func (h handle) Close() error               { return nil }

type openFile struct {
	handle
	*io.SectionReader
}

type openDirectory struct {
	handle
	volume *Volume
	path   string
	next   int
}

func (d *openDirectory) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: d.path, Err: errIsDirectory}
}

// ReadDir gives the entries that survive in a damaged directory, and then the damage.
func (d *openDirectory) ReadDir(n int) ([]fs.DirEntry, error) {
	entries, err := d.volume.list(d.entry)
	if err != nil {
		err = &fs.PathError{Op: "readdir", Path: d.path, Err: err}
	}
	entries = entries[d.next:]
	switch {
	case n > 0 && len(entries) > 0:
		entries, err = entries[:min(n, len(entries))], nil
	case n > 0 && err == nil:
		err = io.EOF
	}
	d.next += len(entries)
	listing := make([]fs.DirEntry, len(entries))
	for i, e := range entries {
		listing[i] = fs.FileInfoToDirEntry(e)
	}
	return listing, err
}
