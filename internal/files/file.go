package files

import (
	"errors"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"
)

var errNotRegular = errors.New("not a regular file")

// File is an open regular file. It has no buffer, so each read is one request. ReadAt and
// Close are safe for concurrent use. They also work where the file system can only
// read a file from start to end, as in a zip archive.
type File struct {
	*io.SectionReader
	io.Closer
	// Modified is the file's modification time when it was opened.
	Modified time.Time
}

// OpenFile opens name if it is a regular file or a link to one. Its errors do
// not repeat the name.
func (t *Tree) OpenFile(name string) (*File, error) {
	// Opening a named pipe blocks, so the type is checked first.
	info, err := t.stat(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	file, err := t.Open(name)
	if t.check(name, err) != nil {
		return nil, withoutPath(err)
	}
	r := &reader{tree: t, name: name, file: file}
	return &File{io.NewSectionReader(r, 0, info.Size()), r, info.ModTime()}, nil
}

// A reader reads any fs.File at any offset.
type reader struct {
	tree   *Tree
	name   string
	closed atomic.Bool

	mu       sync.Mutex // guards the fields below, and is held while file is read
	file     fs.File
	position int64 // of a file that has no ReadAt
}

func (r *reader) ReadAt(p []byte, off int64) (n int, err error) {
	defer func() { err = r.tree.check(r.name, err) }()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed.Load() {
		return 0, fs.ErrClosed
	}
	if direct, ok := r.file.(io.ReaderAt); ok {
		return direct.ReadAt(p, off)
	}
	if err := r.moveTo(off); err != nil {
		return 0, err
	}
	n, err = io.ReadFull(r.file, p)
	r.position += int64(n)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

// moveTo makes the next Read of the file start at off. The caller holds r.mu.
func (r *reader) moveTo(off int64) (err error) {
	if seeker, ok := r.file.(io.Seeker); ok {
		_, err = seeker.Seek(off, io.SeekStart)
		return err
	}
	if off < r.position { // The file cannot seek, so going back means opening it again.
		file, err := r.tree.Open(r.name)
		if err != nil {
			return err
		}
		r.file.Close()
		r.file, r.position = file, 0
	}
	skipped, err := io.CopyN(io.Discard, r.file, off-r.position)
	r.position += skipped
	return err
}

// Close never waits. If a read is under way, the file is closed when that returns.
func (r *reader) Close() error {
	if wasClosed := r.closed.Swap(true); wasClosed {
		return fs.ErrClosed
	}
	if isIdle := r.mu.TryLock(); isIdle {
		defer r.mu.Unlock()
		return r.file.Close()
	}
	go func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.file.Close()
	}()
	return nil
}
