package source

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
)

// Stdin is the name of the sound that comes from standard input.
const Stdin = "-"

var (
	effectNumber = regexp.MustCompile(`^\d{1,9}$`)
	// numberedName matches ARCHIVE:ENTRY, ARCHIVE:ENTRY.PART and DISC:TRACK.
	numberedName = regexp.MustCompile(`^(.+):(\d{1,9})(?:\.(\d{1,9}))?$`)
)

// Builtins returns the names of the built-in sounds.
func Builtins() []string {
	names := builtin.Sounds.Names()
	for i := range names {
		names[i] = "@" + names[i]
	}
	return names
}

// IsEntry reports whether name has the form of an archive's entry, such as 13 or EN_000.VOX:5.
func IsEntry(name string) bool {
	match := numberedName.FindStringSubmatch(name)
	return effectNumber.MatchString(name) || match != nil && ArchiveKind(match[1]) != 0
}

// isMusicName reports whether name is one of the game's pieces of music, such as TADPCM1.
func isMusicName(name string) bool { return slices.Contains(install.Names(), strings.ToUpper(name)) }

// IsGameName reports whether name means one of the game's effects or pieces of music, whatever
// the working directory holds. That is so only if the user has named the game's folder.
func (l *Library) IsGameName(name string) bool {
	return l.gameNamed && (effectNumber.MatchString(name) || isMusicName(name))
}

// isFileName reports whether a file has exactly that name, and the name does not mean something else.
func (l *Library) isFileName(name string) bool {
	return name != Stdin && !l.IsGameName(name) && isFile(l.Path(name))
}

// Open opens the sound that name means.
func (l *Library) Open(name string) (*Sound, error) {
	s, err := opened(l.find(name))
	if err != nil {
		return nil, l.suggestNumber(name, err)
	}
	return s, nil
}

// suggestNumber replaces err with advice if name is an archive or a disc, which hold many sounds.
func (l *Library) suggestNumber(name string, err error) error {
	if archive, archiveErr := l.OpenArchive(name); archiveErr == nil {
		archive.Close()
		return fmt.Errorf("%s is an archive: name one of its entries, as in %[1]s:0, or use ailtest extract", name)
	}
	if _, discErr := l.OpenDisc(l.Path(name)); discErr == nil {
		return fmt.Errorf("%s is a disc: name one of its audio tracks, as in %[1]s:2", name)
	}
	return err
}

// find returns the sound that name means, without checking yet that its files are sounds.
func (l *Library) find(name string) (*Sound, error) {
	numbered := numberedName.FindStringSubmatch(name)
	switch {
	case l.isFileName(name):
		return l.findFile(name)
	case name == Stdin && l.stdin != nil:
		content := io.NewSectionReader(l.stdin, 0, l.stdin.Size())
		return &Sound{Origin: "standard input", User: NoUser, Closer: io.NopCloser(nil), files: []*io.SectionReader{content}}, nil
	case effectNumber.MatchString(name):
		return findEntry(l.OpenGameArchive, EffectsArchive, name, "")
	case IsEntry(name):
		return findEntry(l.OpenArchive, numbered[1], numbered[2], numbered[3])
	case numbered != nil && numbered[3] == "":
		return l.findTrack(numbered[1], number(numbered[2]))
	case isMusicName(name):
		return l.findGameMusic(name)
	case strings.HasPrefix(name, "@"):
		if data := builtin.Sounds.Read(name[1:]); data != nil {
			return inMemory(name, data), nil
		}
		return nil, fmt.Errorf("%s is not a built-in sound: there are %s", name, strings.Join(Builtins(), " "))
	}
	return l.findFile(name) // It may be inside a disc image.
}

// number converts digits that one of the patterns above has matched, and which therefore fit an int.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func (l *Library) findFile(name string) (*Sound, error) {
	file, err := l.openFile(l.Path(name))
	if err != nil {
		return nil, err
	}
	return &Sound{Origin: file.Origin, User: NoUser, Closer: file, files: []*io.SectionReader{file.SectionReader}}, nil
}

func findEntry(open func(name string) (*Archive, error), name, index, part string) (*Sound, error) {
	archive, err := open(name)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	if part == "" {
		return archive.find(number(index), allParts)
	}
	return archive.find(number(index), number(part))
}

func (l *Library) findTrack(discName string, track int) (*Sound, error) {
	d, err := l.OpenDisc(l.Path(discName))
	if err != nil {
		return nil, err
	}
	audio, err := d.OpenTrack(track)
	if err != nil {
		return nil, err
	}
	origin := fmt.Sprintf("track %d of %s", track, discName)
	return &Sound{Origin: origin, User: NoUser, Closer: audio, parts: []decoder{audio}}, nil
}

// MusicPath returns the path to give PlayStream for a file, or for one of the game's pieces of
// music. It returns "" for a sound that is not a file of its own, which must be exported first.
func (l *Library) MusicPath(name string) (string, error) {
	path := l.Path(name)
	switch {
	case l.isFileName(name):
		return path, nil
	case isMusicName(name):
		return l.gameMusicPath(name)
	case name == Stdin, strings.HasPrefix(name, "@"), effectNumber.MatchString(name), numberedName.MatchString(name):
		return "", nil
	}
	if insideImage, err := l.openFile(path); err == nil {
		return "", insideImage.Close()
	}
	// No such file exists, but PlayStream also tries other extensions and the game's disc.
	return path, nil
}

// OpenMusic opens what PlayStream would play for name.
func (l *Library) OpenMusic(name string) (*Sound, error) {
	path, err := l.MusicPath(name)
	if err != nil {
		return nil, err
	}
	if path == "" {
		return l.Open(name)
	}
	return opened(l.findMusic(path))
}

// OpenGameMusic opens one of the game's pieces of music, such as TADPCM1.
func (l *Library) OpenGameMusic(name string) (*Sound, error) { return opened(l.findGameMusic(name)) }

// opened takes the results of a lookup, and opens the sound if one was found.
func opened(s *Sound, err error) (*Sound, error) {
	if err != nil {
		return nil, err
	}
	return s.open()
}

func (l *Library) findGameMusic(name string) (*Sound, error) {
	path, err := l.gameMusicPath(name)
	if err != nil {
		return nil, err
	}
	return l.findMusic(path)
}

func (l *Library) gameMusicPath(name string) (string, error) {
	game, err := l.Game()
	if err != nil {
		return "", err
	}
	return game.MusicPath(strings.ToUpper(name)), nil
}

func (l *Library) findMusic(path string) (*Sound, error) {
	music, err := l.finder.Open(path)
	if err != nil {
		return nil, l.suggestGame(err)
	}
	l.AddInput(music.Path)
	return &Sound{Origin: music.Origin, User: NoUser, Skipped: music.Skipped, Closer: music, parts: []decoder{music}}, nil
}

// suggestGame adds advice to an error if the reason may be that the game is elsewhere.
func (l *Library) suggestGame(err error) error {
	if l.game != nil && !l.game.Found {
		return fmt.Errorf("%w (name the game's folder with --game)", err)
	}
	return err
}
