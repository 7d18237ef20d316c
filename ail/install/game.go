package install

import (
	"fmt"
	"io"
	"strings"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/ail/internal/files"
)

// Game is an installed copy of the game, as tools see it.
type Game struct {
	// Dir is the folder that holds the music folder and the game's archives.
	Dir string
	// Release says which edition it is.
	Release Release
	// Disc is the disc that lookups use, or nil.
	Disc *disc.Disc

	finder *Finder
}

// Game examines the game in dir or, as Steam has it, in dir's Common folder.
// It fails only if dir is not a folder.
func (f *Finder) Game(dir string) (*Game, error) {
	root, ok := f.folder(f.tree.Abs(dir), 0)
	if !ok {
		return nil, absence(dir + ": no such folder")
	}
	if _, ok := f.folder(f.tree.Join(root, "music"), 1); !ok {
		if music, ok := f.folder(f.tree.Join(root, "Common/Music"), 2); ok {
			root = f.tree.Dir(music)
		}
	}
	g := &Game{Dir: root, finder: f}
	if d, err := f.disc(root); err == nil {
		g.Disc, g.Release = d.Disc, d.release()
	}
	if g.Release == Unknown {
		g.Release = f.looseRelease(root)
	}
	return g, nil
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
	return nil, fmt.Errorf("%s: %w: %w", name, ErrNotFound, append(failures, err))
}

func openLoose(tree files.Tree, path string) (*File, error) {
	file, err := tree.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &File{file.SectionReader, file.Closer, path}, nil
}
