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

// ErrExists means that an output would replace a file, and the user has not allowed that.
var ErrExists = errors.New("exists already: give another name, or --force to replace it")

// A File is written under a temporary name, and gets its real name from Commit.
type File struct {
	*os.File
	path      string
	overwrite bool
}

// Create starts a file. Unless overwrite is set, it refuses a path that already exists. A file that is replaced
// keeps its permissions, and a symbolic link is followed.
// The caller must call Discard, which is harmless after Commit.
func Create(path string, overwrite bool) (*File, error) {
	old, err := os.Stat(path)
	switch {
	case err != nil: // Nothing is in the way. Any other trouble shows when the file is written.
	case !old.Mode().IsRegular():
		return nil, fmt.Errorf("cannot write %s: it is not a regular file", path)
	case !overwrite:
		return nil, fmt.Errorf("%s %w", path, ErrExists)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// The temporary file lies beside the real one, because a file cannot be renamed into another file system.
	file, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".ailtest-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, writeError(path, err)
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // Some file systems have no permissions to keep.
	}
	return &File{file, path, overwrite}, nil
}

// Write is [os.File.Write], but its errors give the real name instead of the temporary one.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	return n, writeError(f.path, err)
}

// Commit closes the file and gives it its real name. It does not wait for the data to reach the
// disk, which would take longer than most conversions. A caller that needs that calls Sync first.
func (f *File) Commit() error {
	if err := f.Close(); err != nil {
		return writeError(f.path, err)
	}
	return f.publish()
}

// Discard removes the temporary file.
func (f *File) Discard() {
	f.Close()
	os.Remove(f.Name())
}

// publish gives a finished file its real name. The temporary name may remain.
func (f *File) publish() error {
	// A hard link is tried first because, unlike a rename, it cannot replace a file that another
	// program has created in the meantime. Some file systems, such as FAT, have no hard links.
	if os.Link(f.Name(), f.path) == nil {
		return nil
	}
	if _, err := os.Lstat(f.path); err == nil && !f.overwrite {
		return fmt.Errorf("%s %w", f.path, ErrExists)
	}
	return writeError(f.path, os.Rename(f.Name(), f.path))
}

// writeError replaces the temporary name in err with path. It returns nil if err is nil.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
