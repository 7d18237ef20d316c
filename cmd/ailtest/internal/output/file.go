// Package output writes files that appear whole or not at all.
package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A File is written under a temporary name, and takes its own at Commit.
type File struct {
	*os.File
	path      string
	overwrite bool
}

// Create starts a file. Unless overwrite is set, it refuses a path that is taken.
// The caller must call Discard, which after Commit does no harm.
func Create(path string, overwrite bool) (*File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot write %s: it is not a regular file", path)
	}
	f := &File{path: path, overwrite: overwrite}
	if err := f.vacant(); err != nil {
		return nil, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		f.path = target
	}
	temporary := filepath.Join(filepath.Dir(f.path), ".ailtest-"+rand.Text())
	var err error
	if f.File, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

// ErrExists means that a file is in the way.
var ErrExists = errors.New("exists already: give another name, or --force to replace it")

func (f *File) vacant() error {
	if _, err := os.Lstat(f.path); err == nil && !f.overwrite {
		return fmt.Errorf("%s %w", f.path, ErrExists)
	}
	return nil
}

// Write is [os.File.Write], with errors that name the file as the user knows it.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	return n, f.explain(err)
}

// Commit gives the file its name.
func (f *File) Commit() error {
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return f.explain(err)
	}
	// Unlike a rename, a link cannot replace a file that has appeared meanwhile. FAT has no links.
	if os.Link(f.Name(), f.path) == nil {
		return nil
	}
	if err := f.vacant(); err != nil {
		return err
	}
	return f.explain(os.Rename(f.Name(), f.path))
}

// Discard removes the temporary file.
func (f *File) Discard() {
	f.Close()
	os.Remove(f.Name())
}

func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
