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
	"strings"

	"github.com/goail/goail/ail/install"
)

// windowsRoot matches the start of a full Windows path, such as C:\ or \\server.
var windowsRoot = regexp.MustCompile(`^([A-Za-z]:[\\/]|\\\\)`)

// Path returns the path that a name means on this machine. Scripts are written on one machine and
// run on another, so either slash and any letter case will do. If a full Windows path leads
// nowhere, its longest ending that does exist is used: sounds/a.wav for C:\Users\me\sounds\a.wav.
func (l *Library) Path(name string) string {
	if path := l.join(name); exists(path) {
		return path
	}
	slashed := strings.ReplaceAll(name, `\`, "/")
	path := l.tree.Respell(l.join(slashed))
	elements := strings.FieldsFunc(slashed, func(r rune) bool { return r == '/' })
	for i := 1; windowsRoot.MatchString(name) && !exists(path) && i < len(elements); i++ {
		if ending := l.tree.Respell(l.join(strings.Join(elements[i:], "/"))); exists(ending) {
			return ending
		}
	}
	return path
}

// join returns the path of name, which may be relative to the library's folder.
func (l *Library) join(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(l.dir, name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

var errFolder = errors.New("it is a folder, not a file")

// openFile opens a file on disk or, if the path runs through a disc image, a file inside that image.
func (l *Library) openFile(path string) (*install.File, error) {
	file, err := l.tree.OpenFile(path)
	if err == nil {
		l.AddInput(path)
		return &install.File{SectionReader: file.SectionReader, Closer: file, Origin: path}, nil
	}
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		err = errFolder
	}
	for image := filepath.Dir(path); image != filepath.Dir(image); image = filepath.Dir(image) {
		if isFile(image) {
			return l.openInImage(image, path)
		}
	}
	return nil, PathError(path, err)
}

// openInImage opens the file at path, which starts with the path of the image that holds it.
func (l *Library) openInImage(image, path string) (*install.File, error) {
	d, err := l.OpenDisc(image)
	if err != nil {
		return nil, err
	}
	volume, err := d.Mount()
	if err != nil {
		return nil, err
	}
	file, err := volume.Open(filepath.ToSlash(path[len(image)+1:]))
	content, isContent := file.(interface {
		io.ReaderAt
		Size() int64
	})
	if !isContent {
		volume.Close()
		return nil, PathError(path, cmp.Or(err, errFolder))
	}
	return &install.File{SectionReader: io.NewSectionReader(content, 0, content.Size()), Closer: volume, Origin: path}, nil
}

// PathError puts path in front of err. It drops the path and the name of the system call that
// err may already hold, so that the message names the file once.
func PathError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
