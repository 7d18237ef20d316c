package output

import (
	"os"
	"path/filepath"
)

// A Folder collects files in a temporary folder, and moves them into the real one at Commit.
// So a job that fails or is interrupted part of the way leaves no files behind.
type Folder struct {
	path, temporary string
	overwrite       bool
	existed         bool
	destinations    map[string]string // the path of each file that has been added, by its name
}

// CreateFolder starts to add files to the folder at path, which need not exist. Unless overwrite
// is set, no file in it is replaced. The caller must call Discard, which is harmless after Commit.
func CreateFolder(path string, overwrite bool) (*Folder, error) {
	path = filepath.Clean(path)
	f := &Folder{path: path, overwrite: overwrite, destinations: map[string]string{}}
	// The temporary folder must be on the same file system as the real one.
	parent := filepath.Dir(path)
	if _, err := os.Lstat(path); err == nil {
		f.existed = true
		parent = path
	}
	f.temporary = temporaryName(parent)
	if err := os.MkdirAll(f.temporary, 0o777); err != nil {
		return nil, writeError(path, err)
	}
	return f, nil
}

// Add writes a file into the temporary folder.
func (f *Folder) Add(name string, data []byte) error {
	path, err := destination(filepath.Join(f.path, name), f.overwrite)
	if err != nil {
		return err
	}
	f.destinations[name] = path
	return writeError(path, os.WriteFile(filepath.Join(f.temporary, name), data, 0o666))
}

// Commit moves the files into the real folder.
func (f *Folder) Commit() error {
	if !f.existed {
		return writeError(f.path, os.Rename(f.temporary, f.path))
	}
	for name, path := range f.destinations {
		if err := publish(filepath.Join(f.temporary, name), path, f.overwrite); err != nil {
			return err
		}
	}
	return nil
}

// Discard removes the temporary folder.
func (f *Folder) Discard() { os.RemoveAll(f.temporary) }
