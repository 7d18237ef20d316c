package soundpack

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/files"
	"github.com/goail/goail/internal/packfile"
)

const (
	// MaxFiles is the most files that one pack may have in the folders that are read. A larger pack is refused.
	MaxFiles = 100_000
	// folderCost is how many files a folder counts as, because listing one takes about that much longer.
	folderCost = 100
)

var (
	errTooLarge = fmt.Errorf("it has more than %d files, or %d folders", MaxFiles, MaxFiles/folderCost)
	errLink     = errors.New("it is a link or a device, which a sound pack may not use: put the real file or folder here")
)

// A Key names one of the game's sounds.
type Key struct {
	// Folder is one of the three that package packfile names.
	Folder string
	// Name is, in upper case, the bank of a line of dialogue or the name of a piece of music.
	Name string
	// Number is that of an effect or a line.
	Number int
}

// A Sound is a pack's replacement for one of the game's sounds.
type Sound struct {
	Key
	Pack *Pack
	// Dir holds the files, which play in turn. There is only one, unless a line of dialogue is in numbered parts.
	Dir   string
	Files []string

	failed atomic.Bool // It could not be played, and that has been reported.
}

// A Pack is one folder of replacements.
type Pack struct {
	Name   string
	Sounds []*Sound
	// Unused has the paths of the sound files and folders whose name or place says nothing of what they replace.
	Unused []string
}

// A scanner lists one pack. It reads only the folders that a pack's layout has, and follows no link,
// so no pack can lead it outside the pack, in a circle, or deep.
type scanner struct {
	tree   *files.Tree
	report func(error)
	pack   *Pack
	cost   int // What has been listed so far, in files.
}

// list returns the entries of a folder that are not hidden, sorted by name whatever the letter case.
func (s *scanner) list(dir string) (files.Entries, error) {
	file, err := s.tree.Open(dir)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	folder, ok := file.(fs.ReadDirFile)
	if !ok {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	var entries []fs.DirEntry
	for s.cost += folderCost; err == nil && s.cost <= MaxFiles; {
		var batch []fs.DirEntry
		batch, err = folder.ReadDir(1024)
		entries, s.cost = append(entries, batch...), s.cost+len(batch)
	}
	if !errors.Is(err, io.EOF) {
		return nil, cmp.Or(err, errTooLarge)
	}
	// A zip from macOS has a folder __MACOSX, which only macOS hides.
	isHidden := func(e fs.DirEntry) bool { return packfile.IsHidden(e.Name()) || e.Name() == "__MACOSX" }
	return files.NewEntries(slices.DeleteFunc(entries, isHidden)), nil
}

// contents returns the names of the folders and of the sound files in dir.
func (s *scanner) contents(dir string) (folders, sounds []string, err error) {
	entries, err := s.list(dir)
	for _, entry := range entries {
		switch {
		case entry.IsDir():
			folders = append(folders, entry.Name())
		case !entry.Type().IsRegular():
			s.report(fmt.Errorf("%s: %w", s.tree.Join(dir, entry.Name()), errLink))
		case packfile.IsSound(entry.Name()):
			sounds = append(sounds, entry.Name())
		}
	}
	return folders, sounds, err
}

func isPackFolder(name string) bool {
	return slices.Contains([]string{packfile.Effects, packfile.Dialogue, packfile.Music}, files.Fold(name))
}

// scanPack adds the sounds below dir. If dir has none of a pack's folders, it looks for them up to deeper levels further down.
func (s *scanner) scanPack(dir string, deeper int) error {
	folders, sounds, err := s.contents(dir)
	s.addUnused(dir, sounds...)
	isPack := slices.ContainsFunc(folders, isPackFolder)
	for i := 0; i < len(folders) && err == nil; i++ {
		if below := s.tree.Join(dir, folders[i]); isPackFolder(folders[i]) {
			err = s.scanFolder(below, Key{Folder: files.Fold(folders[i])})
		} else if !isPack && deeper > 0 {
			err = s.scanPack(below, deeper-1)
		}
	}
	return err
}

// scanFolder adds the sounds of one of a pack's three folders, or of a bank of dialogue.
func (s *scanner) scanFolder(dir string, key Key) error {
	folders, sounds, err := s.contents(dir)
	switch {
	case key.Folder == packfile.Music:
		s.addUnused(dir, folders...)
		s.addMusic(dir, sounds)
	case key == Key{Folder: packfile.Dialogue}:
		s.addUnused(dir, sounds...)
		for i := 0; i < len(folders) && err == nil; i++ {
			key.Name = strings.TrimSuffix(strings.ToUpper(folders[i]), ".VOX")
			err = s.scanFolder(s.tree.Join(dir, folders[i]), key)
		}
	default:
		s.addUnused(dir, folders...)
		s.addNumbered(dir, key, sounds)
	}
	return err
}

func (s *scanner) addMusic(dir string, names []string) {
	used := map[string]bool{}
	for _, piece := range install.Names() {
		found := install.MusicFiles(piece, names)
		if found == nil { // A file such as TADPCM1.mp3 is taken too, so that the player is told why it does not play.
			found = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.EqualFold(files.Stem(name), piece) })
		}
		if len(found) > 0 {
			s.pack.Sounds = append(s.pack.Sounds, &Sound{Key: Key{Folder: packfile.Music, Name: piece}, Pack: s.pack, Dir: dir, Files: found[:1]})
			used[found[0]] = true
		}
	}
	s.addUnused(dir, slices.DeleteFunc(names, func(name string) bool { return used[name] })...)
}

