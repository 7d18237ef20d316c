package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/ail/internal/files"
)

// marker is the file by which the game's folder is known inside an image.
const marker = "LBA2.HQR"

var gameFolders = []string{"LBA2", "TWINSEN", "."}

// gameDisc is a disc, and what its file system says about the game.
type gameDisc struct {
	*disc.Disc
	roots       []string // the folders that hold the marker
	unreadable  error    // why there may be none
	foreign     bool     // it is surely not the game's
	holdsThemes bool     // as files
}

// findDisc opens the named disc, or searches a folder for the best one. An
// image of the game beats any other.
func findDisc(tree files.Tree, at place) (*gameDisc, error) {
	if at.named {
		d, err := disc.Open(tree.FS, at.path)
		if err != nil {
			return nil, fmt.Errorf("the named disc %w", err)
		}
		return inspect(d), nil
	}
	var best *gameDisc
	for dir := range tree.Spellings(at.path, 0) {
		for _, d := range disc.Search(tree.FS, dir) {
			g := inspect(d)
			if g.roots != nil {
				return g, nil
			}
			if best == nil {
				best = g
			}
		}
	}
	if best == nil {
		return nil, fmt.Errorf("no disc image in %s", at.path)
	}
	return best, nil
}

func inspect(d *disc.Disc) *gameDisc {
	g := &gameDisc{Disc: d}
	volume, err := d.Mount()
	if err != nil {
		g.unreadable = err
		g.foreign = d.Image == "" && d.Tracks[0].Number == 1 && d.Tracks[0].IsAudio() // a music CD
		return g
	}
	defer volume.Close()
	holds := func(name string) bool {
		info, err := fs.Stat(volume, name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			g.unreadable = fmt.Errorf("%s: %w", d, err)
		}
		return err == nil && !info.IsDir()
	}
	for _, root := range gameFolders {
		if !holds(path.Join(root, marker)) {
			continue
		}
		g.roots = append(g.roots, root)
		for _, theme := range themesBeforeLast {
			g.holdsThemes = g.holdsThemes || holds(path.Join(root, "MUSIC", theme+".WAV"))
		}
	}
	g.foreign = g.roots == nil && g.unreadable == nil
	return g
}

// absence is an fs.ErrNotExist in other words.
type absence string

func (a absence) Error() string { return string(a) }
func (absence) Unwrap() error   { return fs.ErrNotExist }

// open opens a file of the image by its slash path under the game's folder.
func (d *gameDisc) open(name string) (*File, error) {
	if d.roots == nil && d.unreadable != nil {
		return nil, d.unreadable
	}
	volume, err := d.Mount()
	if err != nil {
		return nil, err
	}
	err = absence(fmt.Sprintf("no %s inside %s", name, d))
	for _, root := range d.roots {
		inside := path.Join(root, name)
		file, openErr := volume.Open(inside)
		if content, ok := file.(sizedReader); ok {
			origin := fmt.Sprintf("/%s inside %s", inside, d)
			return &File{io.NewSectionReader(content, 0, content.Size()), volume, origin}, nil
		}
		if openErr != nil && !errors.Is(openErr, fs.ErrNotExist) {
			err = fmt.Errorf("%s: %w", d, openErr)
		}
	}
	volume.Close()
	return nil, err
}

// sizedReader is what a Volume's files are, and its directories are not.
type sizedReader interface {
	io.ReaderAt
	Size() int64
}
