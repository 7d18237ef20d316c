// Package files finds and opens files whatever their letter case, on the
// operating system or in an fs.FS.
package files

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Tree is a file system together with its syntax for paths.
type Tree struct {
	// FS holds the files, under slash paths. Nil means the operating system's
	// files, under its own paths.
	FS fs.FS
}

// Abs returns name in a clean form that does not depend on the working
// directory. The other methods take paths of that form.
func (t Tree) Abs(name string) string {
	if t.FS != nil {
		return path.Clean(strings.TrimLeft(name, "/"))
	}
	// On Unix a ".." leaves the target of a link, which cleaning the text would miss.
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

// Join returns the path of name, a slash path, in dir.
func (t Tree) Join(dir, name string) string {
	if t.FS != nil {
		return path.Join(dir, name)
	}
	return filepath.Join(dir, name)
}

// Dir returns the folder that holds name. The root holds itself.
func (t Tree) Dir(name string) string {
	if t.FS != nil {
		return path.Dir(name)
	}
	return filepath.Dir(name)
}

// Base returns the last element of name.
func (t Tree) Base(name string) string {
	if t.FS != nil {
		return path.Base(name)
	}
	return filepath.Base(name)
}

// Stem returns a file's name without its extension.
func Stem(base string) string { return strings.TrimSuffix(base, path.Ext(base)) }

// Stat describes name, following links.
func (t Tree) Stat(name string) (fs.FileInfo, error) {
	if t.FS == nil {
		return os.Stat(name)
	}
	// fs.Stat opens the file where the FS has no Stat, as under fs.Sub, and a pipe would block.
	if info, err := fs.Lstat(t.FS, name); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return info, err
	}
	return fs.Stat(t.FS, name)
}

// List returns the sorted names in dir: none if it is not a folder that can be read.
func (t Tree) List(dir string) []string {
	if info, err := t.Stat(dir); err != nil || !info.IsDir() {
		return nil
	}
	var entries []fs.DirEntry
	if t.FS == nil {
		entries, _ = os.ReadDir(dir)
	} else {
		entries, _ = fs.ReadDir(t.FS, dir)
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

// Spellings yields the existing paths that equal name but for letter case,
// name itself first. Case may differ in the last levels elements whatever
// exists, and higher up where the path as written leads nowhere.
func (t Tree) Spellings(name string, levels int) iter.Seq[string] {
	return func(yield func(string) bool) {
		_, err := t.Stat(name)
		exists := err == nil
		if exists && (!yield(name) || levels <= 0) {
			return
		}
		parent, base := t.Dir(name), t.Base(name)
		if parent == name {
			return
		}
		for dir := range t.Spellings(parent, levels-1) {
			names := t.List(dir)
			if exists && dir == parent && !slices.Contains(names, base) {
				return // the file system ignores case itself
			}
			for _, other := range names {
				if !strings.EqualFold(other, base) {
					continue
				}
				if found := t.Join(dir, other); found != name || !exists {
					if !yield(found) {
						return
					}
				}
			}
		}
	}
}
