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

// lookup is one search for a piece of music. Each of its try methods tries some
// sources in turn, and reports whether one opened.
type lookup struct {
	tree    *files.Tree
	folders []*files.Folder // the spellings of the music's folder, once they are listed
	music   *Music
	causes  []Cause
	advice  string
}

func (l *lookup) note(kind CauseKind, path string, err error) {
	l.causes = append(l.causes, Cause{kind, path, err})
}

func (l *lookup) result(name string) (*Music, error) {
	if l.music == nil {
		return nil, &LookupError{name, l.causes, l.advice}
	}
	if skipped := badFiles(l.causes); len(skipped) > 0 {
		l.music.Skipped = skipped
	}
	return l.music, nil
}

func (l *lookup) openLoose(path string) (*Music, error) {
	tree := l.tree // The music keeps the function below, which should not keep the whole lookup.
	return openMusicFile(func() (*File, error) { return openLooseFile(tree, path) })
}

// tryLoose tries each name in dir, in every letter case.
func (l *lookup) tryLoose(dir string, names []string) bool {
	// The first name is tried as it is written, which needs no listing.
	exact := l.tree.Join(dir, names[0])
	music, exactErr := l.openLoose(exact)
	if exactErr == nil {
		l.music = music
		return true
	}
	l.folders = l.tree.Folders(dir)
	var absent []string
	for i, name := range names {
		var paths []string
		for _, folder := range l.folders {
			paths = append(paths, folder.Paths(name)...)
		}
		found := false
		for j, path := range paths {
			// If the name as written exists, it is the first of these, though on a file
			// system that ignores case it may be spelled otherwise.
			err := exactErr
			if i > 0 || j > 0 || errors.Is(err, fs.ErrNotExist) {
				l.music, err = l.openLoose(path)
			}
			if err == nil {
				return true
			}
			if !errors.Is(err, fs.ErrNotExist) {
				l.note(BadFile, path, err)
				found = true
			}
		}
		if !found {
			absent = append(absent, name)
		}
	}
	if absent != nil {
		l.note(NoFile, dir, fmt.Errorf("no %s in %s", alternatives(absent), dir))
	}
	return false
}

// alternatives writes names as "a, b or c".
func alternatives(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// tryDisc tries a piece, whose name is in upper case, as a file in the image and then as an audio track.
func (l *lookup) tryDisc(d *gameDisc, piece string) bool {
	if d.isOtherDisc {
		l.note(NoDisc, d.image.String(), fmt.Errorf("%s is not a disc of the game: it holds no %s", d.image, markerFile))
		return false
	}
	var err error
	l.music, err = openMusicFile(func() (*File, error) { return d.openFile("MUSIC/" + piece + ".WAV") })
	if err == nil {
		return true
	}
	l.note(kindInImage(err), d.image.String(), err)
	number, err := d.trackOf(piece)
	if err != nil {
		l.note(NoTrack, d.image.String(), err)
		l.advice = fmt.Sprintf("; it will play if you put %s.WAV, .flac, .opus or .ogg in the music folder", piece)
		return false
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

func (l *lookup) tryTrack(d *gameDisc, number int) bool {
	var err error
	if l.music, err = d.openTrack(number); err == nil {
		return true
	}
	kind, path := NoTrack, d.image.String()
	for _, track := range d.withSheet().Tracks {
		if track.Number == number && track.IsAudio() && track.File != "" {
			kind, path = BadFile, track.File
		}
	}
	l.note(kind, path, err)
	return false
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
				music, err := l.openLoose(path)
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

// resembling returns a test for the folded file names that are close to a folded stem.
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
