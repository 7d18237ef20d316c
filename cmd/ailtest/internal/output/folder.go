package output

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// A Folder is a set of files that all get their names at Commit. So a job that fails or is interrupted part of the way
// leaves nothing behind. The caller must call Discard, which is harmless after Commit.
type Folder struct {
	files   []*File
	created []string // the folders that did not exist, each after its parent
}

// Add writes a file as [Create] does, and first makes the folders in its path.
func (f *Folder) Add(path string, overwrite bool, content io.WriterTo) error {
	f.makeFolder(filepath.Dir(path))
	file, err := Create(path, overwrite)
	if err != nil {
		return err
	}
	f.files = append(f.files, file)
	_, err = content.WriteTo(struct{ io.Writer }{file}) // Hiding ReadFrom makes every error pass through Write.
	return cmp.Or(err, writeError(path, file.Close()))
}

// makeFolder has no result, because a failure shows when the file is created.
func (f *Folder) makeFolder(dir string) {
	if _, err := os.Lstat(dir); err != nil && filepath.Dir(dir) != dir {
		f.makeFolder(filepath.Dir(dir))
		if os.Mkdir(dir, 0o777) == nil {
			f.created = append(f.created, dir)
		}
	}
}

// Commit gives the files their real names.
func (f *Folder) Commit() error {
	for _, file := range f.files {
		if err := file.publish(); err != nil {
			return err
		}
	}
	return nil
}

// Discard removes the temporary files, and the new folders that are then empty.
func (f *Folder) Discard() {
	for _, file := range f.files {
		file.Discard()
	}
	for _, dir := range slices.Backward(f.created) {
		os.Remove(dir)
	}
}
