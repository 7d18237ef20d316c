package files

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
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

var errNotFolder = errors.New("not a folder")

// Folder is the listing of a folder at one moment. It never changes.
type Folder struct {
	Tree    *Tree
	Path    string
	Entries []Entry // sorted by name
	Err     error   // why the folder could not be listed

	modified time.Time
	reusable bool // whether an unchanged modification time means unchanged entries
}

// Entry is a name in a Folder.
type Entry struct {
	fs.DirEntry
	// Folded is the name as [Fold] gives it.
	Folded string
}

// Ext returns the entry's extension in lower case, with its dot.
func (e Entry) Ext() string { return path.Ext(e.Folded) }

// Fold returns name in lower case, such that names that differ only in letter
// case become equal. Bytes that are not UTF-8 are kept as they are.
func Fold(name string) string {
	if utf8.ValidString(name) {
		return strings.ToLower(strings.ToUpper(name))
	}
	folded := []byte(name)
	for i, b := range folded {
		if 'A' <= b && b <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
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
	t.mu.Lock()
	last := t.folders[dir]
	t.mu.Unlock()

	f := &Folder{Tree: t, Path: dir}
	// Asking for the time is a wasted request if it could not spare the listing.
	if last == nil || last.reusable || last.hasPreciseTime() {
		info, err := t.stat(dir)
		if err == nil && !info.IsDir() {
			err = errNotFolder
		}
		if err != nil {
			f.Err = err
			return f
		}
		f.modified = info.ModTime()
		if last != nil && last.reusable && last.modified.Equal(f.modified) {
			return last
		}
	}
	f.read()

	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.folders) >= maxFolders {
		clear(t.folders)
	}
	t.folders[dir] = f
	return f
}

func (f *Folder) read() {
	justChanged := time.Since(f.modified).Abs() < clockTick
	var entries []fs.DirEntry
	if f.Tree.fsys == nil {
		entries, f.Err = os.ReadDir(f.Path)
	} else {
		entries, f.Err = fs.ReadDir(f.Tree.fsys, f.Path)
	}
	f.Entries = make([]Entry, len(entries))
	for i, entry := range entries {
		f.Entries[i] = Entry{entry, Fold(entry.Name())}
	}
	f.reusable = f.Err == nil && !justChanged && (f.hasPreciseTime() || len(entries) >= largeFolder)
}

// hasPreciseTime is false on FAT, which keeps whole seconds and where Windows
// does not always update them, and in an fs.FS that keeps no times.
func (f *Folder) hasPreciseTime() bool { return f.modified.Nanosecond() != 0 }

// Exists reports whether the folder is there, even if it may not be listed.
func (f *Folder) Exists() bool { return f.Err == nil || errors.Is(f.Err, fs.ErrPermission) }

// Join returns the path of name in the folder.
func (f *Folder) Join(name string) string { return f.Tree.Join(f.Path, name) }

// Find returns the entries that equal name but for letter case. An exact match comes first.
func (f *Folder) Find(name string) []Entry {
	var found []Entry
	folded := Fold(name)
	for i := range f.Entries {
		switch entry := &f.Entries[i]; {
		case entry.Folded != folded:
		case entry.Name() == name:
			found = slices.Insert(found, 0, *entry)
		default:
			found = append(found, *entry)
		}
	}
	return found
}

// Paths returns the paths that equal name, a slash path below the folder, but
// for letter case. An exact match comes first.
func (f *Folder) Paths(name string) []string {
	if errors.Is(f.Err, fs.ErrPermission) {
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
	info, err := entry.Info()
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		info, err = f.Tree.stat(f.Join(entry.Name()))
	}
	if err != nil || !info.Mode().IsRegular() {
		return -1
	}
	return info.Size()
}

// Folders returns every folder that dir may mean. Its last element may be in any
// letter case, and so may those above it where they do not exist as written.
func (t *Tree) Folders(dir string) []*Folder {
	var paths []string
	if above := t.Dir(dir); above != dir {
		parent := t.Folder(above)
		parents := []*Folder{parent}
		if !parent.Exists() {
			parents = t.Folders(above)
		}
		for _, parent := range parents {
			paths = append(paths, parent.Paths(t.Base(dir))...)
		}
	}
	if paths == nil {
		paths = []string{dir} // It may be a name that no listing shows, such as PROGRA~1.
	}
	var folders []*Folder
	for _, path := range paths {
		if folder := t.Folder(path); folder.Exists() {
			folders = append(folders, folder)
		}
	}
	return folders
}

// Respell gives as much of name as exists the letter case that it has on disk.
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
