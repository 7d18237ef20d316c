// Package soundpack finds the sound packs in a folder, and says which of their files replaces a sound that the game plays.
// docs/modding.md describes packs.
package soundpack

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/internal/files"
	"github.com/goail/goail/internal/packfile"
)

// FolderName is the name of the folder of packs, in the game's data folder.
const FolderName = "soundpacks"

// silence has one silent frame, which replaces the later parts of a dubbed line.
//
//go:embed silence.wav
var silence embed.FS

// Config says where the packs and the game are.
type Config struct {
	// FS holds both, and Finder must look in the same one. Nil means the operating system's files.
	FS     fs.FS
	Finder *install.Finder
	// Dir is the folder of packs. GameDir is the game's data folder, or "" for the folder that holds Dir.
	Dir, GameDir string
	// Offline makes a line of dialogue wait for the index however long that takes.
	Offline bool
	// Report is told, once, of each pack or file that cannot be used.
	Report func(error)
}

// A Set is the packs of one folder, combined. It is safe for concurrent use. A nil Set has no packs.
type Set struct {
	// Packs are in the order of their names. Where two have the same sound, the later one wins.
	Packs []*Pack

	config     Config
	tree       *files.Tree
	sounds     map[Key]*Sound
	originals  originals
	secondLook sync.Once // It looks again for the archives that Load did not find.
}

// Load lists the packs, and opens none of their files. It returns nil if there is no pack.
func Load(config Config) *Set {
	s := &Set{config: config, tree: files.New(config.FS)}
	dir := s.tree.Abs(config.Dir)
	if s.Packs = findPacks(s.tree, dir, config.Report); s.Packs == nil {
		return nil
	}
	var all []*Sound
	for _, pack := range s.Packs {
		all = append(all, pack.Sounds...)
	}
	s.sounds = make(map[Key]*Sound, len(all))
	for _, sound := range all {
		s.sounds[sound.Key] = sound
	}
	o := &s.originals
	o.unfound, o.shared, o.lines = map[string][]*Sound{}, map[int]*Sound{}, make(map[fingerprint][]*original, len(all))
	for _, sound := range all {
		if name, _ := sound.Archive(); sound.Folder != packfile.Music && s.sounds[sound.Key] == sound {
			o.unfound[name] = append(o.unfound[name], sound)
		}
	}
	if config.GameDir == "" {
		config.GameDir = s.tree.Dir(dir)
	}
	s.config.GameDir = s.tree.Abs(config.GameDir)
	s.openArchives()
	return s
}

// Names returns the names of the packs.
func (s *Set) Names() (names []string) {
	if s != nil {
		for _, pack := range s.Packs {
			names = append(names, pack.Name)
		}
	}
	return names
}

// Find returns the sound that wins among those with this key, or nil.
func (s *Set) Find(key Key) *Sound {
	if s == nil {
		return nil
	}
	return s.sounds[key]
}

// Music opens the replacement for the music that PlayStream is given this name for. It returns nil if there is none.
func (s *Set) Music(name string) *install.Music {
	if s == nil {
		return nil
	}
	if parts := s.open(s.Find(Key{Folder: packfile.Music, Name: strings.ToUpper(files.Stem(s.tree.Base(name)))})); parts != nil {
		return parts[0]
	}
	return nil
}

// Sample opens the replacement for a sample with this user number, whose first or only file is data. It returns nil
// if there is none. If the replacement then proves unplayable, the caller tells fail, and the original plays from then on.
func (s *Set) Sample(user uint32, data []byte) (parts []*install.Music, fail func(error)) {
	if s == nil {
		return nil, nil
	}
	var sound *Sound
	var isLaterPart bool
	if user == sample.Dialogue {
		sound, isLaterPart = s.line(data)
	} else {
		sound = s.Effect(int(user))
	}
	if sound == nil || sound.failed.Load() {
		return nil, nil
	}
	if isLaterPart {
		silent, _ := install.NewFinder(silence).OpenFile("silence.wav") // The embedded file always opens.
		return []*install.Music{silent}, func(error) {}
	}
	return s.open(sound), func(err error) { s.fail(sound, fmt.Errorf("%s: %w", s.Path(sound), err)) }
}

// Path returns the path of a sound's first file.
func (s *Set) Path(sound *Sound) string { return s.tree.Join(sound.Dir, sound.Files[0]) }

// open opens the files of a sound. It returns nil if sound is nil, or cannot be played.
func (s *Set) open(sound *Sound) (parts []*install.Music) {
	if sound == nil || sound.failed.Load() {
		return nil
	}
	for _, name := range sound.Files {
		part, err := s.config.Finder.OpenFile(s.tree.Join(sound.Dir, name))
		if err != nil {
			s.fail(sound, err)
			for _, part := range parts {
				part.Close()
			}
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}

func (s *Set) fail(sound *Sound, err error) {
	if !sound.failed.Swap(true) {
		s.config.Report(fmt.Errorf("the original plays instead of %w", err))
	}
}
