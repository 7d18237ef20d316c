package disc

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/goail/goail/internal/files"
)

// maxCandidates is how many files each step of a search may open.
const maxCandidates = 100

// An image may have any name, so these extensions only decide the order of a
// search. The first list has those of images, and the second those of other files.
var (
	imageExtensions = strings.Fields(".bin .img .iso .gog .mdf .mdx .nrg .cdi .raw .cdr .toast")
	otherExtensions = strings.Fields(`.hqr .ile .obl .vox .lba .smk .acf .exe .dll .so .dylib .com .bat .sh .drv .dig .mdi
		.wav .ogg .flac .opus .mp3 .mid .avi .mp4 .png .jpg .bmp .pcx .gif .ico .ttf .pdf
		.txt .log .cfg .conf .ini .json .xml .html .sav .sub .cue .ccd .zip .7z .rar .chd .toc .mds`)
)

// Search returns the best image in dir for which wanted is true, with its sheet. If there
// is none, it returns some other image, or else an error. A raw image is better than a cooked one,
// and then the larger is. Search opens as few files as it can, and passes over those that it cannot read.
func Search(fsys fs.FS, dir string, wanted func(*Disc) bool) (*Disc, error) {
	folder := files.New(fsys).FindFolder(dir)
	if d, _ := search(folder, wanted); d != nil {
		return d.withSheet(folder), nil
	}
	return nil, because(fmt.Errorf("no disc image in %s", dir), unreadRips(folder))
}

// SearchSheet returns the tracks of the best sheet in dir whose image was deleted or emptied, or nil.
func SearchSheet(fsys fs.FS, dir string) *Disc {
	folder := files.New(fsys).FindFolder(dir)
	if d := (&Disc{tree: folder.Tree}).withSheet(folder); d.SheetErr == nil {
		return d
	}
	return nil
}

// remedies say what to do with the kinds of rip that are not read, by their extension.
var remedies = map[string]string{
	".chd": "convert it with: chdman extractcd -i NAME.chd -o NAME.cue",
	".toc": "convert it with: toc2cue NAME.toc NAME.cue",
	".mds": "mount it, and rip it again as BIN and CUE",
	".zip": unpackRemedy, ".7z": unpackRemedy, ".rar": unpackRemedy,
}

const unpackRemedy = "if it holds a rip, unpack it"

// unreadRip returns an error with the remedy if the file is a kind of rip that is not read, and else nil.
func unreadRip(name string) error {
	if remedy := remedies[files.Fold(path.Ext(name))]; remedy != "" {
		return fmt.Errorf("%s is not read: %s", name, remedy)
	}
	return nil
}

func unreadRips(folder *files.Folder) (errs []error) {
	for _, entry := range folder.Entries {
		if err := unreadRip(entry.Name()); err != nil {
			errs = append(errs, err)
		}
	}
	return errs
}

// because adds the first few reasons to err. The folder may hold a whole collection of rips.
func because(err error, reasons []error) error {
	for _, reason := range reasons[:min(len(reasons), 3)] {
		err = fmt.Errorf("%w; %w", err, reason)
	}
	return err
}

// search is like Search, but the disc has no sheet. It reports whether the disc is wanted.
func search(folder *files.Folder, wanted func(*Disc) bool) (*Disc, bool) {
	var likely, possible, unlikely []files.Entry
	for _, entry := range folder.Entries {
		switch ext := entry.Ext(); {
		case entry.IsDir():
		case slices.Contains(imageExtensions, ext):
			likely = append(likely, entry)
		case slices.Contains(otherExtensions, ext):
			unlikely = append(unlikely, entry)
		default:
			possible = append(possible, entry)
		}
	}
	// Ranking a file takes a request for its size. Files with an unknown extension are
	// ranked together with the likely ones, unless there are too many for that.
	if len(possible) <= maxCandidates {
		likely, possible = append(likely, possible...), nil
	}
	s := imageSearch{folder: folder, wanted: wanted, images: map[string]bool{}}
	// No header is looked for in the unlikely files. That would read a megabyte of each of
	// the game's archives whenever a piece is missing from an install with no image.
	found := s.try(likely, 0, maxHeaderSize) || s.try(possible, 0, maxHeaderSize) || s.try(unlikely, 0)
	return s.best, found
}

// imageSearch is the state of a search.
type imageSearch struct {
	folder *files.Folder
	wanted func(*Disc) bool

	images map[string]bool // the paths of the images found so far
	best   *Disc           // Any wanted image is better than the others.
	found  bool            // whether best is wanted
}

// candidate is a file that may be an image.
type candidate struct {
	path       string
	size       int64
	likelihood int
}

// What a file's name and size say about it, from the most promising to the least.
const (
	wholeRawSectors    = iota // Its size is a multiple of a raw sector's.
	namedAsImage              // It has the extension of an image, and may be a raw one that was cut short.
	wholeCookedSectors        // Its size is a multiple of a cooked sector's.
	noSign
)

// candidates returns the entries that are large enough, the most promising first.
func (s *imageSearch) candidates(entries []files.Entry) []candidate {
	var all []candidate
	for _, entry := range entries {
		c := candidate{s.folder.Join(entry.Name()), s.folder.Size(entry), noSign}
		switch {
		case c.size <= firstDescriptor*blockSize:
			continue
		case c.size%rawSectorSize == 0 || c.size%subchannelSectorSize == 0:
			c.likelihood = wholeRawSectors
		case slices.Contains(imageExtensions, entry.Ext()):
			c.likelihood = namedAsImage
		case c.size%blockSize == 0:
			c.likelihood = wholeCookedSectors
		}
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.likelihood, b.likelihood), cmp.Compare(b.size, a.size))
	})
	return all[:min(len(all), maxCandidates)]
}

// try searches the entries with each limit on the size of a header in turn, until it has found a wanted
// image. From then on it opens only the files that could be better.
func (s *imageSearch) try(entries []files.Entry, maxHeaders ...int64) (found bool) {
	candidates := s.candidates(entries)
	for ; !s.found && len(maxHeaders) > 0; maxHeaders = maxHeaders[1:] {
		for _, c := range candidates {
			if s.images[c.path] || s.found && !c.mayBeat(s.best.image) {
				continue
			}
			if d, err := openImage(s.folder.Tree, c.path, maxHeaders[0]); err == nil {
				s.images[c.path] = true
				if wanted := s.wanted(d); wanted && !s.found || wanted == s.found && s.beatsBest(d) {
					s.best, s.found = d, wanted
				}
			}
		}
	}
	return s.found
}

// mayBeat reports whether the candidate could be better than best, if it is an image.
func (c candidate) mayBeat(best *image) bool {
	mayBeRaw, asLarge := c.likelihood <= namedAsImage, c.size >= best.size
	if best.isRaw() {
		return mayBeRaw && asLarge
	}
	return mayBeRaw || asLarge
}

// beatsBest reports whether d is better than the best image so far.
func (s *imageSearch) beatsBest(d *Disc) bool {
	switch {
	case s.best == nil:
		return true
	case d.image.isRaw() != s.best.image.isRaw():
		return d.image.isRaw()
	case d.image.size != s.best.image.size:
		return d.image.size > s.best.image.size
	}
	return len(d.withSheet(s.folder).Tracks) > len(s.best.withSheet(s.folder).Tracks) // Of two copies, take the one that a sheet describes.
}
