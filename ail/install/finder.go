// Package install works out which source a music name means in an installed
// copy of the game: a loose file, a file in a disc image, or an audio track.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/ail/internal/files"
)

// ErrNotFound means that no source could be opened. The error that wraps it
// also wraps the cause for each source.
var ErrNotFound = errors.New("no usable source")

// maxRemembered bounds a Finder's memory in a host that names folder after folder.
const maxRemembered = 16

var themeName = regexp.MustCompile(`(?i)^TADPCM(\d+)$`)

// Finder looks up music. It remembers which disc an install has, but holds no
// file open. It is safe for concurrent use.
type Finder struct {
	tree files.Tree

	mu    sync.Mutex
	named string
	ask   func() (path string, ok bool)
	known map[place]func() (*gameDisc, error)
}

// place is where a disc is: a file that the host named, or a folder to search.
type place struct {
	path  string
	named bool
}

// NewFinder returns a Finder over fsys, which takes slash paths and has its root
// for a working directory. Nil means the operating system's files and paths.
func NewFinder(fsys fs.FS) *Finder {
	return &Finder{tree: files.Tree{FS: fsys}, known: map[place]func() (*gameDisc, error){}}
}

// SetDiscImage names the image or cue sheet to use in place of searching, and
// has it read afresh. "" clears it.
func (f *Finder) SetDiscImage(path string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.named = path
	delete(f.known, place{f.tree.Abs(path), true})
}

// SetDiscImageFunc sets a function that is asked, at each lookup that needs a
// disc while none is named, for an image or cue sheet. If it has none, the
// Finder searches. It is called on the caller's goroutine with no lock held.
// Nil clears it.
func (f *Finder) SetDiscImageFunc(ask func() (path string, ok bool)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ask = ask
}

// Forget drops what the Finder has learnt of discs. Open music keeps playing.
func (f *Finder) Forget() {
	f.mu.Lock()
	defer f.mu.Unlock()
	clear(f.known)
}

// Open finds the music that the engine means by name, such as
// "music/TADPCM1.WAV". Letter case never matters, and the first of these that
// opens wins:
//
//  1. the file itself;
//  2. the same name with .ogg;
//  3. for TADPCM<N>, track<N>.ogg in that folder;
//  4. MUSIC/<NAME>.WAV inside the disc image;
//  5. the audio track that holds this piece in the disc's release.
//
// The last two apply only when the folder is named music.
func (f *Finder) Open(name string) (*Music, error) {
	path := f.tree.Abs(name)
	dir, base := f.tree.Dir(path), f.tree.Base(path)
	piece := files.Stem(base)
	names := []string{base}
	if !strings.EqualFold(base, piece+".ogg") {
		names = append(names, piece+".ogg")
	}
	if m := themeName.FindStringSubmatch(piece); m != nil {
		names = append(names, "track"+m[1]+".ogg")
	}
	l := lookup{tree: f.tree}
	if l.loose(dir, names...) || !strings.EqualFold(f.tree.Base(dir), "music") {
		return l.result(name)
	}
	d, err := f.disc(f.tree.Dir(dir))
	if err != nil {
		l.note(err)
	} else {
		l.onDisc(d, strings.ToUpper(piece))
	}
	return l.result(name)
}

// OpenTrack finds an audio track, by its number, on the disc that is named or
// lies in the working directory. Where there is no disc with audio tracks it
// looks there for music/TrackNN.wav or .ogg.
func (f *Finder) OpenTrack(track int) (*Music, error) {
	name := fmt.Sprintf("CD track %d", track)
	if track < 1 || track > disc.MaxTracks {
		return nil, fmt.Errorf("%s: %w: tracks are numbered from 1 to %d", name, ErrNotFound, disc.MaxTracks)
	}
	l := lookup{tree: f.tree}
	here := f.tree.Abs(".")
	d, err := f.disc(here)
	if err != nil {
		l.note(err)
	} else if l.track(d, track); slices.ContainsFunc(d.Tracks, disc.Track.IsAudio) {
		return l.result(name)
	}
	stem := fmt.Sprintf("Track%02d", track)
	l.loose(f.tree.Join(here, "music"), stem+".wav", stem+".ogg")
	return l.result(name)
}

// disc returns the disc that the host names, or else the one in dir.
func (f *Finder) disc(dir string) (*gameDisc, error) {
	f.mu.Lock()
	named, ask := f.named, f.ask
	f.mu.Unlock()
	if named == "" && ask != nil {
		if path, ok := ask(); ok {
			named = path
		}
	}
	at := place{path: dir}
	if named != "" {
		at = place{f.tree.Abs(named), true}
	}

	f.mu.Lock()
	answer := f.known[at]
	if answer == nil {
		if len(f.known) == maxRemembered {
			clear(f.known)
		}
		answer = sync.OnceValues(func() (*gameDisc, error) { return findDisc(f.tree, at) })
		f.known[at] = answer
	}
	f.mu.Unlock()
	return answer() // reads files, so no lock is held
}
