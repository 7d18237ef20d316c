package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/goail/goail/ail/internal/files"
	"github.com/goail/goail/ail/sound"
)

// Music is an open piece of music.
type Music struct {
	sound.Source
	// Origin says, for people, which source was chosen.
	Origin string
	// Skipped names the sources that came before Origin and were there, but
	// could not be opened. It is usually nil.
	Skipped error

	closer io.Closer
	length func() (int64, error)
}

// Close releases the music's file.
func (m *Music) Close() error { return m.closer.Close() }

// Length returns the whole length in frames. For Ogg it may scan the file.
func (m *Music) Length() (frames int64, err error) { return m.length() }

// causes is a list of errors that reads as one line, for the log.
type causes []error

func (c causes) Unwrap() []error { return c }

func (c causes) Error() string {
	texts := make([]string, len(c))
	for i, err := range c {
		texts[i] = err.Error()
	}
	return strings.Join(texts, "; ")
}

// lookup tries sources in turn, and keeps the first that opens. Its methods
// that return a bool say whether one did.
type lookup struct {
	tree    files.Tree
	music   *Music
	causes  causes // why each source gave nothing
	skipped causes // those of them that were there
}

func (l *lookup) note(cause error) { l.causes = append(l.causes, cause) }

func (l *lookup) skip(cause error) {
	l.note(cause)
	l.skipped = append(l.skipped, cause)
}

func (l *lookup) result(name string) (*Music, error) {
	if l.music == nil {
		return nil, fmt.Errorf("%s: %w: %w", name, ErrNotFound, l.causes)
	}
	if l.skipped != nil {
		l.music.Skipped = l.skipped
	}
	return l.music, nil
}

// file tries the outcome of opening a file as a sound.
func (l *lookup) file(file *File, err error) bool {
	if err != nil {
		l.skip(err)
		return false
	}
	source, err := sound.Open(file, file.Size())
	if err != nil {
		file.Close()
		l.skip(fmt.Errorf("%s: %w", file.Origin, err))
		return false
	}
	length := func() (int64, error) { return sound.Length(file, file.Size()) }
	l.music = &Music{Source: source, Origin: file.Origin, closer: file, length: length}
	return true
}

// loose tries each name in dir, in every letter case.
func (l *lookup) loose(dir string, names ...string) bool {
	var absent []string
	for _, name := range names {
		before := len(l.causes)
		for path := range l.tree.Spellings(l.tree.Join(dir, name), 2) {
			if l.file(openLoose(l.tree, path)) {
				return true
			}
		}
		if len(l.causes) == before {
			absent = append(absent, name)
		}
	}
	if absent == nil {
		return false
	}
	if _, err := l.tree.Stat(l.tree.Join(dir, absent[0])); errors.Is(err, fs.ErrPermission) {
		l.skip(err)
	} else {
		l.note(fmt.Errorf("no %s in %s", strings.Join(absent, " or "), dir))
	}
	return false
}

// onDisc tries a piece, named in upper case, as a file in the image and then as a track.
func (l *lookup) onDisc(d *gameDisc, piece string) {
	if d.foreign {
		l.note(fmt.Errorf("%s is not a disc of the game: it holds no %s", d, marker))
		return
	}
	file, err := d.open("MUSIC/" + piece + ".WAV")
	if errors.Is(err, fs.ErrNotExist) {
		l.note(err)
	} else if l.file(file, err) {
		return
	}
	if number, err := d.trackOf(piece); err != nil {
		l.note(err)
	} else {
		l.track(d, number)
	}
}

func (l *lookup) track(d *gameDisc, number int) {
	audio, err := d.OpenTrack(number)
	if err != nil {
		l.note(err)
		return
	}
	origin := fmt.Sprintf("track %d of %s, in %s", number, d.Sheet, l.tree.Base(audio.Track.File))
	if audio.BigEndian {
		origin += " (big-endian)"
	}
	l.music = &Music{Source: audio.Source, Origin: origin, closer: audio, length: audio.Length}
}
