package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"
)

var errNotRegular = errors.New("not a regular file")

// File is an open regular file.
type File struct {
	*io.SectionReader
	io.Closer
}

// Open opens name if it is a regular file or a link to one. Its errors leave
// the name to the caller.
func (t Tree) Open(name string) (*File, error) {
	info, err := t.Stat(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	var file fs.File
	if t.FS == nil {
		file, err = os.Open(name)
	} else {
		file, err = t.FS.Open(name)
	}
	if err != nil {
		return nil, withoutPath(err)
	}
	if r, ok := file.(io.ReaderAt); ok {
		return &File{io.NewSectionReader(r, 0, info.Size()), file}, nil
	}
	r := &sequential{fsys: t.FS, name: name, file: file}
	return &File{io.NewSectionReader(r, 0, info.Size()), r}, nil
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// windowStep is how much a sequential file reads at a time, and how far back
// it can go at no cost: more than an Ogg page.
const windowStep = 128 << 10

// sequential gives ReadAt, in bounded memory, to a file that lacks it, such
// as one in a zip archive.
type sequential struct {
	fsys fs.FS
	name string

	mu     sync.Mutex
	file   fs.File // nil once closed
	window []byte  // the last bytes read from file
	start  int64   // where window starts
}

func (s *sequential) ReadAt(p []byte, off int64) (n int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil {
		return 0, fs.ErrClosed
	}
	for n < len(p) && err == nil {
		at := off + int64(n)
		if i := at - s.start; i >= 0 && i < int64(len(s.window)) {
			n += copy(p[n:], s.window[i:])
		} else {
			err = s.approach(at)
		}
	}
	return n, err
}

// approach moves the window one step closer to holding offset at.
func (s *sequential) approach(at int64) error {
	if seeker, ok := s.file.(io.Seeker); ok && at != s.start+int64(len(s.window)) {
		if _, err := seeker.Seek(at, io.SeekStart); err != nil {
			return err
		}
		s.start, s.window = at, s.window[:0]
	} else if at < s.start {
		file, err := s.fsys.Open(s.name)
		if err != nil {
			return err
		}
		s.file.Close()
		s.file, s.start, s.window = file, 0, s.window[:0]
	}
	if s.window == nil {
		s.window = make([]byte, 0, 2*windowStep)
	}
	drop := max(0, len(s.window)-windowStep)
	kept := copy(s.window, s.window[drop:])
	n, err := io.ReadFull(s.file, s.window[kept:kept+windowStep])
	s.start, s.window = s.start+int64(drop), s.window[:kept+n]
	if n > 0 {
		return nil
	}
	return err
}

func (s *sequential) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil {
		return fs.ErrClosed
	}
	file := s.file
	s.file = nil
	return file.Close()
}
