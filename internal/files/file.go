package files

import (
	"errors"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// readSize is how much a File reads at a time: a second and a half of CD audio.
	readSize = 256 << 10
	// overlap is how much of the previous read stays in the buffer, so that a
	// parser can step back by an Ogg page without another read.
	overlap = 64 << 10
	// largeRead is the size from which a read bypasses the buffer. Such a caller has
	// a buffer of its own, and a second one would only take memory.
	largeRead = 64 << 10
)

var errNotRegular = errors.New("not a regular file")

// File is an open regular file with a buffer. ReadAt, Peek and Close are safe
// for concurrent use. They also work where the file system can only read a file
// from start to end, as in a zip archive.
//
// Package sound has a buffer too, but this one lies below the sectors of a disc
// image: it turns the 2 KB reads of sectors and directories into few large ones.
type File struct {
	*io.SectionReader
	// Modified is the file's modification time when it was opened.
	Modified time.Time

	reader *reader
}

// OpenFile opens name if it is a regular file or a link to one. Its errors do
// not repeat the name.
func (t *Tree) OpenFile(name string) (*File, error) {
	var info fs.FileInfo
	var err error
	// Opening a named pipe blocks, so the type is checked first where that is possible.
	if t.canStat() {
		info, err = onlyRegular(t.stat(name))
		if err != nil {
			return nil, err
		}
	}
	file, err := t.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	if info == nil {
		info, err = onlyRegular(file.Stat())
		if err != nil {
			file.Close()
			return nil, err
		}
	}
	r := &reader{tree: t, name: name, size: info.Size(), file: file}
	return &File{io.NewSectionReader(r, 0, r.size), info.ModTime(), r}, nil
}

// onlyRegular takes the results of a Stat call, and fails unless the file is regular.
func onlyRegular(info fs.FileInfo, err error) (fs.FileInfo, error) {
	if err == nil && !info.Mode().IsRegular() {
		err = errNotRegular
	}
	return info, withoutPath(err)
}

// Peek is like ReadAt, but reads no more than it is asked for and leaves the
// buffer as it is, if the file can be read at any offset. It is for a single look
// at one place in a file.
func (f *File) Peek(p []byte, off int64) (int, error) { return f.reader.read(p, off, false) }

// Close never waits. If a read is under way, the file is closed when that returns.
func (f *File) Close() error {
	wasClosed := f.reader.closed.Swap(true)
	if wasClosed {
		return fs.ErrClosed
	}
	return f.reader.release()
}

// reader is the buffer of a File.
type reader struct {
	tree   *Tree
	name   string
	size   int64
	closed atomic.Bool

	mu     sync.Mutex // guards the fields below, and is held while file is read
	file   fs.File    // nil once it is closed
	buffer []byte
	start  int64 // the offset in the file of buffer[0]
}

func (r *reader) end() int64 { return r.start + int64(len(r.buffer)) }

func (r *reader) ReadAt(p []byte, off int64) (int, error) { return r.read(p, off, len(p) < largeRead) }

// read fills p from the offset off. It reads straight from the file if buffered is
// false, the bytes are not all in the buffer, and the file has ReadAt. Otherwise it
// reads through the buffer.
func (r *reader) read(p []byte, off int64, buffered bool) (int, error) {
	r.mu.Lock()
	defer r.unlock()
	direct, isDirect := r.file.(io.ReaderAt)
	inBuffer := off >= r.start && min(off+int64(len(p)), r.size) <= r.end()
	if isDirect && !buffered && !inBuffer {
		return direct.ReadAt(p, off)
	}
	return r.copyOut(p, off)
}

// unlock ends a read, and completes a Close that came during it.
func (r *reader) unlock() {
	r.mu.Unlock()
	if r.closed.Load() {
		_ = r.release() // Close has returned already, so there is nobody to tell.
	}
}

// release closes the file unless it is being read.
func (r *reader) release() error {
	locked := r.mu.TryLock()
	if !locked {
		return nil
	}
	defer r.mu.Unlock()
	file := r.file
	if file == nil {
		return nil
	}
	r.file, r.buffer = nil, nil
	return file.Close()
}

// copyOut reads through the buffer. The caller holds r.mu.
func (r *reader) copyOut(p []byte, off int64) (n int, err error) {
	for n < len(p) && err == nil {
		switch at := off + int64(n); {
		case r.closed.Load():
			err = fs.ErrClosed
		case at >= r.size:
			err = io.EOF
		case at >= r.start && at < r.end():
			n += copy(p[n:], r.buffer[at-r.start:])
		default:
			err = r.fill(at)
		}
	}
	return n, err
}

// fill reads once. Afterwards the buffer holds the offset at or, in a file that
// cannot seek, ends closer to it.
func (r *reader) fill(at int64) error {
	if err := r.moveTo(at); err != nil {
		return err
	}
	if r.buffer == nil {
		r.buffer = make([]byte, 0, min(r.size, overlap+readSize))
	}
	from := r.end()
	kept := copy(r.buffer, r.buffer[max(0, len(r.buffer)-overlap):])
	space := r.buffer[kept : kept+int(min(readSize, r.size-from))]
	var n int
	var err error
	if direct, ok := r.file.(io.ReaderAt); ok {
		n, err = direct.ReadAt(space, from)
	} else {
		n, err = io.ReadFull(r.file, space)
	}
	r.start, r.buffer = from-int64(kept), r.buffer[:kept+n]
	if n > 0 {
		return nil // If the error lasts, the next read meets it again.
	}
	return err
}

// moveTo makes the next read start at the offset at or, in a file that cannot seek, before it.
func (r *reader) moveTo(at int64) error {
	_, direct := r.file.(io.ReaderAt)
	seeker, seeks := r.file.(io.Seeker)
	switch {
	case at >= r.end() && at-r.end() < overlap:
		return nil // Reading on covers a small gap, such as the one between two raw sectors.
	case direct: // Each read names its own offset.
	case seeks:
		if _, err := seeker.Seek(at, io.SeekStart); err != nil {
			return err
		}
	case at > r.end():
		return nil // The file cannot seek, so the bytes in between have to be read.
	default: // The file cannot seek, so going back means opening it again.
		file, err := r.tree.Open(r.name)
		if err != nil {
			return err
		}
		r.file.Close()
		r.file, at = file, 0
	}
	r.start, r.buffer = at, r.buffer[:0]
	return nil
}
