package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/goail/goail/ail/install"
)

var windowsRoot = regexp.MustCompile(`^([A-Za-z]:[\\/]|\\\\)`)

// Path returns the path that a name means here. Names are written on one machine and used on
// another, so either slash and any letter case will do, and of a full Windows path that leads
// nowhere the longest end that exists is taken.
func (l *Library) Path(name string) string {
	if path := l.from(name); exists(path) {
		return path
	}
	slashed := strings.ReplaceAll(name, `\`, "/")
	path := respell(l.from(slashed))
	for rest, more := slashed, windowsRoot.MatchString(name); more && !exists(path); {
		if _, rest, more = strings.Cut(rest, "/"); rest != "" && exists(respell(l.from(rest))) {
			return respell(l.from(rest))
		}
	}
	return path
}

func (l *Library) from(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(l.dir, name)
}

// respell gives as much of path as exists the letter case that it has on disk.
func respell(path string) string {
	parent, base := filepath.Dir(path), filepath.Base(path)
	if parent == path || exists(path) {
		return path
	}
	parent = respell(parent)
	if path = filepath.Join(parent, base); !exists(path) && !isFile(parent) {
		entries, _ := os.ReadDir(parent)
		if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), base) }); i >= 0 {
			return filepath.Join(parent, entries[i].Name())
		}
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// openFile opens a file on disk or, where the path runs through an image, inside that.
func (l *Library) openFile(path string) (*install.File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		for image := filepath.Dir(path); image != filepath.Dir(image); image = filepath.Dir(image) {
			if isFile(image) {
				return l.openInside(image, path)
			}
		}
		return nil, PathError(path, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, PathError(path, err)
	}
	l.Note(path)
	return &install.File{SectionReader: io.NewSectionReader(file, 0, info.Size()), Closer: file, Origin: path}, nil
}

func (l *Library) openInside(image, path string) (*install.File, error) {
	d, err := l.OpenDisc(image)
	if err != nil {
		return nil, err
	}
	volume, err := d.Mount()
	if err != nil {
		return nil, err
	}
	file, err := volume.Open(filepath.ToSlash(path[len(image)+1:]))
	if content, ok := file.(interface {
		io.ReaderAt
		Size() int64
	}); ok {
		return &install.File{SectionReader: io.NewSectionReader(content, 0, content.Size()), Closer: volume, Origin: path}, nil
	}
	volume.Close()
	return nil, PathError(path, cmp.Or(err, errors.New("it is a folder, not a file")))
}

// PathError puts path in front of err. It drops the path and the name of the system call that
// err may already hold, so that the message names the file once.
func PathError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
