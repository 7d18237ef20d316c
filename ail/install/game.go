package install

import (
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/ail/internal/files"
)

// ErrNoGame means that a folder holds none of the game's archives, music or discs.
var ErrNoGame error = absence("the game is not in this folder: it has no LBA2.HQR, SAMPLES.HQR, music or disc image")

// dataFolderName matches the folders that lead from the top of an install to
// the game's data, as in Common, Speedrun/Windows or X.app/Contents/Resources/game.
var dataFolderName = regexp.MustCompile(`(?i)^(common.*|classic|twinsen.*|lba2?|speedrun|windows|dos|game|data|.*\.app|contents|resources)$`)

// maxDataDepth is how far below the top of an install its data is looked for.
const maxDataDepth = 4

// Game is an installed copy of the game. It holds no file open, and is safe for concurrent use.
type Game struct {
	// Dir is the folder that was chosen: the one that the engine would run from.
	Dir string
	// Found reports whether there is any of the game's data in Dir or on Disc.
	Found bool
	// Release says which edition it is.
	Release Release
	// Disc is the disc that lookups use, or nil.
	Disc *disc.Disc

	finder *Finder
	others []string // the install's other folders that hold archives
}

// OpenGame finds the game in dir or in a folder below it where a release keeps
// its data, such as TWINSEN, Common, CommonClassic or Speedrun/Windows, in any
// letter case. A nil fsys means the operating system's files. If the game is
// not there, the error wraps [ErrNoGame].
func OpenGame(fsys fs.FS, dir string) (*Game, error) {
	game, err := NewFinder(fsys).Game(dir)
	if err == nil && !game.Found {
		return nil, fmt.Errorf("%s: %w", dir, ErrNoGame)
	}
	return game, err
}

// Game is like [OpenGame], but uses the disc that the Finder was given, if any.
// It fails only if dir is not a folder: see [Game.Found].
func (f *Finder) Game(dir string) (*Game, error) {
	top, ok := f.folder(f.tree.Abs(dir), 0)
	if !ok {
		return nil, absence(dir + ": no such folder")
	}
	g := &Game{Dir: top, finder: f}
	const withArchives, withMusic = 1, 2
	best := 0
	for _, folder := range f.dataFolders(top) {
		score := 0
		if f.holdsArchives(folder) {
			score |= withArchives
			g.others = append(g.others, folder)
		}
		if f.looseRelease(folder) != Unknown {
			score |= withMusic
		}
		if d, err := findDisc(f.tree, place{path: folder}); err == nil && !d.foreign {
			score = withArchives | withMusic
		}
		if score > best {
			g.Dir, best = folder, score
		}
	}
	g.others = slices.DeleteFunc(g.others, func(folder string) bool { return folder == g.Dir })
	if d, err := f.disc(g.Dir); err == nil {
		g.Disc, g.Release = d.Disc, d.release()
	}
	if g.Release == Unknown {
		g.Release = f.looseRelease(g.Dir)
	}
	g.Found = best > 0 || g.Disc != nil
	return g, nil
}

// dataFolders returns top and the folders below it that may hold the game's data, the nearest first.
func (f *Finder) dataFolders(top string) []string {
	all, level := []string{top}, []string{top}
	for range maxDataDepth {
		var below []string
		for _, dir := range level {
			for _, name := range f.tree.List(dir) {
				if dataFolderName.MatchString(name) {
					below = append(below, f.tree.Join(dir, name))
				}
			}
		}
		all, level = append(all, below...), below
	}
	return all
}

func (f *Finder) holdsArchives(dir string) bool {
	return slices.ContainsFunc(f.tree.List(dir), func(name string) bool {
		return strings.EqualFold(name, marker) || strings.EqualFold(name, "SAMPLES.HQR")
	})
}

// folder finds a folder, whose last levels elements may be in any letter case.
func (f *Finder) folder(path string, levels int) (string, bool) {
	for found := range f.tree.Spellings(path, levels) {
		if info, err := f.tree.Stat(found); err == nil && info.IsDir() {
			return found, true
		}
	}
	return "", false
}

// looseRelease tells a release by the names in its music folder.
func (f *Finder) looseRelease(root string) Release {
	present := map[string]bool{}
	for music := range f.tree.Spellings(f.tree.Join(root, "music"), 1) {
		for _, name := range f.tree.List(music) {
			present[strings.ToUpper(name)] = true
		}
	}
	for n := 1; n <= 6; n++ {
		if present[fmt.Sprintf("TRACK%d.OGG", n)] {
			return Steam
		}
	}
	for _, name := range Names() {
		if present[name+".WAV"] || present[name+".OGG"] {
			return LooseFiles
		}
	}
	return Unknown
}

// MusicPath returns the path by which the engine asks for one of [Names].
func (g *Game) MusicPath(name string) string {
	return g.finder.tree.Join(g.Dir, "music/"+name+".WAV")
}

// File is an open file of the game.
type File struct {
	*io.SectionReader
	io.Closer
	// Origin says, for people, where the file is.
	Origin string
}

// OpenFile opens a file such as "VOX/EN_000.VOX", by a slash path in any letter
// case: loose in the game's folder, or else inside its disc image.
func (g *Game) OpenFile(name string) (*File, error) {
	tree := g.finder.tree
	var failures causes
	for path := range tree.Spellings(tree.Join(g.Dir, name), strings.Count(name, "/")+1) {
		file, err := openLoose(tree, path)
		if err == nil {
			return file, nil
		}
		failures = append(failures, err)
	}
	if failures == nil {
		failures = causes{absence("not in " + g.Dir)}
	}
	d, err := g.finder.disc(g.Dir)
	if err == nil {
		var file *File
		if file, err = d.open(name); err == nil {
			return file, nil
		}
	}
	for _, dir := range g.others {
		for path := range tree.Spellings(tree.Join(dir, name), strings.Count(name, "/")+1) {
			if file, err := openLoose(tree, path); err == nil {
				return file, nil
			}
		}
	}
	return nil, fmt.Errorf("%s: %w: %w", name, ErrNotFound, append(failures, err))
}

func openLoose(tree files.Tree, path string) (*File, error) {
	file, err := tree.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &File{file.SectionReader, file.Closer, path}, nil
}
