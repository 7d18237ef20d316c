package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

// EffectsArchive is the archive that holds the game's sound effects.
const EffectsArchive = "SAMPLES.HQR"

// dialogueName matches the name of an archive of dialogue, such as EN_000 or VOX/EN_000.VOX.
var dialogueName = regexp.MustCompile(`(?i)^(?:vox[/\\])?([a-z]+_[a-z0-9]{3})(\.vox)?$`)

// ArchiveKind returns the kind of archive that a name means, or 0 if it is not an archive's name.
// It has to go by the name, because an archive has no signature.
func ArchiveKind(name string) hqr.Kind {
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".hqr":
		return hqr.HQR
	case extension == ".vox" || dialogueName.MatchString(name):
		return hqr.VOX
	}
	return 0
}

// An Archive is an open archive.
type Archive struct {
	*hqr.Reader
	io.Closer
	// Origin says, for people, where the archive was found.
	Origin string

	name string // the path or the name by which it was opened
}

// OpenArchive opens the archive that name means. A name with no folder other than VOX may mean one of the
// game's archives. If the user has named the game's folder, the game's comes first, and otherwise the file does.
func (l *Library) OpenArchive(name string) (*Archive, error) {
	if ArchiveKind(name) == 0 {
		return nil, fmt.Errorf("%s is not the name of an archive, which ends in .HQR or .VOX", name)
	}
	path := l.Path(name)
	fileExists := l.isFile(path)
	mayBeInGame := dialogueName.MatchString(name) || !strings.ContainsAny(name, `/\`)
	if mayBeInGame && (l.gameNamed || !fileExists) {
		archive, err := l.OpenGameArchive(dialogueName.ReplaceAllString(name, "VOX/$1.VOX"))
		if !fileExists || !errors.Is(err, fs.ErrNotExist) {
			return archive, err
		}
	}
	file, err := l.OpenFile(path)
	if err != nil {
		return nil, err
	}
	return newArchive(file, path)
}

// OpenGameArchive opens one of the game's archives, loose or on its disc, by its path in the game's folder.
func (l *Library) OpenGameArchive(name string) (*Archive, error) {
	game, err := l.Game()
	if err != nil {
		return nil, err
	}
	file, err := game.OpenFile(name)
	if err != nil {
		return nil, l.suggestGame(err)
	}
	l.AddInput(file.Path)
	return newArchive(file, name)
}

func newArchive(file *install.File, name string) (*Archive, error) {
	reader, err := hqr.NewReader(file, file.Size(), ArchiveKind(name))
	if err != nil {
		file.Close()
		return nil, PathError(file.Origin, err)
	}
	return &Archive{reader, file, file.Origin, name}, nil
}

// EntryOrigin says, for people, where an entry is.
func (a *Archive) EntryOrigin(index int) string {
	return fmt.Sprintf("entry %d of %s", index, a.Origin)
}

// Parts returns an entry's sound files as they are stored. Its errors name the archive.
func (a *Archive) Parts(index int) ([][]byte, error) {
	parts, err := a.Entry(index)
	if entryErr, ok := errors.AsType[*hqr.EntryError](err); ok {
		return nil, PathError(a.EntryOrigin(index), entryErr.Err)
	}
	return parts, err
}

// Open opens an entry, with all its parts in turn.
func (a *Archive) Open(index int) (*Sound, error) { return opened(a.find(index, "")) }

// find reads an entry, without checking that it is a sound. Part has the digits of one part's number, counted from 1,
// or is "" for all the parts.
func (a *Archive) find(index int, part string) (*Sound, error) {
	parts, err := a.Parts(index)
	if err != nil {
		return nil, err
	}
	archive := a
	if n := number(part); n >= 1 && n <= len(parts) {
		parts, archive = parts[n-1:n], nil
	} else if part != "" {
		return nil, fmt.Errorf("%s has %s, counted from 1", a.EntryOrigin(index), text.Count(len(parts), "part"))
	}
	s := inMemory(a.EntryOrigin(index), parts...)
	s.User, s.archive = index, archive
	if a.Kind() == hqr.VOX {
		s.User = sample.Dialogue
	}
	return s, nil
}
