package install

import (
	"errors"
	"fmt"
	"io/fs"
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
	causes  []Cause
	advice  string // is added to the text of the error
}

func (l *lookup) note(kind CauseKind, path string, err error) {
	l.causes = append(l.causes, Cause{kind, path, err})
}

// result ends a lookup for name that has found music, which may be nil.
func (l *lookup) result(name string, music *Music) (*Music, error) {
	if music == nil {
		return nil, &LookupError{name, l.causes, l.advice}
	}
	if skipped := badFiles(l.causes); len(skipped) > 0 {
		music.Skipped = skipped
	}
	return music, nil
}

// tryLoose tries each name in dir, in every letter case.
func (l *lookup) tryLoose(dir string, names []string) *Music {
	// The first name is tried as it is written, which needs no listing.
	exact := l.finder.tree.Join(dir, names[0])
	music, exactErr := l.finder.OpenFile(exact)
	if exactErr == nil {
		return music
	}
	l.folders = l.finder.tree.Folders(dir)
	var absent []string
	for i, name := range names {
		var paths []string
		for _, folder := range l.folders {
			paths = append(paths, folder.Paths(name)...)
		}
		exists := false
		for j, path := range paths {
			// If the name as written exists, it is the very first path, and has failed
			// already. The two are not compared, because on Windows their case may differ.
			err := exactErr
			if triedAlready := i == 0 && j == 0 && !errors.Is(err, fs.ErrNotExist); !triedAlready {
				music, err = l.finder.OpenFile(path)
			}
			if err == nil {
				return music
			}
			if !errors.Is(err, fs.ErrNotExist) {
				l.note(BadFile, path, err)
				exists = true
			}
		}
		if !exists {
			absent = append(absent, name)
		}
	}
	if absent != nil {
		l.note(NoFile, dir, fmt.Errorf("no %s in %s", alternatives(absent), dir))
	}
	return nil
}

// alternatives writes names as "a, b or c".
func alternatives(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// findDisc returns the disc that the host names, or else the one in dir. If there
// is none, it notes the cause and returns nil.
func (l *lookup) findDisc(dir string) *gameDisc {
	at := l.finder.discFor(dir)
	d, err := l.finder.disc(at)
	if err != nil {
		l.note(NoDisc, at.path, err)
	}
	return d
}

// tryDisc tries a piece, whose name is in upper case, as a file in the image and then as an audio track.
func (l *lookup) tryDisc(d *gameDisc, piece string) *Music {
	if d.isOtherDisc {
		l.note(NoDisc, d.image.String(), fmt.Errorf("%s is not a disc of the game: it holds no %s", d.image, markerFile))
		return nil
	}
	music, err := openMusicFile(func() (*File, error) { return d.openFile("MUSIC/" + piece + ".WAV") })
	if err == nil {
		return music
	}
	l.note(kindInImage(err), d.image.String(), err)
	number, err := d.trackOf(piece)
	if err != nil {
		l.note(NoTrack, d.image.String(), err)
		l.advice = fmt.Sprintf("; it will play if you put %s.WAV, .flac, .opus or .ogg in the music folder", piece)
		return nil
	}
	return l.tryTrack(d, number)
}

// kindInImage returns the kind of an error from gameDisc.openFile.
func kindInImage(err error) CauseKind {
	if _, ok := errors.AsType[notExistError](err); ok {
		return NoFile
	}
	return BadFile
}

func (l *lookup) tryTrack(d *gameDisc, number int) *Music {
	music, err := d.openTrack(number)
	if err == nil {
		return music
	}
	kind, path := NoTrack, d.image.String()
	for _, track := range d.withSheet().Tracks {
		if track.Number == number && track.IsAudio() && track.File != "" {
			kind, path = BadFile, track.File
		}
	}
	l.note(kind, path, err)
	return nil
}

// numberedStem splits a name such as "jadpcm01" into its letters and its number.
var numberedStem = regexp.MustCompile(`^([a-z]+)0*(\d+)$`)

// noteMisnamed looks for files that were probably meant as one of the names
// that tryLoose did not find, such as TADPCM1.mp3, TADPCM1.WAV.wav or "Track 1.ogg".
// They are only reported, because playing a guess could give the wrong music.
func (l *lookup) noteMisnamed(names []string) {
	const mostNamed = 3
	var stems, tried []string
	for _, name := range names {
		stems, tried = append(stems, files.Stem(files.Fold(name))), append(tried, files.Fold(name))
	}
	named := 0
	for _, stem := range slices.Compact(stems) {
		resembles := resembling(stem)
		for _, folder := range l.folders {
			for _, entry := range folder.Entries {
				if named == mostNamed || !resembles(entry.Folded) || entry.IsDir() || slices.Contains(tried, entry.Folded) {
					continue
				}
				path := folder.Join(entry.Name())
				music, err := l.finder.OpenFile(path)
				if err == nil {
					music.Close()
					err = fmt.Errorf("%s is not used because of its name: if it is this music, rename it to %s", path, names[0])
				}
				l.note(Misnamed, path, err)
				named++
			}
		}
	}
}

// resembling returns a function that reports whether a file name looks like a
// misspelling of stem. The name and the stem are in lower case.
func resembling(stem string) func(name string) bool {
	m := numberedStem.FindStringSubmatch(stem)
	if m == nil {
		return func(name string) bool {
			rest, ok := strings.CutPrefix(strings.TrimSpace(name), stem)
			return ok && (rest == "" || strings.ContainsAny(rest[:1], ". _-("))
		}
	}
	// The letters and the number may be apart, and have other words around them.
	pattern := regexp.MustCompile(`(^|[^a-z])` + m[1] + `[\W_]*0*` + m[2] + `(\D|$)`)
	return func(name string) bool { return strings.Contains(name, m[1]) && pattern.MatchString(name) }
}
