package files

import (
	"io/fs"
	"strings"
	"syscall"
	"time"
)

const (
	// maxFolders bounds the listings that a Tree keeps.
	maxFolders = 32
	// largeFolder is the number of entries from which a listing takes long
	// enough to be kept even where the folder's modification time is imprecise.
	largeFolder = 1000
	// clockTick is longer than the step of any precise file system clock. Two
	// changes within one step may give a folder the same modification time.
	clockTick = 50 * time.Millisecond
)

// Folder is the listing of a folder at one moment. It never changes.
type Folder struct {
	Tree *Tree
	Path string
	Entries

	err      error // why the folder could not be listed
	modified time.Time
}

// Forget drops the listings that the Tree has kept.
func (t *Tree) Forget() {
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(t.folders)
}

// Folder lists dir as it is written. It reuses the last listing if the folder's
// modification time shows that nothing was added or removed since.
func (t *Tree) Folder(dir string) *Folder {
	info, err := t.stat(dir)
	if err == nil && !info.IsDir() {
		err = syscall.ENOTDIR
	}
	if err != nil {
		return &Folder{Tree: t, Path: dir, err: err}
	}
	t.mu.Lock()
	last, ok := t.folders[dir]
	t.mu.Unlock()
	if ok && last.modified.Equal(info.ModTime()) {
		last.Tree = t
		return &last
	}

	justChanged := time.Since(info.ModTime()).Abs() < clockTick
	entries, err := fs.ReadDir(t, dir)
	f := &Folder{Tree: t, Path: dir, Entries: NewEntries(entries), err: t.check(dir, err), modified: info.ModTime()}
	// FAT keeps whole seconds, which Windows does not always update there, and an fs.FS may keep no times.
	isPrecise := f.modified.Nanosecond() != 0
	if err == nil && !justChanged && (isPrecise || len(entries) >= largeFolder) {
		t.mu.Lock()
		defer t.mu.Unlock()
		if len(t.folders) >= maxFolders {
			clear(t.folders)
		}
		t.folders[dir] = *f
	}
	return f
}

// FindFolder lists dir, which may be relative and in any letter case.
func (t *Tree) FindFolder(dir string) *Folder { return t.Folder(t.Respell(t.Abs(dir))) }

// Exists reports whether the folder may be there, even if it could not be listed.
func (f *Folder) Exists() bool { return !IsAbsent(f.err) }

// Join returns the path of name in the folder.
func (f *Folder) Join(name string) string { return f.Tree.Join(f.Path, name) }

// Paths returns the paths of the files that have this name in any letter case.
// The name is a slash path below the folder. An exact match comes first.
func (f *Folder) Paths(name string) []string {
	if f.err != nil && f.Exists() {
		return []string{f.Join(name)} // Its files may be readable all the same.
	}
	var paths []string
	first, rest, nested := strings.Cut(name, "/")
	for _, entry := range f.Find(first) {
		if nested {
			paths = append(paths, f.Tree.Folder(f.Join(entry.Name())).Paths(rest)...)
		} else {
			paths = append(paths, f.Join(entry.Name()))
		}
	}
	return paths
}

// Size returns the size of an entry that is a regular file or a link to one, and otherwise -1.
func (f *Folder) Size(entry Entry) int64 {
	info, err := f.Tree.stat(f.Join(entry.Name()))
	if err != nil || !info.Mode().IsRegular() {
		return -1
	}
	return info.Size()
}

// Folders returns every folder that dir may mean. Its last element may be in any
// letter case, and so may those above it where they do not exist as written.
func (t *Tree) Folders(dir string) (folders []*Folder) {
	parent := t.Folder(t.Dir(dir))
	if !parent.Exists() {
		parent = t.Folder(t.Respell(parent.Path))
	}
	for _, path := range parent.Paths(t.Base(dir)) {
		folders = append(folders, t.Folder(path))
	}
	if folders == nil {
		return []*Folder{t.Folder(dir)} // It may be a name that no listing shows, such as PROGRA~1.
	}
	return folders
}

// Respell returns the path name in the letter case that it has on disk. Elements
// that do not exist are left as they are.
func (t *Tree) Respell(name string) string {
	parent, base := t.Dir(name), t.Base(name)
	if _, err := t.stat(name); err == nil || parent == name {
		return name
	}
	folder := t.Folder(t.Respell(parent))
	if found := folder.Find(base); found != nil {
		base = found[0].Name()
	}
	return folder.Join(base)
}
