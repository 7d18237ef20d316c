package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/internal/files"
)

// markerFile is in the game's folder in every release.
const markerFile = "LBA2.HQR"

// imageFolders are the places where the releases have the game's folder inside an image.
var imageFolders = []string{"LBA2", "TWINSEN", "."}

// gameDisc is a disc, and what its file system says about the game.
type gameDisc struct {
	*disc.Disc
	folders     []string // those of imageFolders that hold the markerFile
	unreadable  error    // why the file system could not be searched
	isOtherDisc bool     // whether it surely is not a disc of the game
}

// discPlace is where a disc is: a file that the host named, or else a folder to search.
type discPlace struct {
	path  string
	named bool
}

// openDisc opens the named disc, or searches a folder for the best one. An
// image of the game is better than any other.
func openDisc(tree *files.Tree, at discPlace) (*gameDisc, error) {
	if at.named {
		d, err := disc.Open(tree, at.path)
		if err != nil {
			return nil, fmt.Errorf("the named disc %w", err)
		}
		return inspect(d), nil
	}
	d := disc.Search(tree, at.path, func(d *disc.Disc) bool { return inspect(d).folders != nil })
	if d == nil {
		return nil, fmt.Errorf("no disc image in %s", at.path)
	}
	return inspect(d), nil
}

// inspect looks for the game on a disc. A second call for one disc reads nothing, because
// the disc remembers its directories.
func inspect(d *disc.Disc) *gameDisc {
	g := &gameDisc{Disc: d}
	volume, err := d.Mount()
	if err != nil { // There is only a sheet. If it starts with audio, it is a music CD's.
		g.unreadable = err
		g.isOtherDisc = d.Tracks[0].Number == 1 && d.Tracks[0].IsAudio()
		return g
	}
	defer volume.Close()
	for _, folder := range imageFolders {
		info, err := volume.Stat(path.Join(folder, markerFile))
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
	volume, err := d.Mount()
	if err != nil {
		return nil
	}
	defer volume.Close()
	for _, folder := range d.folders {
		entries, _ := fs.ReadDir(volume, path.Join(folder, dir))
		listing = append(listing, entries...)
	}
	return listing
}

// holdsThemes reports whether the image has, as a file, one of the themes that
// the US and Brazilian discs have as audio tracks.
func (d *gameDisc) holdsThemes() bool {
	return slices.ContainsFunc(d.list("MUSIC"), func(e fs.DirEntry) bool { return earlyTheme.MatchString(e.Name()) })
}

var earlyTheme = regexp.MustCompile(`(?i)^TADPCM[1-5]\.WAV$`)

// openFile opens a file of the image by its slash path below the game's folder.
// If there is no such file, the error is a notExistError.
func (d *gameDisc) openFile(name string) (*File, error) {
	volume, err := d.Mount()
	if err != nil {
		return nil, notExistError(err.Error())
	}
	err = notExistError(fmt.Sprintf("no %s inside %s", name, d))
	if d.folders == nil && d.unreadable != nil {
		err = d.unreadable
	}
	for _, folder := range d.folders {
		inside := path.Join(folder, name)
		file, openErr := volume.Open(inside)
		if content, isFile := file.(io.ReaderAt); isFile {
			info, _ := file.Stat() // That of a Volume's file never fails.
			return &File{io.NewSectionReader(content, 0, info.Size()), volume, fmt.Sprintf("/%s inside %s", inside, d), d.Image, info.ModTime()}, nil
		}
		if openErr != nil && !errors.Is(openErr, fs.ErrNotExist) {
			err = fmt.Errorf("%s: %w", d, openErr)
		}
	}
	volume.Close()
	return nil, err
}
