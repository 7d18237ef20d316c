package disc

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goail/goail/ail/internal/files"
)

// folder is the place where images, cue sheets and track files lie together.
type folder struct {
	tree  files.Tree
	dir   string
	names []string // sorted
}

func readFolder(tree files.Tree, dir string) *folder {
	return &folder{tree, dir, tree.List(dir)}
}

// images returns a Disc without tracks for each image, the best first.
func (f *folder) images() []*Disc {
	var discs []*Disc
	for _, name := range f.names {
		if d, err := openImage(f.tree, f.tree.Join(f.dir, name)); err == nil {
			discs = append(discs, d)
		}
	}
	slices.SortStableFunc(discs, prefer)
	return discs
}

// prefer puts a raw image before a cooked one, then the larger, then, of two
// copies, the one with a cue sheet.
func prefer(a, b *Disc) int {
	return cmp.Or(cmp.Compare(b.SectorSize, a.SectorSize), cmp.Compare(b.size, a.size), cmp.Compare(len(b.Tracks), len(a.Tracks)))
}

// sheets returns the cue sheets, and what is wrong with those that cannot be read.
func (f *folder) sheets() (sheets []*cueSheet, faults []error) {
	for _, name := range f.names {
		ext := strings.ToLower(path.Ext(name))
		if ext != ".cue" && ext != ".dat" {
			continue
		}
		sheetPath := f.tree.Join(f.dir, name)
		sheet, err := f.readSheet(sheetPath)
		if err == nil {
			sheets = append(sheets, sheet)
		} else if ext == ".cue" || !errors.Is(err, errNotSheet) && !errors.Is(err, ErrTooLarge) { // a .dat may be anything
			faults = append(faults, fmt.Errorf("%s: %w", sheetPath, err))
		}
	}
	return sheets, faults
}

// readSheet parses a cue sheet of this folder and looks for its files.
func (f *folder) readSheet(name string) (*cueSheet, error) {
	file, err := f.tree.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.Size() > MaxSheetSize {
		return nil, fmt.Errorf("%w for a cue sheet: %d bytes, and the limit is %d", ErrTooLarge, file.Size(), MaxSheetSize)
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	sheet, err := parseCue(data)
	if err != nil {
		return nil, err
	}
	sheet.path = name
	for _, file := range sheet.files {
		file.path, file.missing = f.locate(file.base(), file != sheet.dataFile())
	}
	// One file under two names would give one track's music for another's.
	for _, file := range sheet.files {
		for _, other := range sheet.files {
			if file.missing == nil && file.path == other.path && !sameName(file.written, other.written) {
				file.missing = fmt.Errorf("%q and %q would both be %s", file.written, other.written, file.path)
			}
		}
	}
	return sheet, nil
}

// sameName ignores letter case. Unlike strings.EqualFold it tells apart the
// letters of a legacy code page.
func sameName(a, b string) bool {
	return a == b || utf8.ValidString(a) && strings.EqualFold(a, b)
}

var (
	foreignLetters = regexp.MustCompile(`[^\x00-\x7f]+`)
	soundExtension = regexp.MustCompile(`(?i)\.(wav|ogg)$`)
)

// locate finds the file that a sheet means by base.
func (f *folder) locate(base string, audio bool) (string, error) {
	if _, ok := slices.BinarySearch(f.names, base); ok {
		return f.tree.Join(f.dir, base), nil
	}
	outline := func(name string) string { return foreignLetters.ReplaceAllString(name, "?") }
	legacy := !utf8.ValidString(base)
	likenesses := []func(name string) bool{
		func(name string) bool { return sameName(base, name) },
		// A sheet does not name its code page, so only the ASCII letters can be compared.
		func(name string) bool {
			return (legacy || !utf8.ValidString(name)) && strings.EqualFold(outline(name), outline(base))
		},
		// People compress their tracks and leave the sheet as it was.
		func(name string) bool {
			return audio && strings.EqualFold(files.Stem(name), files.Stem(base)) && soundExtension.MatchString(name)
		},
	}
	for _, alike := range likenesses {
		var found []string
		for _, name := range f.names {
			if alike(name) {
				found = append(found, name)
			}
		}
		if slices.ContainsFunc(found, func(name string) bool { return !sameName(files.Stem(name), files.Stem(found[0])) }) {
			return "", fmt.Errorf("%q could be any of %q: save the cue sheet as UTF-8", base, found)
		}
		if len(found) > 0 {
			return f.tree.Join(f.dir, found[0]), nil
		}
	}
	return "", fmt.Errorf("%q is not beside the cue sheet", base)
}
