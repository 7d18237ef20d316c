package recorder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
)

const (
	scriptName = "calls.ail"
	soundsDir  = "sounds"
)

// A folder is a recording's files.
type folder struct {
	path    string
	created bool
	maxSize int64
	size    atomic.Int64 // The bytes written so far. The goroutines that copy music add to it too.

	script  *os.File // It is nil until the first write, and after close.
	length  int64    // The length of the script without its trailer.
	trailer []byte   // The last lines of the file. See [script].
}

func newFolder(path string, maxSize int64) *folder {
	// The game may change its working directory before the first write.
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return &folder{path: path, maxSize: maxSize}
}

func (f *folder) scriptPath() string { return filepath.Join(f.path, scriptName) }

// create makes the folder, unless it has done so. If that holds a recording already, it takes
// the first of the subfolders 2, 3 and so on that does not.
func (f *folder) create() error {
	top := f.path
	for n := 2; !f.created; n++ {
		if err := os.MkdirAll(f.path, 0o777); err != nil {
			return err
		}
		// A script means that the place is taken. Otherwise, making the sounds folder claims the place,
		// even against another process that starts at the same time.
		err := fs.ErrExist
		if _, statErr := os.Lstat(f.scriptPath()); statErr != nil {
			err = os.Mkdir(filepath.Join(f.path, soundsDir), 0o777)
		}
		switch {
		case err == nil:
			f.created = true
		case errors.Is(err, fs.ErrExist):
			f.path = filepath.Join(top, strconv.Itoa(n))
		default:
			return err
		}
	}
	return nil
}

// reserve counts bytes that are about to be written, and fails if they would pass the limit.
func (f *folder) reserve(bytes int) error {
	size := f.size.Add(int64(bytes))
	if size > f.maxSize {
		return fmt.Errorf("it has reached its limit of %d MiB", f.maxSize>>20)
	}
	return nil
}

// writeScript writes lines and a new trailer over the script's old trailer. Together they are never
// shorter than the old trailer, so nothing of that is left.
func (f *folder) writeScript(lines, trailer []byte) (err error) {
	if f.script == nil {
		f.script, err = os.OpenFile(f.scriptPath(), os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
	}
	if err := f.reserve(len(lines)); err != nil {
		return err
	}
	if _, err := f.script.WriteAt(append(lines, trailer...), f.length); err != nil {
		// A full disk can leave half a line. Going back to the last whole script needs no new space.
		_ = f.script.Truncate(f.length + int64(len(f.trailer)))
		_, _ = f.script.WriteAt(f.trailer, f.length)
		return err
	}
	f.length += int64(len(lines))
	f.trailer = trailer
	return nil
}

func (f *folder) close() error {
	script := f.script
	f.script = nil
	if script == nil {
		return nil
	}
	return script.Close()
}

// A soundFile appends to a file of the sounds folder, within the recording's limit.
type soundFile struct {
	file   *os.File
	folder *folder
	err    error // The error of the last write.
}

func (f *folder) openSound(name string) (*soundFile, error) {
	file, err := os.OpenFile(filepath.Join(f.path, name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	return &soundFile{file: file, folder: f}, err
}

func (s *soundFile) Write(data []byte) (n int, err error) {
	if err = s.folder.reserve(len(data)); err == nil {
		n, err = s.file.Write(data)
	}
	s.err = err
	return n, err
}
