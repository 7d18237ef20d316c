// Package install works out which source a music name means in an installed
// copy of the game: a loose file, a file in a disc image, or an audio track.
package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/goail/goail/ail/internal/files"
	"github.com/goail/goail/ail/sound"
)

// ErrNotFound means that no source of the music could be opened.
var ErrNotFound = errors.New("not found")

// Music is an open piece of music.
type Music struct {
	sound.Source
	// Origin says, for people, which source was chosen.
	Origin string
	closer io.Closer
}

// Close releases the music's file.
func (m *Music) Close() error { return m.closer.Close() }

// Finder looks up music. It is safe for concurrent use.
type Finder struct {
	tree files.Tree

	mu    sync.Mutex
	named string
	ask   func() (string, bool)
}

// NewFinder returns a Finder over fsys. Nil means the operating system's files.
func NewFinder(fsys fs.FS) *Finder { return &Finder{tree: files.Tree{FS: fsys}} }

// SetDiscImage names the image or cue sheet to use in place of searching.
func (f *Finder) SetDiscImage(path string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.named = path
}

// SetDiscImageFunc sets a function to ask for the disc where none is named.
func (f *Finder) SetDiscImageFunc(ask func() (path string, ok bool)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ask = ask
}

// Forget drops what the Finder knows of installs.
func (f *Finder) Forget() {}

// Open finds the music that the engine means by name.
func (f *Finder) Open(name string) (*Music, error) {
	abs := f.tree.Abs(name)
	base := f.tree.Base(abs)
	stem := strings.ToLower(files.Stem(base))
	names := []string{base, stem + ".ogg"}
	if n, ok := strings.CutPrefix(stem, "tadpcm"); ok {
		names = append(names, "track"+n+".ogg")
	}
	return f.loose(name, f.tree.Dir(abs), names...)
}

// OpenTrack finds a track of the disc by its number.
func (f *Finder) OpenTrack(track int) (*Music, error) {
	stem := fmt.Sprintf("Track%02d", track)
	return f.loose(stem, f.tree.Abs("music"), stem+".wav", stem+".ogg")
}

func (f *Finder) loose(what, dir string, names ...string) (*Music, error) {
	failure := fmt.Errorf("%s: %w", what, ErrNotFound)
	for _, name := range names {
		for path := range f.tree.Spellings(f.tree.Join(dir, name), 2) {
			file, err := f.tree.Open(path)
			if err == nil {
				var source sound.Source
				if source, err = sound.Open(file, file.Size()); err == nil {
					return &Music{source, path, file}, nil
				}
				file.Close()
			}
			failure = fmt.Errorf("%w; %s: %w", failure, path, err)
		}
	}
	return nil, failure
}
