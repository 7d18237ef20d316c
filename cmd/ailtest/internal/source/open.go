package source

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goail/goail/internal/packfile"
	"github.com/goail/goail/internal/soundpack"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sound"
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
	return name != Stdin && !l.IsGameName(name) && l.isFile(l.Path(name))
}

// Open opens the sound that name means. For an archive or a disc, which hold many sounds, the error says how to name one.
func (l *Library) Open(name string) (*Sound, error) {
	s, err := opened(l.find(name))
	if err == nil {
		return s, nil
	}
	if archive, archiveErr := l.OpenArchive(name); archiveErr == nil {
		archive.Close()
		err = fmt.Errorf("%s is an archive: name one of its entries, as in %[1]s:0, or use ailtest extract", name)
	} else if _, discErr := l.OpenDisc(l.Path(name)); discErr == nil {
		err = fmt.Errorf("%s is a disc: name one of its audio tracks, as in %[1]s:2", name)
	}
	return nil, err
}

// find returns the sound that name means, without checking yet that its files are sounds.
func (l *Library) find(name string) (*Sound, error) {
	numbered, path := numberedName.FindStringSubmatch(name), l.Path(name)
	origin := path
	switch {
	case l.isFileName(name): // It is opened below.
	case name == Stdin && l.stdin != "":
		path, origin = l.stdin, "standard input"
	case effectNumber.MatchString(name):
		return findEntry(l.OpenGameArchive, EffectsArchive, number(name), "")
	case IsEntry(name):
		return findEntry(l.OpenArchive, numbered[1], number(numbered[2]), numbered[3])
	case numbered != nil && numbered[3] == "":
		return l.findTrack(numbered[1], number(numbered[2]))
	case isMusicName(name):
		return musicSound(l.FindMusic(l.gameMusicPath(name)))
	case strings.HasPrefix(name, "@"):
		if data := builtin.Sounds.Read(name[1:]); data != nil {
			return inMemory(name, data), nil
		}
		return nil, fmt.Errorf("%s is not a built-in sound: there are %s", name, strings.Join(Builtins(), " "))
	}
	file, err := l.OpenFile(path)
	if err != nil {
		return nil, err
	}
	return &Sound{Origin: origin, User: NoUser, closers: []io.Closer{file}, files: []*io.SectionReader{file.SectionReader}}, nil
}

// number converts digits that one of the patterns above has matched, and which therefore fit an int.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// findEntry reads an entry of the archive that open gives for name.
func findEntry(open func(name string) (*Archive, error), name string, index int, part string) (*Sound, error) {
	archive, err := open(name)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	return archive.find(index, part)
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
	return &Sound{Origin: fmt.Sprintf("track %d of %s", track, discName), User: NoUser, closers: []io.Closer{audio}, Parts: []sound.Source{audio}}, nil
}

// OpenOriginal opens the game's own sound for a key of a sound pack.
func (l *Library) OpenOriginal(key soundpack.Key) (*Sound, error) {
	if key.Folder == packfile.Music {
		return opened(musicSound(l.FindMusic(l.gameMusicPath(key.Name))))
	}
	archive, _ := key.Archive()
	return opened(findEntry(l.OpenGameArchive, archive, key.Number, ""))
}

// musicPath returns the path to give PlayStream for a file, or for one of the game's pieces of
// music. It returns "" for a sound that is not a file of its own.
func (l *Library) musicPath(name string) string {
	path := l.Path(name)
	switch {
	case l.isFileName(name):
		return path
	case isMusicName(name):
		return l.gameMusicPath(name)
	case name == Stdin, strings.HasPrefix(name, "@"), effectNumber.MatchString(name), numberedName.MatchString(name):
		return ""
	}
	if insideImage, err := l.OpenFile(path); err == nil {
		insideImage.Close()
		return ""
	}
	return path // No such file exists, but PlayStream also tries other extensions and the game's disc.
}

// OpenMusic opens what PlayStream would play for name.
func (l *Library) OpenMusic(name string) (*Sound, error) {
	if path := l.musicPath(name); path != "" {
		return opened(musicSound(l.FindMusic(path)))
	}
	return l.Open(name)
}

func (l *Library) gameMusicPath(name string) string {
	if game, err := l.Game(); err == nil {
		return game.MusicPath(strings.ToUpper(name))
	}
	return l.tree.Join(l.gameDir, "music", name) // The folder has gone, which the lookup reports.
}

// FindMusic finds the music that PlayStream would play for a path.
func (l *Library) FindMusic(path string) (*install.Music, error) {
	music, err := l.finder.Open(path)
	if err != nil {
		return nil, l.suggestGame(err)
	}
	l.AddInput(music.Path)
	return music, nil
}

// musicSound takes the results of FindMusic, and returns the music as a sound whose length has not been measured yet.
func musicSound(music *install.Music, err error) (*Sound, error) {
	if err != nil {
		return nil, err
	}
	return &Sound{Origin: music.Origin, User: NoUser, Skipped: music.Skipped, closers: []io.Closer{music}, Parts: []sound.Source{music}}, nil
}

// suggestGame adds advice to an error if the reason may be that the game is elsewhere.
func (l *Library) suggestGame(err error) error {
	if l.game != nil && !l.game.Found {
		return fmt.Errorf("%w (name the game's folder with --game)", err)
	}
	return err
}
