package disc

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/goail/goail/internal/files"
)

// maxCandidates is how many files each step of a search may open.
const maxCandidates = 100

// An image may have any name, so these only decide the order of a search.
var (
	imageExtensions = strings.Fields(".bin .img .iso .gog .mdf .mdx .nrg .cdi .raw .cdr .toast")
	otherExtensions = strings.Fields(`.hqr .ile .obl .vox .lba .smk .acf .exe .dll .so .dylib .com .bat .sh .drv .dig .mdi
		.wav .ogg .flac .opus .mp3 .mid .avi .mp4 .png .jpg .bmp .pcx .gif .ico .ttf .pdf
		.txt .log .cfg .conf .ini .json .xml .html .sav .sub .cue .ccd .zip .7z .rar`)
)

// Search returns the best image in dir for which wanted is true, and true. If
// there is none, it returns some other image or nil, and false. A raw image is
// better than a cooked one, and then the larger is.
//
// Search opens as few files as it can, and reads no sheet: see [Disc.WithSheet].
func Search(fsys fs.FS, dir string, wanted func(*Disc) bool) (d *Disc, isWanted bool) {
	tree := files.New(fsys)
	return search(tree.Folder(tree.Respell(tree.Abs(dir))), wanted)
}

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
	// Asking for the size of a few files is cheap, and lets them compete with the likely ones.
	if len(possible) <= maxCandidates {
		likely, possible = append(likely, possible...), nil
	}
	s := imageSearch{folder: folder, wanted: wanted, images: map[string]bool{}}
	for _, entries := range [][]files.Entry{likely, possible} {
		candidates := s.candidates(entries)
		if s.try(candidates, findBare) || s.try(candidates, findBehindHeader) {
			return s.best, true
		}
	}
	if s.try(s.candidates(unlikely), findBare) {
		return s.best, true
	}
	return s.unwanted, false
}

// imageSearch is the state of a search.
type imageSearch struct {
	folder *files.Folder
	wanted func(*Disc) bool

	images   map[string]bool // the paths of the images found so far
	best     *Disc           // of the wanted images
	unwanted *Disc           // the best of the others
}

// candidate is a file that may be an image.
type candidate struct {
	path       string
	size       int64
	likelihood int
}

// What a file's name and size say about it, from the most promising to the least.
const (
	wholeRawSectors = iota
	namedAsImage    // It may be raw too, if it was cut short.
	wholeCookedSectors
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

// try opens each candidate that could be better than the best image so far. It
// reports whether a wanted image has been found.
func (s *imageSearch) try(candidates []candidate, find imageFinder) bool {
	for _, c := range candidates {
		if s.images[c.path] || s.best != nil && !c.mayBeat(s.best.image) {
			continue
		}
		d, err := openImage(s.folder.Tree, c.path, find)
		if err != nil {
			continue
		}
		s.images[c.path] = true
		if s.wanted(d) {
			s.best = better(s.best, d)
		} else {
			s.unwanted = better(s.unwanted, d)
		}
	}
	return s.best != nil
}

// mayBeat reports whether the candidate could be better than best, if it is an image.
func (c candidate) mayBeat(best *image) bool {
	mayBeRaw, asLarge := c.likelihood <= namedAsImage, c.size >= best.size
	if best.isRaw() {
		return mayBeRaw && asLarge
	}
	return mayBeRaw || asLarge && c.likelihood == wholeCookedSectors
}

// better returns the better of two images. The first may be nil, and wins a tie.
func better(a, b *Disc) *Disc {
	var bWins bool
	switch {
	case a == nil:
		bWins = true
	case a.image.isRaw() != b.image.isRaw():
		bWins = b.image.isRaw()
	case a.image.size != b.image.size:
		bWins = b.image.size > a.image.size
	default: // Of two copies, take the one that a sheet describes.
		bWins = len(b.WithSheet().Tracks) > len(a.WithSheet().Tracks)
	}
	if bWins {
		return b
	}
	return a
}
