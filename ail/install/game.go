package install

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"time"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/internal/files"
)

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
	// DiscErr says why Disc is nil, or names a file that could not be read while it was looked for.
	DiscErr error

	finder *Finder
	dirs   []string // Dir, and then the install's other folders that hold archives
}

// OpenGame finds the game in dir or in a folder below it where a release keeps
// its data, such as TWINSEN, Common, CommonClassic or Speedrun/Windows, in any
// letter case. A nil fsys means the operating system's files. If the game is
// not there, the error wraps [ErrNoGame].
func OpenGame(fsys fs.FS, dir string) (*Game, error) {
	game, err := NewFinder(fsys).Game(dir)
	if err == nil && !game.Found {
		if game.DiscErr != nil {
			dir = fmt.Sprintf("%s (%v)", dir, game.DiscErr)
		}
		return nil, fmt.Errorf("%s: %w", dir, ErrNoGame)
	}
	return game, err
}

// Game is like [OpenGame], but uses the disc that the Finder was given, if any.
// It fails only if dir is not a folder: see [Game.Found].
func (f *Finder) Game(dir string) (*Game, error) {
	top := f.tree.FindFolder(dir)
	if !top.Exists() {
		return nil, notExistError(dir + ": no such folder")
	}
	// A folder with both music and archives is best, then one with music, then one with archives.
	const withArchives, withMusic = 1, 2
	g, chosen, best := &Game{finder: f}, top, 0
	for _, folder := range dataFolders(top) {
		score := 0
		if folder.Find(markerFile) != nil || folder.Find(demoMarkerFile) != nil || folder.Find("SAMPLES.HQR") != nil {
			score |= withArchives
			g.dirs = append(g.dirs, folder.Path)
		}
		if looseRelease(folder) != Unknown {
			score |= withMusic
		}
		// A disc has both. Searching for one is slow, so it is done only where it could win.
		if best < withArchives|withMusic {
			if d := f.disc(discPlace{path: folder.Path}); d.Disc != nil && !d.isOtherDisc {
				score = withArchives | withMusic
			}
		}
		if score > best {
			chosen, best = folder, score
		}
	}
	g.Dir = chosen.Path
	g.dirs = append([]string{g.Dir}, slices.DeleteFunc(g.dirs, func(dir string) bool { return dir == g.Dir })...)
	d := f.disc(f.discFor(g.Dir))
	g.Disc, g.DiscErr, g.Release = d.Disc, cmp.Or(d.failedRead, d.absent), d.release()
	g.Found = best > 0 || d.Disc != nil && !d.isOtherDisc
	if g.Release == Unknown {
		g.Release = looseRelease(chosen)
	}
	return g, nil
}

// dataFolders returns top and the folders below it that may hold the game's data, the nearest first.
func dataFolders(top *files.Folder) []*files.Folder {
	all, depth := []*files.Folder{top}, []int{0}
	for i := 0; i < len(all) && depth[i] < maxDataDepth; i++ {
		for _, entry := range all[i].Entries {
			if !entry.Type().IsRegular() && dataFolderName.MatchString(entry.Name()) {
				all, depth = append(all, top.Tree.Folder(all[i].Join(entry.Name()))), append(depth, depth[i]+1)
			}
		}
	}
	return all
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
	// Path is the file that is really read: the image, for a file inside one.
	Path string

	modified time.Time
}

// OpenFile opens a file such as "VOX/EN_000.VOX", by a slash path in any letter
// case. It looks in Dir, then inside the disc image, and then in the install's
// other folders that hold archives. If none has it, the error is a [*LookupError].
func (g *Game) OpenFile(name string) (*File, error) {
	return retryIfChanged(g.finder, func() (*File, error) {
		l := lookup{finder: g.finder}
		for _, dir := range g.dirs {
			paths := g.finder.tree.Folder(dir).Paths(name)
			if paths == nil {
				l.note(NoFile, dir, errors.New("not in "+dir))
			}
			if file := tryPaths(&l, paths, g.finder.openLooseFile); file != nil {
				return file, nil
			}
			if dir != g.Dir {
				continue
			}
			if d := l.findDisc(dir); d.Disc != nil {
				file, err := d.openFile(name)
				if err == nil {
					return file, nil
				}
				l.noteInImage(d, err)
			}
		}
		return nil, l.err(name)
	})
}

// List returns the sorted names in a folder such as "VOX", from all the places where
// [Game.OpenFile] looks. Names that differ only in letter case are given once.
func (g *Game) List(dir string) []string {
	var listing []fs.DirEntry
	for _, top := range g.dirs {
		for _, path := range g.finder.tree.Folder(top).Paths(dir) {
			for _, entry := range g.finder.tree.Folder(path).Entries {
				listing = append(listing, entry)
			}
		}
	}
	listing = append(listing, g.finder.disc(g.finder.discFor(g.Dir)).list(dir)...)
	sameName := func(a, b files.Entry) bool { return a.Folded == b.Folded }
	return slices.CompactFunc(files.NewEntries(listing), sameName).Names()
}

func (f *Finder) openLooseFile(path string) (*File, error) {
	file, err := f.tree.OpenFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &File{file.SectionReader, file, path, path, file.Modified}, nil
}
