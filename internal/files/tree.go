// Package files finds and reads files whatever the letter case of their names,
// on the operating system or in an fs.FS. It makes few requests, because
// on an SD card or a network share each request is slow.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

// Tree is a file system, its syntax for paths, and the listings of the folders
// that were read lately. It is safe for concurrent use.
type Tree struct {
	// Join, Dir and Base are those of package filepath for the operating system, and else of package path.
	Join      func(elements ...string) string
	Dir, Base func(name string) string

	fsys      fs.FS       // nil for the operating system
	onFailure func(error) // nil unless the Tree is from Watch
	*listings
}

type listings struct {
	mu      sync.Mutex // guards folders, and is never held during file access
	folders map[string]Folder
}

// New returns a Tree over fsys, which takes slash paths. Nil means the operating
// system's files and paths. If fsys is a Tree already, New returns it, so that
// packages whose public functions take an fs.FS can share their listings.
func New(fsys fs.FS) *Tree {
	if t, ok := fsys.(*Tree); ok {
		return t
	}
	t := &Tree{Join: path.Join, Dir: path.Dir, Base: path.Base, fsys: fsys, listings: &listings{folders: map[string]Folder{}}}
	if fsys == nil {
		t.Join, t.Dir, t.Base = filepath.Join, filepath.Dir, filepath.Base
	}
	return t
}

// Watch returns a Tree that shares t's listings, and a function that returns the error of the first request to fail through it, or nil.
// A search passes over what it cannot read, and this tells its caller whether the result can be relied on.
func (t *Tree) Watch() (watched *Tree, failure func() error) {
	var first atomic.Pointer[error]
	watched = new(*t)
	watched.onFailure = func(err error) { first.CompareAndSwap(nil, &err) }
	return watched, func() error { return *cmp.Or(first.Load(), new(error)) }
}

// check returns the error of a request about name, and tells any watcher unless the error is an answer.
func (t *Tree) check(name string, err error) error {
	if err != nil && t.onFailure != nil && !IsAbsent(err) && !errors.Is(err, io.EOF) {
		t.onFailure(fmt.Errorf("%s: %w", name, withoutPath(err)))
	}
	return err
}

// IsAbsent reports whether err means that a path leads to nothing, and not that it could not be read.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, fs.ErrInvalid)
}

// Open opens name as it is written. It makes a Tree an fs.FS.
func (t *Tree) Open(name string) (fs.File, error) {
	if t.fsys != nil {
		return t.fsys.Open(name)
	}
	return os.Open(name)
}

// stat describes name, following links.
func (t *Tree) stat(name string) (info fs.FileInfo, err error) {
	defer func() { err = t.check(name, err) }()
	if t.fsys == nil {
		return os.Stat(name)
	}
	// fs.Stat opens the file if the FS has no Stat method, as under fs.Sub, and
	// opening a named pipe blocks. Lstat avoids that for all but links.
	if info, err := fs.Lstat(t.fsys, name); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return info, err
	}
	return fs.Stat(t.fsys, name)
}

// Abs returns name in a clean form that does not depend on the working
// directory. The other methods take paths of that form.
func (t *Tree) Abs(name string) string {
	if t.fsys != nil {
		return path.Clean(strings.TrimLeft(name, "/"))
	}
	// On Unix, ".." after a symbolic link means the parent of the link's target.
	// Cleaning the text alone would give the parent of the link.
	if i := strings.LastIndex(name+"/", "../"); i >= 0 && filepath.Separator == '/' {
		above := name[:i+2]
		if wd, err := os.Getwd(); err == nil && !filepath.IsAbs(above) {
			above = wd + "/" + above
		}
		if target, err := filepath.EvalSymlinks(above); err == nil && path.Base(above) == ".." {
			name = target + name[i+2:]
		}
	}
	if abs, err := filepath.Abs(name); err == nil {
		return abs
	}
	return filepath.Clean(name)
}

// Stem returns a file's name without its extension.
func Stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// withoutPath removes the path and the system call's name from an error.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
