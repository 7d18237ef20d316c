package install

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/internal/files"
)

// markerFile is in the game's folder in every release but the demo, which has demoMarkerFile.
const markerFile, demoMarkerFile = "LBA2.HQR", "SCRSHOT.HQR"

// imageFolders are the places where the releases have the game's folder inside an image.
var imageFolders = []string{"LBA2", "TWINSEN", "."}

// gameDisc is the result of looking for a disc, and what the disc says about the game.
type gameDisc struct {
	*disc.Disc       // nil if there is none
	absent     error // why there is none
	failedRead error // If this is not nil, the search may have missed something, and is not remembered.

	folders     []string // those of imageFolders that hold the markerFile
	unreadable  error    // why the file system could not be searched
	isOtherDisc bool     // whether it surely is not a disc of the game
	rip         rip
}

// discPlace is where a disc is: a file that the host named, or else a folder to search.
type discPlace struct {
	path  string
	named bool
}

// openDisc opens the named disc, or searches a folder for the best one.
func openDisc(tree *files.Tree, at discPlace) *gameDisc {
	tree, failure := tree.Watch()
	g := chooseDisc(tree, at)
	if g.Disc != nil && !g.isOtherDisc {
		g.rip = rip{name: g.Sheet, hasThemes: slices.ContainsFunc(g.list("MUSIC"), isEarlyTheme)}
		if g.SheetErr != nil {
			g.rip.err = fmt.Errorf("%w: audio tracks need a rip with a good cue sheet", g.SheetErr)
		} else {
			g.rip.last = g.Tracks[len(g.Tracks)-1].Number
		}
	}
	g.failedRead = failure()
	return g
}

// chooseDisc prefers an image of the game, then a sheet beside the game's unpacked files, and then any other image.
func chooseDisc(tree *files.Tree, at discPlace) *gameDisc {
	if at.named {
		d, err := disc.Open(tree, at.path)
		if err != nil {
			return &gameDisc{absent: fmt.Errorf("the named disc %w", err)}
		}
		return inspect(d)
	}
	d, err := disc.Search(tree, at.path, func(d *disc.Disc) bool { return inspect(d).folders != nil })
	g := &gameDisc{absent: err}
	if d != nil {
		g = inspect(d)
	}
	if (d == nil || g.isOtherDisc) && tree.FindFolder(at.path).Find(markerFile) != nil {
		if sheet := disc.SearchSheet(tree, at.path); sheet != nil {
			return inspect(sheet)
		}
	}
	return g
}

// inspect looks for the game on a disc. A second call for one disc reads nothing, because
// the disc remembers its directories.
func inspect(d *disc.Disc) *gameDisc {
	g := &gameDisc{Disc: d}
	if d.Image == "" { // There is only a sheet. If it starts with audio, it is a music CD's.
		g.isOtherDisc = d.Tracks[0].Number == 1 && d.Tracks[0].IsAudio()
		return g
	}
	for _, folder := range imageFolders {
		info, err := d.Stat(path.Join(folder, markerFile))
		if err == nil && !info.IsDir() {
			g.folders = append(g.folders, folder)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			g.unreadable = fmt.Errorf("%s: %w", d, err)
		}
	}
	g.isOtherDisc = g.folders == nil && g.unreadable == nil
	return g
}

// list returns what can be read of a directory of the image, by its slash path below the game's folder.
func (d *gameDisc) list(dir string) (listing []fs.DirEntry) {
	for _, folder := range d.folders {
		entries, _ := fs.ReadDir(d, path.Join(folder, dir))
		listing = append(listing, entries...)
	}
	return listing
}

// isEarlyTheme reports whether a file in an image is one of the themes that the US and Brazilian discs have as audio tracks.
func isEarlyTheme(file fs.DirEntry) bool {
	return slices.Contains(audioTracks[BrazilianCD][:5], strings.TrimSuffix(strings.ToUpper(file.Name()), ".WAV"))
}

// openFile opens a file of the image by its slash path below the game's folder.
// If there is no such file, the error matches fs.ErrNotExist.
func (d *gameDisc) openFile(name string) (*File, error) {
	var err error = notExistError(fmt.Sprintf("no %s inside %s", name, d))
	if d.folders == nil && d.unreadable != nil {
		err = d.unreadable
	}
	for _, folder := range d.folders {
		inside := path.Join(folder, name)
		file, openErr := d.OpenFile(inside)
		if openErr == nil {
			info, _ := file.Stat() // It never fails.
			return &File{file.SectionReader, file, fmt.Sprintf("/%s inside %s", inside, d), d.Image, info.ModTime()}, nil
		}
		if !errors.Is(openErr, fs.ErrNotExist) {
			err = fmt.Errorf("%s: %w", d, openErr)
		}
	}
	return nil, err
}
