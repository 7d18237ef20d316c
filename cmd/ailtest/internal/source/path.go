package source

import (
	"errors"
	"fmt"
	"io/fs"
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
	if path := l.join(name); l.exists(path) {
		return path
	}
	slashed := strings.ReplaceAll(name, `\`, "/")
	path := l.tree.Respell(l.join(slashed))
	elements := strings.FieldsFunc(slashed, func(r rune) bool { return r == '/' })
	for i := 1; windowsRoot.MatchString(name) && !l.exists(path) && i < len(elements); i++ {
		if ending := l.tree.Respell(l.join(strings.Join(elements[i:], "/"))); l.exists(ending) {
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
	return l.tree.Join(l.dir, filepath.ToSlash(name))
}

func (l *Library) exists(path string) bool {
	_, err := l.stat(path)
	return err == nil
}

func (l *Library) isFile(path string) bool {
	info, err := l.stat(path)
	return err == nil && info.Mode().IsRegular()
}

// OpenFile opens a file on disk or, if the path runs through a disc image, a file inside that image.
func (l *Library) OpenFile(path string) (*install.File, error) {
	file, err := l.tree.OpenFile(path)
	if err == nil {
		l.AddInput(path)
		return &install.File{SectionReader: file.SectionReader, Closer: file, Origin: path}, nil
	}
	if info, statErr := l.stat(path); statErr == nil && info.IsDir() {
		err = errors.New("it is a folder, not a file")
	}
	for image := l.tree.Dir(path); image != l.tree.Dir(image); image = l.tree.Dir(image) {
		if l.isFile(image) {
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
	file, err := d.OpenFile(filepath.ToSlash(path[len(image)+1:]))
	if err != nil {
		return nil, PathError(path, err)
	}
	return &install.File{SectionReader: file.SectionReader, Closer: file, Origin: path}, nil
}

// PathError puts path in front of err. It drops the path and the name of the system call that
// err may already hold, so that the message names the file once.
func PathError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
