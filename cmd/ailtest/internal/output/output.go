// Package output writes files that appear whole or not at all.
package output

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Stdout is the name that means standard output. A Batch refuses it.
const Stdout = "-"

// ErrExists means that an output would replace a file, and the user has not allowed that.
var ErrExists = errors.New("exists already: give another name, or --force to replace it")

// A Batch is a set of files that are written under temporary names, and all get their real names from Commit. So a job that
// fails or is interrupted leaves nothing behind. The caller must call Discard, which is harmless after Commit.
type Batch struct {
	// Overwrite allows a file to replace one that exists, unless IsInput is true of its path.
	Overwrite bool
	IsInput   func(path string) bool

	files   []*File
	folders []string // those that Add has made, each after its parent
}

// A File is one file of a Batch.
type File struct {
	*os.File
	path string
}

// Create starts a file. A file that is replaced keeps its permissions, and a symbolic link is followed.
func (b *Batch) Create(path string) (*File, error) {
	old, err := os.Stat(path)
	switch {
	case path == Stdout:
		return nil, errors.New("this command cannot write to standard output: give the name of a file")
	case err != nil: // Nothing is in the way. Any other trouble shows when the file is written.
	case b.IsInput(path):
		return nil, fmt.Errorf("%s is an input, and is never replaced: give another name", path)
	case !old.Mode().IsRegular():
		return nil, fmt.Errorf("cannot write %s: it is not a regular file", path)
	case !b.Overwrite:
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
	b.files = append(b.files, &File{file, path})
	return b.files[len(b.files)-1], nil
}

// Write is [os.File.Write], but its errors give the real name instead of the temporary one.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	return n, writeError(f.path, err)
}

// Add writes a whole file, and first makes the folders in its path. It keeps nothing open, so a batch may have thousands.
func (b *Batch) Add(path string, content io.WriterTo) error {
	b.makeFolder(filepath.Dir(path))
	file, err := b.Create(path)
	if err != nil {
		return err
	}
	_, err = content.WriteTo(struct{ io.Writer }{file}) // Hiding ReadFrom makes every error pass through Write.
	return cmp.Or(err, writeError(path, file.Close()))
}

// makeFolder has no result, because a failure shows when the file is created.
func (b *Batch) makeFolder(dir string) {
	if _, err := os.Lstat(dir); err != nil && filepath.Dir(dir) != dir {
		b.makeFolder(filepath.Dir(dir))
		if os.Mkdir(dir, 0o777) == nil {
			b.folders = append(b.folders, dir)
		}
	}
}

// Commit closes the files and gives them their real names, unless ctx has ended. It does not wait for the data to reach
// the disk, which would take longer than most conversions. A caller that needs that calls Sync first.
func (b *Batch) Commit(ctx context.Context) error {
	err := ctx.Err()
	for _, file := range b.files {
		if closeErr := file.Close(); !errors.Is(closeErr, os.ErrClosed) {
			err = cmp.Or(err, writeError(file.path, closeErr))
		}
	}
	for i := 0; i < len(b.files) && err == nil; i++ {
		err = b.publish(b.files[i])
	}
	return err
}

// publish gives a finished file its real name. The temporary name may remain.
func (b *Batch) publish(f *File) error {
	// A hard link is tried first because, unlike a rename, it cannot replace a file that another
	// program has created in the meantime. Some file systems, such as FAT, have no hard links.
	if os.Link(f.Name(), f.path) == nil {
		return nil
	}
	if _, err := os.Lstat(f.path); err == nil && !b.Overwrite {
		return fmt.Errorf("%s %w", f.path, ErrExists)
	}
	return writeError(f.path, os.Rename(f.Name(), f.path))
}

// Discard removes the temporary files, and the new folders that are then empty.
func (b *Batch) Discard() {
	for _, file := range b.files {
		file.Close()
		os.Remove(file.Name())
	}
	for _, dir := range slices.Backward(b.folders) {
		os.Remove(dir)
	}
}

// writeError replaces the temporary name in err with path. It returns nil if err is nil.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
