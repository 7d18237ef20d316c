package disc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goail/goail/ail/internal/files"
)

// claim is how surely a cue sheet describes an image.
type claim int

const (
	noClaim    claim = iota
	fitsImage        // the image that it names is gone, and its tracks fit this one
	sharesStem       // the image that it names is gone, and this one is named alike
	namesImage
)

// maxGap is how far past the end of the file system the first audio track may
// start, in a sheet that is to be trusted by its fit alone.
const maxGap = 10 * sectorsPerSec

// dataFile returns the FILE that holds the first data track, or nil.
func (s *cueSheet) dataFile() *cueFile {
	for _, track := range s.tracks {
		if track.mode != audioMode {
			return track.start.file
		}
	}
	return nil
}

// claimOn says how surely the sheet describes d's image, and which FILE that is.
func (s *cueSheet) claimOn(d *Disc) (claim, *cueFile) {
	for _, file := range s.files {
		if file.path == d.Image {
			return namesImage, file
		}
	}
	data := s.dataFile()
	switch {
	case data == nil || data.path != "":
		return noClaim, nil
	case d.sharesStem(d.tree.Base(s.path)) || d.sharesStem(data.base()):
		return sharesStem, data
	case s.fits(d, data):
		return fitsImage, data
	}
	return noClaim, nil
}

func (d *Disc) sharesStem(base string) bool {
	return strings.EqualFold(files.Stem(base), files.Stem(d.tree.Base(d.Image)))
}

// fits reports whether the audio that the sheet places in data begins where
// d's file system ends, and lies within its image.
func (s *cueSheet) fits(d *Disc, data *cueFile) bool {
	var starts []int64
	for _, track := range s.tracks {
		if track.mode == audioMode && track.start.file == data {
			starts = append(starts, track.start.sector)
		}
	}
	if len(starts) == 0 {
		return true
	}
	gap := starts[0] - d.volumeSectors
	return gap >= 0 && gap <= maxGap && starts[len(starts)-1]*int64(d.SectorSize) < d.size
}

// chooseSheet gives d the tracks of the sheet that describes it best, or
// records why there is none. Faults are those of the sheets that could not be read.
func (d *Disc) chooseSheet(sheets []*cueSheet, faults []error) {
	type candidate struct {
		sheet   *cueSheet
		image   *cueFile
		claim   claim
		present int // how many of its tracks have their file
		alike   int // 1 if it is named like the image
	}
	var candidates []candidate
	for _, sheet := range sheets {
		c := candidate{sheet: sheet}
		if c.claim, c.image = sheet.claimOn(d); c.claim == noClaim {
			continue
		}
		for _, track := range sheet.tracks {
			if track.start.file == c.image || track.start.file.missing == nil {
				c.present++
			}
		}
		if d.sharesStem(d.tree.Base(sheet.path)) {
			c.alike = 1
		}
		candidates = append(candidates, c)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.claim, a.claim), cmp.Compare(b.present, a.present), cmp.Compare(b.alike, a.alike))
	})
	if len(candidates) == 0 {
		d.SheetErr = whyNoSheet(sheets, faults)
		return
	}
	best := candidates[0]
	for _, other := range candidates[1:] {
		if best.claim == fitsImage && !sameTracks(best.sheet, other.sheet) {
			d.SheetErr = fmt.Errorf("%s and %s differ, and neither names the image: correct the FILE line of the right one", best.sheet.path, other.sheet.path)
			return
		}
	}
	d.useSheet(best.sheet, best.image)
}

func whyNoSheet(others []*cueSheet, faults []error) error {
	const most = 3 // the folder may hold a whole collection
	err := errors.New("no cue sheet (.cue or .dat) beside the image describes it")
	for _, fault := range faults[:min(len(faults), most)] {
		err = fmt.Errorf("%w; %w", err, fault)
	}
	for _, other := range others[:min(len(others), most)] {
		err = fmt.Errorf("%w; %s describes %q", err, other.path, other.files[0].base())
	}
	return err
}

// chooseImage returns the disc of a sheet: without an image, if none is surely its own.
func (f *folder) chooseImage(sheet *cueSheet) *Disc {
	for _, file := range sheet.files {
		if d, err := openImage(f.tree, file.path); err == nil {
			return d.useSheet(sheet, file)
		}
	}
	var fitting []*Disc
	for _, d := range f.images() {
		switch claim, file := sheet.claimOn(d); claim {
		case sharesStem:
			return d.useSheet(sheet, file)
		case fitsImage:
			fitting = append(fitting, d)
		}
	}
	if len(fitting) == 1 {
		return fitting[0].useSheet(sheet, sheet.dataFile())
	}
	return (&Disc{tree: f.tree}).useSheet(sheet, nil)
}

func sameTracks(a, b *cueSheet) bool {
	return slices.EqualFunc(a.tracks, b.tracks, func(x, y cueTrack) bool {
		return x.number == y.number && x.start.sector == y.start.sector
	})
}

// useSheet gives d the sheet's tracks. Image is the FILE that stands for d's image, or nil.
func (d *Disc) useSheet(sheet *cueSheet, image *cueFile) *Disc {
	d.Sheet = sheet.path
	for i, track := range sheet.tracks {
		file := *track.start.file
		if track.start.file == image {
			file.path, file.missing = d.Image, nil
		}
		t := Track{Number: track.number, Mode: track.mode, File: file.path, Start: track.start.sector, End: -1, file: file}
		if i+1 < len(sheet.tracks) && sheet.tracks[i+1].first.file == track.start.file {
			t.End = sheet.tracks[i+1].first.sector
		}
		for _, other := range slices.Backward(sheet.tracks[:i+1]) {
			if other.mode == audioMode && other.first.file == track.start.file {
				t.firstAudio = other.first.sector
			}
		}
		d.Tracks = append(d.Tracks, t)
	}
	return d
}
