// Package install finds the music and the files of an installed copy of the
// game. Depending on the release, a piece of music is a loose file, a file
// inside a disc image, or an audio track of the disc.
//
// [OpenGame] opens an install by its folder. A [Finder] opens music by the path
// that the engine asks for.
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
	"github.com/goail/goail/internal/files"
)

// maxDiscs bounds a Finder's memory if the host asks for music in many folders.
const maxDiscs = 16

// packExtensions are those of compressed music, in the order in which they are
// tried. Steam's files are .ogg, so a pack in another format wins over them.
var packExtensions = []string{".flac", ".opus", ".ogg"}

var themeName = regexp.MustCompile(`(?i)^TADPCM(\d+)$`)

// Finder looks up music. It remembers which disc an install has, but holds no
// file open. It is safe for concurrent use.
type Finder struct {
	tree *files.Tree

	mu         sync.Mutex // guards the fields below, and is never held during file access
	namedDisc  string
	askForDisc func() (path string, ok bool)
	discs      map[discPlace]func() *gameDisc // Each function searches once, and then repeats its result.
}

// NewFinder returns a Finder over fsys, which takes slash paths and whose root
// is the working directory. Nil means the operating system's files and paths.
func NewFinder(fsys fs.FS) *Finder {
	return &Finder{tree: files.New(fsys), discs: map[discPlace]func() *gameDisc{}}
}

// SetDiscImage names the image or cue sheet to use in place of searching. It is
// read again even if it was named before. "" clears the name.
func (f *Finder) SetDiscImage(path string) {
	at := discPlace{f.tree.Abs(path), true}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.namedDisc = path
	delete(f.discs, at)
}

// SetDiscImageFunc sets a function that is asked for an image or cue sheet at
// each lookup that needs a disc, unless SetDiscImage has named one. If it
// returns false, the Finder searches. It is called on the goroutine of the
// lookup, with no lock held. Nil clears it.
func (f *Finder) SetDiscImageFunc(ask func() (path string, ok bool)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.askForDisc = ask
}

// Forget drops what the Finder knows of discs and folders. Music that is open
// is not affected. Forget never waits for a lookup.
func (f *Finder) Forget() {
	f.tree.Forget()
	f.mu.Lock()
	defer f.mu.Unlock()
	clear(f.discs)
}

// Open finds the music that the engine means by name, such as
// "music/TADPCM1.WAV". Letter case never matters, and the first of these that
// opens wins:
//
//  1. the file itself;
//  2. the same name with .flac, .opus or .ogg;
//  3. for TADPCM<N>, track<N> in that folder, with the same three;
//  4. MUSIC/<NAME>.WAV inside the disc image;
//  5. the audio track that holds this piece in the disc's release;
//  6. that track as a file in the folder, such as track02.ogg.
//
// The last three apply only when the folder is named music. If none opens, the
// error is a [*LookupError].
func (f *Finder) Open(name string) (*Music, error) {
	return retryIfChanged(f, func() (*Music, error) {
		path := f.tree.Abs(name)
		dir, base := f.tree.Dir(path), f.tree.Base(path)
		l := lookup{finder: f}
		music := l.tryLoose(dir, base)
		if music == nil && strings.EqualFold(f.tree.Base(dir), "music") {
			music = l.tryCD(l.findDisc(f.tree.Dir(dir)), strings.ToUpper(files.Stem(base)))
		}
		return l.result(name, music)
	})
}

// OpenFile opens the sound file at exactly that path, and tries no other source.
func (f *Finder) OpenFile(path string) (*Music, error) {
	path = f.tree.Abs(path)
	return openMusicFile(func() (*File, error) { return f.openLooseFile(path) })
}

// MusicFiles returns those of the names in a music folder that hold a piece, such as
// "TADPCM1", in the order in which [Finder.Open] tries them.
func MusicFiles(piece string, names []string) []string {
	ripped, _ := rippedFiles(strings.ToUpper(piece), names, rip{})
	return append(namedFiles(piece, names), ripped...)
}

// namedFiles is like MusicFiles, but leaves out the CD tracks.
func namedFiles(piece string, names []string) (found []string) {
	for _, wanted := range looseNames(piece + ".WAV") {
		for _, name := range names {
			if strings.EqualFold(name, wanted) {
				found = append(found, name)
			}
		}
	}
	return found
}

// looseNames returns the names that a file of music may have, the best first.
func looseNames(base string) []string {
	names, stems := []string{base}, []string{files.Stem(base)}
	if m := themeName.FindStringSubmatch(stems[0]); m != nil {
		stems = append(stems, "track"+m[1])
	}
	for _, stem := range stems {
		for _, ext := range packExtensions {
			if !strings.EqualFold(stem+ext, base) {
				names = append(names, stem+ext)
			}
		}
	}
	return names
}

// OpenTrack finds an audio track, by its number, on the disc that is named or
// lies in the working directory. If there is no disc with audio tracks, it looks
// there for music/TrackNN.wav, .flac, .opus or .ogg. If none opens, the error
// is a [*LookupError].
func (f *Finder) OpenTrack(track int) (*Music, error) {
	return retryIfChanged(f, func() (*Music, error) {
		name := fmt.Sprintf("CD track %d", track)
		l := lookup{finder: f}
		if track < 1 || track > disc.MaxTracks {
			l.note(NoTrack, "", fmt.Errorf("tracks are numbered from 1 to %d", disc.MaxTracks))
			return l.result(name, nil)
		}
		here := f.tree.Abs(".")
		if d := l.findDisc(here); d.Disc != nil {
			music := l.tryTrack(d, track)
			if slices.ContainsFunc(d.Tracks, func(t disc.Track) bool { return t.IsAudio() && (t.File != "" || d.Image != "") }) {
				return l.result(name, music)
			}
		}
		return l.result(name, l.tryLoose(f.tree.Join(here, "music"), fmt.Sprintf("Track%02d.wav", track)))
	})
}

// retryIfChanged calls open, and calls it once more if it failed because an
// image that the Finder remembered has been rewritten.
func retryIfChanged[T any](f *Finder, open func() (T, error)) (T, error) {
	opened, err := open()
	if errors.Is(err, disc.ErrChanged) {
		f.Forget()
		return open()
	}
	return opened, err
}

// discFor returns the place of the disc that the host names, or else dir.
func (f *Finder) discFor(dir string) discPlace {
	f.mu.Lock()
	named, ask := f.namedDisc, f.askForDisc
	f.mu.Unlock()
	if named == "" && ask != nil {
		if path, ok := ask(); ok {
			named = path
		}
	}
	if named == "" {
		return discPlace{path: dir}
	}
	return discPlace{f.tree.Abs(named), true}
}

// disc returns the disc at a place. It reads storage only until it has had an answer without a failed read.
func (f *Finder) disc(at discPlace) *gameDisc {
	f.mu.Lock()
	find := f.discs[at]
	if find == nil {
		if len(f.discs) == maxDiscs {
			clear(f.discs)
		}
		find = sync.OnceValue(func() *gameDisc { return openDisc(f.tree, at) })
		f.discs[at] = find
	}
	f.mu.Unlock()
	d := find()
	if d.failedRead != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.discs, at)
	}
	return d
}