// addNumbered adds effects, or the lines of one bank.
func (s *scanner) addNumbered(dir string, key Key, names []string) {
	type numbered struct {
		entry, part int
		name        string
	}
	// Of two files for one sound the later wins, so those that ailtest extract may have written come first.
	rank := func(file numbered) int {
		switch {
		case file.part > 0:
			return 0
		case file.name == packfile.Name(file.entry, 0, ".wav"):
			return 1
		}
		return 2
	}
	found := make([]numbered, 0, len(names))
	for _, name := range names {
		if entry, part, ok := packfile.Parse(name); ok {
			found = append(found, numbered{entry, part, name})
		} else {
			s.addUnused(dir, name)
		}
	}
	slices.SortStableFunc(found, func(a, b numbered) int {
		if a.entry != b.entry {
			return a.entry - b.entry
		}
		return cmp.Or(rank(a)-rank(b), a.part-b.part)
	})
	var last *Sound // The sound that a further part would belong to.
	for _, file := range found {
		key.Number = file.entry
		switch {
		case file.part <= 1:
			last = &Sound{Key: key, Pack: s.pack, Dir: dir, Files: []string{file.name}}
			s.pack.Sounds = append(s.pack.Sounds, last)
		case last != nil && last.Key == key && len(last.Files) == file.part-1 && file.part <= hqr.MaxParts:
			last.Files = append(last.Files, file.name)
		default:
			s.addUnused(dir, file.name)
		}
	}
}

func (s *scanner) addUnused(dir string, names ...string) {
	for _, name := range names {
		s.pack.Unused = append(s.pack.Unused, s.tree.Join(dir, name))
	}
}

// findPacks returns the packs in dir, in the order of their names. It reports those that cannot be used.
func findPacks(tree *files.Tree, dir string, report func(error)) (packs []*Pack) {
	// One listing of the folder above tells whether dir is there, in any letter case.
	if above, err := (&scanner{tree: tree}).list(tree.Dir(dir)); err == nil && tree.Dir(dir) != dir {
		found := above.Find(tree.Base(dir))
		if found == nil && !packfile.IsHidden(tree.Base(dir)) {
			return nil
		} else if found != nil {
			dir = tree.Join(tree.Dir(dir), found[0].Name())
		}
	}
	entries, err := (&scanner{tree: tree}).list(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		report(fmt.Errorf("%s: %w", dir, err))
	}
	for _, entry := range entries {
		s := scanner{tree: tree, report: report, pack: &Pack{Name: entry.Name()}}
		switch {
		case entry.IsDir():
			err = s.scanPack(tree.Join(dir, entry.Name()), 1)
		case !entry.Type().IsRegular():
			err = errLink
		case slices.Contains([]string{".zip", ".7z", ".rar"}, path.Ext(entry.Folded)):
			err = errors.New("it is still an archive: unpack it into a folder here")
		default:
			continue
		}
		if err == nil && len(s.pack.Sounds) == 0 {
			err = errors.New("a pack is a folder that holds, unpacked, sounds such as samples/13.flac, vox/EN_000/5.flac or music/TADPCM1.flac")
		}
		if err != nil {
			report(fmt.Errorf("%s is not used: %w", tree.Join(dir, entry.Name()), err))
		} else {
			packs = append(packs, s.pack)
		}
	}
	return packs
}
