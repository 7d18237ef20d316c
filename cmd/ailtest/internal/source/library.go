// Package source finds the sound that a name means, on the command line and in scripts alike:
//
//	boom.wav                     a file
//	SAMPLES.HQR:12               an entry of an archive
//	EN_000.VOX:5  EN_000.VOX:5.2 a line of dialogue, and its second part
//	LBA2.cue:2                   an audio track
//	LBA2.bin/LBA2/SAMPLES.HQR:12 any of these inside an image
//	12  EN_000:5  TADPCM1        the game's sample, dialogue and music
//	@rain                        a built-in sound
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

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/ail/install"
)

// A Library looks names up, and remembers which files it has read.
type Library struct {
	dir     string // where relative names start
	gameDir string
	image   string // the disc that the user named
	finder  *install.Finder
	game    *install.Game
	read    map[string]bool
}

// NewLibrary returns a Library for names relative to dir. The game is in gameDir, or else in dir.
// Image, unless empty, is its disc. For gameDir people also give the disc, or the music folder.
func NewLibrary(dir, gameDir, image string) (*Library, error) {
	for _, path := range []string{gameDir, image} {
		if _, err := os.Stat(path); path != "" && err != nil {
			return nil, plain(path, err)
		}
	}
	if isFile(gameDir) {
		gameDir, image = filepath.Dir(gameDir), cmp.Or(image, gameDir)
	} else if strings.EqualFold(filepath.Base(gameDir), "music") {
		gameDir = filepath.Join(gameDir, "..")
	}
	l := &Library{dir: dir, gameDir: cmp.Or(gameDir, dir), image: image, finder: install.NewFinder(nil), read: map[string]bool{}}
	if image != "" {
		if _, err := l.OpenDisc(image); err != nil {
			return nil, err
		}
	}
	l.UseDisc("")
	return l, nil
}

// UseDisc makes an image or cue sheet the game's disc. "" goes back to the one it had at first.
func (l *Library) UseDisc(path string) {
	l.finder.SetDiscImage(cmp.Or(path, l.image))
	l.game = nil
}

// Game examines the game's folder.
func (l *Library) Game() (game *install.Game, err error) {
	if l.game == nil {
		if l.game, err = l.finder.Game(l.gameDir); err == nil && l.game.Disc != nil {
			l.noteDisc(l.game.Disc)
		}
	}
	return l.game, err
}

// OpenDisc reads the image or cue sheet at path.
func (l *Library) OpenDisc(path string) (*disc.Disc, error) {
	d, err := disc.Open(nil, path)
	if err == nil {
		l.noteDisc(d)
	}
	return d, err
}

func (l *Library) noteDisc(d *disc.Disc) {
	l.Note(d.Image)
	l.Note(d.Sheet)
	for _, track := range d.Tracks {
		l.Note(track.File)
	}
}

// Note counts path among the inputs.
func (l *Library) Note(path string) { l.read[path] = true }

// IsInput reports whether path is, under any name, a file that has been read.
func (l *Library) IsInput(path string) bool {
	target, err := os.Stat(path)
	if err != nil {
		return false
	}
	for input := range l.read {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}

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
		return nil, plain(path, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, plain(path, err)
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
	return nil, plain(path, cmp.Or(err, errors.New("it is a folder, not a file")))
}

// plain names the path once, and drops the name of the system call.
func plain(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
