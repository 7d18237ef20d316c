package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

var (
	sampleNumber = regexp.MustCompile(`^\d{1,9}$`)
	numbered     = regexp.MustCompile(`^(.+):(\d{1,9})(?:\.(\d{1,9}))?$`)
	bankName     = regexp.MustCompile(`(?i)^(?:vox[/\\])?([a-z]+_[a-z0-9]{3})(\.vox)?$`)
)

// Builtins returns the names of the built-in sounds.
func Builtins() []string {
	names := builtin.Sounds.Names()
	for i := range names {
		names[i] = "@" + names[i]
	}
	return names
}

// Open opens the sound that name means.
func (l *Library) Open(name string) (*Sound, error) {
	s, err := l.find(name)
	if err == nil {
		if err = s.start(); err == nil {
			return s, nil
		}
	}
	return nil, l.suggestNumber(name, err)
}

// suggestNumber mends the error for a name that holds many sounds.
func (l *Library) suggestNumber(name string, err error) error {
	if ArchiveKind(name) != 0 {
		if a, err := l.OpenArchive(name); err == nil {
			a.Close()
			return fmt.Errorf("%s is an archive: name one of its entries, as in %[1]s:0", name)
		}
	} else if _, err := l.OpenDisc(l.Path(name)); err == nil {
		return fmt.Errorf("%s is a disc: name one of its audio tracks, as in %[1]s:2", name)
	}
	return err
}

// find does not yet ask whether the bytes are a sound.
func (l *Library) find(name string) (*Sound, error) {
	if !isFile(l.Path(name)) {
		if sampleNumber.MatchString(name) {
			name = "SAMPLES.HQR:" + name
		}
		if m := numbered.FindStringSubmatch(name); m != nil {
			number, _ := strconv.Atoi(m[2])
			if ArchiveKind(m[1]) != 0 {
				return l.entry(m[1], number, m[3])
			}
			if m[3] == "" {
				return l.track(m[1], number)
			}
		}
		if short, ok := strings.CutPrefix(name, "@"); ok {
			if data := builtin.Sounds.Read(short); data != nil {
				return inMemory(name, data), nil
			}
			return nil, fmt.Errorf("%s is no built-in sound: there are %s", name, strings.Join(Builtins(), " "))
		}
		if isPiece(name) {
			return l.OpenMusic(name)
		}
	}
	file, err := l.openFile(l.Path(name))
	if err != nil {
		return nil, err
	}
	return &Sound{Origin: file.Origin, User: NoUser, Closer: file, parts: []*io.SectionReader{file.SectionReader}}, nil
}

// ArchiveKind tells an archive by its name, since nothing in its content does. It is 0 for any other name.
func ArchiveKind(name string) hqr.Kind {
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".hqr":
		return hqr.HQR
	case extension == ".vox" || bankName.MatchString(name):
		return hqr.VOX
	}
	return 0
}

// An Archive is an open archive.
type Archive struct {
	*hqr.Reader
	io.Closer
	Origin string
	kind   hqr.Kind
}

// OpenArchive opens the archive at a path or, failing that, the game's archive of that name.
func (l *Library) OpenArchive(name string) (*Archive, error) {
	file, err := l.openFile(l.Path(name))
	if errors.Is(err, fs.ErrNotExist) && (bankName.MatchString(name) || !strings.ContainsAny(name, `/\`)) {
		file, err = l.openInGame(bankName.ReplaceAllString(name, "VOX/$1.VOX"))
	}
	if err != nil {
		return nil, err
	}
	table, err := hqr.NewReader(file, file.Size(), ArchiveKind(name))
	if err != nil {
		file.Close()
		return nil, plain(file.Origin, err)
	}
	return &Archive{table, file, file.Origin, ArchiveKind(name)}, nil
}

func (l *Library) openInGame(name string) (*install.File, error) {
	game, err := l.Game()
	if err != nil {
		return nil, err
	}
	file, err := game.OpenFile(name)
	if err != nil {
		return nil, l.suggestGame(err)
	}
	l.Note(file.Origin)
	return file, nil
}

func (l *Library) suggestGame(err error) error {
	if l.game != nil && l.game.Release == install.Unknown && l.game.Disc == nil {
		return fmt.Errorf("%w (name the game's folder with --game)", err)
	}
	return err
}

// Open opens an entry, with all its parts in turn.
func (a *Archive) Open(index int) (*Sound, error) {
	s, err := a.find(index)
	if err != nil {
		return nil, err
	}
	return s, s.start()
}

func (a *Archive) find(index int) (*Sound, error) {
	origin := fmt.Sprintf("entry %d of %s", index, a.Origin)
	parts, err := a.Entry(index)
	if err != nil {
		return nil, plain(origin, errors.Unwrap(err))
	}
	s := inMemory(origin, parts...)
	if s.User = index; a.kind == hqr.VOX {
		s.User = sample.Dialogue
	}
	return s, nil
}

func (l *Library) entry(name string, index int, part string) (*Sound, error) {
	a, err := l.OpenArchive(name)
	if err != nil {
		return nil, err
	}
	defer a.Close()
	s, err := a.find(index)
	if err != nil || part == "" {
		return s, err
	}
	n, _ := strconv.Atoi(part)
	if n < 1 || n > s.Parts() {
		return nil, fmt.Errorf("%s has %s, counted from 1", s.Origin, text.Count(s.Parts(), "part"))
	}
	s.parts = s.parts[n-1 : n]
	return s, nil
}

func (l *Library) track(name string, number int) (*Sound, error) {
	d, err := l.OpenDisc(l.Path(name))
	if err != nil {
		return nil, err
	}
	audio, err := d.OpenTrack(number)
	if err != nil {
		return nil, err
	}
	return &Sound{Source: audio, Closer: audio, Origin: fmt.Sprintf("track %d of %s", number, name), User: NoUser, length: audio.Length}, nil
}

func isPiece(name string) bool { return slices.Contains(install.Names(), strings.ToUpper(name)) }

// MusicPath returns what the engine would give PlayStream for one of the game's pieces or for a
// file. It is "" for a sound that is no file of its own, and so has no such name.
func (l *Library) MusicPath(name string) (string, error) {
	path := l.Path(name)
	switch {
	case isFile(path):
	case isPiece(name):
		game, err := l.Game()
		if err != nil {
			return "", err
		}
		return game.MusicPath(strings.ToUpper(name)), nil
	case strings.HasPrefix(name, "@") || numbered.MatchString(name):
		return "", nil
	default:
		if file, err := l.openFile(path); err == nil { // inside an image
			return "", file.Close()
		}
	}
	return path, nil
}

// OpenMusic opens what PlayStream would play for name, with all the places that it looks in.
func (l *Library) OpenMusic(name string) (*Sound, error) {
	path, err := l.MusicPath(name)
	if err != nil {
		return nil, err
	} else if path == "" {
		return l.Open(name)
	}
	music, err := l.finder.Open(path)
	if err != nil {
		return nil, l.suggestGame(err)
	}
	l.Note(music.Origin)
	return &Sound{Source: music, Closer: music, Origin: music.Origin, User: NoUser, Skipped: music.Skipped, length: music.Length}, nil
}

func inMemory(origin string, parts ...[]byte) *Sound {
	s := &Sound{Origin: origin, User: NoUser, Closer: io.NopCloser(nil)}
	for _, part := range parts {
		s.parts = append(s.parts, io.NewSectionReader(bytes.NewReader(part), 0, int64(len(part))))
	}
	return s
}
