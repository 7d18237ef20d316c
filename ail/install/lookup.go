package install

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/goail/goail/internal/files"
)

// lookup is one search for a piece of music or a file of the game. Each of its try
// methods tries some sources in turn and returns the first that opens, or nil. It
// notes the cause for each source that does not.
type lookup struct {
	finder  *Finder
	folders []*files.Folder // the spellings of the music's folder, once they are listed
	names   []string        // those that the music may have there, the best first
	causes  []Cause
	failed  error  // a read that failed, and may be why a source was not found
	advice  string // is added to the text of the error
}

func (l *lookup) note(kind CauseKind, path string, err error) {
	l.causes = append(l.causes, Cause{kind, path, err})
}

// err ends a lookup for name that has found nothing.
func (l *lookup) err(name string) error {
	if l.failed != nil {
		l.note(BadFile, "", l.failed)
	}
	return &LookupError{name, l.causes, l.advice}
}

// result ends a lookup for name that has found music, which may be nil.
func (l *lookup) result(name string, music *Music) (*Music, error) {
	if music == nil {
		l.noteMisnamed()
		return nil, l.err(name)
	}
	music.Skipped = badFiles(l.causes)
	return music, nil
}

// tryPaths tries each of the paths. A file that does not exist is not worth a cause.
func tryPaths[T any](l *lookup, paths []string, open func(path string) (*T, error)) *T {
	for _, path := range paths {
		opened, err := open(path)
		if err == nil {
			return opened
		}
		if !files.IsAbsent(err) {
			l.note(BadFile, path, err)
		}
	}
	return nil
}

// tryLoose tries each name in dir that music called base may have, in every letter case.
func (l *lookup) tryLoose(dir, base string) *Music {
	// The first name is tried as it is written, which needs no listing.
	if music, err := l.finder.OpenFile(l.finder.tree.Join(dir, base)); err == nil {
		return music
	}
	tree, failure := l.finder.tree.Watch()
	l.folders, l.names = tree.Folders(dir), looseNames(base)
	l.failed = cmp.Or(l.failed, failure())
	var absent []string
	for _, name := range l.names {
		noted := len(l.causes)
		for _, folder := range l.folders {
			if music := tryPaths(l, folder.Paths(name), l.finder.OpenFile); music != nil {
				return music
			}
		}
		if len(l.causes) == noted {
			absent = append(absent, name)
		}
	}
	if absent != nil {
		l.note(NoFile, dir, fmt.Errorf("no %s in %s", strings.Join(absent, " or "), dir))
	}
	return nil
}

// findDisc returns the disc that the host names, or else the one in dir. If there is none, it notes the cause.
func (l *lookup) findDisc(dir string) *gameDisc {
	at := l.finder.discFor(dir)
	d := l.finder.disc(at)
	l.failed = cmp.Or(d.failedRead, l.failed)
	if d.absent != nil && d.failedRead == nil {
		l.note(NoDisc, at.path, d.absent)
	}
	return d
}

// tryCD tries a piece, whose name is in upper case, on the disc and then among the tracks in the music folder.
func (l *lookup) tryCD(d *gameDisc, piece string) *Music {
	if d.isOtherDisc {
		l.note(NoDisc, d.String(), fmt.Errorf("%s is not a disc of the game: it holds no %s", d, markerFile))
	} else if d.Disc != nil {
		if music := l.tryDisc(d, piece); music != nil {
			return music
		}
	}
	for _, folder := range l.folders {
		names, err := rippedFiles(piece, folder.Names(), d.rip)
		if err != nil && !errors.Is(err, errNoTrack) {
			l.note(NoTrack, folder.Path, err)
		}
		if music := tryPaths(l, names, func(name string) (*Music, error) { return l.finder.OpenFile(folder.Join(name)) }); music != nil {
			return music
		}
	}
	return nil
}

// tryDisc tries a piece as a file in the image and then as an audio track.
func (l *lookup) tryDisc(d *gameDisc, piece string) *Music {
	music, err := openMusicFile(func() (*File, error) { return d.openFile("MUSIC/" + piece + ".WAV") })
	if err == nil {
		return music
	}
	l.noteInImage(d, err)
	r := d.rip
	r.hasThemes = r.hasThemes || slices.ContainsFunc(l.folders, func(f *files.Folder) bool { return holdsThemes(f.Names()) })
	number, err := r.trackOf(piece)
	if err != nil {
		l.note(NoTrack, d.String(), err)
		l.advice = fmt.Sprintf("; it will play if you put %s.WAV, .flac, .opus or .ogg in the music folder", piece)
		return nil
	}
	return l.tryTrack(d, number)
}

// noteInImage notes an error from gameDisc.openFile.
func (l *lookup) noteInImage(d *gameDisc, err error) {
	kind := BadFile
	if _, ok := errors.AsType[notExistError](err); ok {
		kind = NoFile
	}
	l.note(kind, d.String(), err)
}

func (l *lookup) tryTrack(d *gameDisc, number int) *Music {
	music, err := d.openTrack(number)
	if err == nil {
		return music
	}
	kind, path := NoTrack, d.String()
	for _, track := range d.Tracks {
		if track.Number == number && track.IsAudio() && track.File != "" {
			kind, path = BadFile, track.File
		}
	}
	l.note(kind, path, err)
	return nil
}

// noteMisnamed looks for files that were probably meant as one of the names
// that tryLoose did not find, such as TADPCM1.mp3, TADPCM1.WAV.wav or "Track 1.ogg".
// They are only reported, because playing a guess could give the wrong music.
func (l *lookup) noteMisnamed() {
	const mostNamed = 3
	named := 0
	for _, folder := range l.folders {
		// The first name has the piece's own stem, and the last has "track<N>" if the piece is a theme.
		isLikePiece, isLikeTrack := resembling(l.names[0]), resembling(l.names[len(l.names)-1])
		for _, entry := range folder.Entries {
			advice := "if it is this music, rename it to " + l.names[0]
			switch {
			case isLikePiece(entry.Folded):
			case isLikeTrack(entry.Folded) && rippedNumber(entry.Folded) == 0:
				advice = "Steam's themes are track1.ogg to track6.ogg, and " + trackNaming
			default:
				continue
			}
			if named == mostNamed || entry.IsDir() || slices.ContainsFunc(l.names, func(name string) bool { return files.Fold(name) == entry.Folded }) {
				continue
			}
			path := folder.Join(entry.Name())
			music, err := l.finder.OpenFile(path)
			if err == nil {
				music.Close()
				err = fmt.Errorf("%s is not used because of its name: %s", path, advice)
			}
			l.note(Misnamed, path, err)
			named++
		}
	}
}

// word matches a run of letters, or a number without its leading zeros.
var word = regexp.MustCompile(`\pL+|[1-9]\d*`)

// resembling returns a function that reports whether a folded file name has the words of name's
// stem in a row, as "03 - track_01.mp3" has those of "track1.ogg".
func resembling(name string) func(file string) bool {
	wordsOf := func(s string) string { return " " + strings.Join(word.FindAllString(s, -1), " ") + " " }
	stem := files.Fold(files.Stem(name))
	first, all := word.FindString(stem), wordsOf(stem)
	return func(file string) bool { return strings.Contains(file, first) && strings.Contains(wordsOf(file), all) }
}
