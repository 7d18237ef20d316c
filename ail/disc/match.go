package disc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/goail/goail/internal/files"
)

// sheetExtensions are in order of preference.
var sheetExtensions = []string{".cue", ".ccd", ".ins", ".dat"}

var errNoSheet = errors.New("no cue sheet (.cue, .ccd, .ins or .dat) beside the image describes it")

// match is how surely a sheet describes an image. People rename images, so
// a sheet whose own image is missing may match another.
type match int

const (
	noMatch      match = iota
	tracksFit          // Its own image is missing, and its tracks fit this one.
	similarName        // Its own image is missing, and this one differs only in its extension.
	namedBySheet       // This is its own image.
)

// maxGap is how many sectors after the end of the file system the first audio
// track may start, for a sheet to match by tracksFit.
const maxGap = 10 * sectorsPerSecond

// matchTo says how surely the sheet describes d's image, and which of its files stands for that image.
func (s *sheet) matchTo(d *Disc) (match, *sheetFile) {
	if d.image == nil {
		return s.matchToLostImage(d.tree), nil
	}
	data := s.dataFile()
	switch named := slices.IndexFunc(s.files, func(f *sheetFile) bool { return f.path == d.Image }); {
	case named >= 0:
		return namedBySheet, s.files[named]
	case data == nil || data.path != "":
		return noMatch, nil
	case d.hasStemOf(d.tree.Base(s.path)) || d.hasStemOf(data.base()):
		return similarName, data
	case s.fits(d.image, data):
		return tracksFit, data
	}
	return noMatch, nil
}

// matchToLostImage matches a sheet whose data track was in a file that is now missing, or is no longer an image.
func (s *sheet) matchToLostImage(tree *files.Tree) match {
	if data := s.dataFile(); data != nil && data.path != "" {
		if _, err := openImage(tree, data.path, maxHeaderSize); !errors.Is(err, errNotImage) {
			return noMatch
		}
		data.path, data.missing = "", fmt.Errorf("%q is no longer a disc image", data.base())
	} else if data == nil && s.tracks[0].number == 1 {
		return noMatch // It is a music CD's.
	}
	return similarName
}

// hasStemOf reports whether the image has this name, apart from letter case and the extension.
func (d *Disc) hasStemOf(name string) bool {
	return files.Stem(files.Fold(name)) == files.Stem(files.Fold(d.tree.Base(d.Image)))
}

// fits reports whether the audio tracks that the sheet places in data begin
// where the image's file system ends, and lie within the image.
func (s *sheet) fits(img *image, data *sheetFile) bool {
	inImage := slices.DeleteFunc(slices.Clone(s.tracks), func(t sheetTrack) bool { return !isAudioMode(t.mode) || t.start.file != data || t.fault != nil })
	if len(inImage) == 0 {
		return true
	}
	gap, lastStart := inImage[0].start.sector-img.volumeSectors, inImage[len(inImage)-1].start.sector
	return gap >= 0 && gap <= maxGap && lastStart*img.sectorSize < img.size
}

// withSheet returns a copy of d with the tracks of the sheet in folder that describes its image
// best, or with the reason why no sheet does. It stops at a sheet that names the image and has all its files.
func (d *Disc) withSheet(folder *files.Folder) *Disc {
	var best *Disc
	var bestMatch match
	var others []error   // what is wrong with the sheets that do not match
	var fitting []*sheet // the sheets that match by tracksFit
	for _, entry := range d.sheetCandidates(folder) {
		path := folder.Join(entry.Name())
		s, err := readSheet(folder, path)
		if err != nil {
			// Many .ins and .dat files have nothing to do with discs, and are not worth a mention.
			if ext := entry.Ext(); ext == ".cue" || ext == ".ccd" || !isNotASheet(err) {
				others = append(others, fmt.Errorf("%s: %w", path, err))
			}
			continue
		}
		m, imageFile := s.matchTo(d)
		switch m {
		case noMatch:
			others = append(others, fmt.Errorf("%s describes %q", path, s.files[0].base()))
			continue
		case tracksFit:
			fitting = append(fitting, s)
		}
		if with := d.withTracks(s, imageFile); m > bestMatch || m == bestMatch && with.presentTracks() > best.presentTracks() {
			best, bestMatch = with, m
		}
		if bestMatch == namedBySheet && best.presentTracks() == len(best.Tracks) && len(best.Tracks) > 1 {
			break
		}
	}
	withoutSheet := *d
	switch i := slices.IndexFunc(fitting, func(s *sheet) bool { return !sameTracks(s, fitting[0]) }); {
	case best == nil:
		withoutSheet.SheetErr = because(errNoSheet, append(unreadRips(folder), others...))
	case bestMatch == tracksFit && i >= 0:
		withoutSheet.SheetErr = fmt.Errorf("%s and %s differ, and neither names the image: correct the FILE line of the right one", fitting[0].path, fitting[i].path)
	default:
		return best
	}
	return &withoutSheet
}

// sheetCandidates returns the files in folder that may be sheets, the likeliest first.
func (d *Disc) sheetCandidates(folder *files.Folder) []files.Entry {
	rank := func(e files.Entry) int {
		if d.hasStemOf(e.Name()) {
			return slices.Index(sheetExtensions, e.Ext())
		}
		return slices.Index(sheetExtensions, e.Ext()) + len(sheetExtensions)
	}
	entries := slices.DeleteFunc(slices.Clone(folder.Entries), func(e files.Entry) bool { return e.IsDir() || !slices.Contains(sheetExtensions, e.Ext()) })
	slices.SortStableFunc(entries, func(a, b files.Entry) int { return rank(a) - rank(b) })
	return entries[:min(len(entries), maxCandidates)]
}

// presentTracks counts the tracks that have their file, and no fault in the sheet.
func (d *Disc) presentTracks() int {
	return len(slices.DeleteFunc(slices.Clone(d.Tracks), func(t Track) bool { return t.fileErr != nil }))
}

func sameTracks(a, b *sheet) bool {
	return slices.EqualFunc(a.tracks, b.tracks, func(x, y sheetTrack) bool {
		return x.number == y.number && x.start.sector == y.start.sector
	})
}

// chooseImage returns the disc that a sheet describes. If the file that the sheet
// names is missing, it looks for an image that was renamed. The disc has no image
// if none is found, or if several fit equally well.
func chooseImage(folder *files.Folder, s *sheet) *Disc {
	data := s.dataFile()
	switch {
	case data == nil: // The sheet lists only audio tracks.
	case data.path != "":
		if d, err := openImage(folder.Tree, data.path, maxHeaderSize); err == nil {
			return d.withTracks(s, data)
		}
	default:
		var fitting []*Disc
		d, found := search(folder, func(d *Disc) bool {
			m, _ := s.matchTo(d)
			if m == tracksFit {
				fitting = append(fitting, d)
			}
			return m == similarName
		})
		if !found && len(fitting) == 1 {
			d, found = fitting[0], true
		}
		if found {
			return d.withTracks(s, data)
		}
	}
	return (&Disc{tree: folder.Tree}).withTracks(s, nil)
}

// withTracks returns a copy of d with the sheet's tracks. The sheet's imageFile,
// which may be nil, stands for d's image.
func (d *Disc) withTracks(s *sheet, imageFile *sheetFile) *Disc {
	result := *d
	result.Sheet = s.path
	data := s.dataTrack()
	firstAudio := map[*sheetFile]int64{}
	for i, track := range s.tracks {
		file := track.start.file
		t := Track{
			Number: track.number, Mode: track.mode, File: file.path, Start: track.start.sector, End: cmp.Or(track.end, -1),
			fileKind: file.kind, fileErr: cmp.Or(track.fault, file.missing),
		}
		if file == imageFile {
			t.File, t.fileErr = d.Image, track.fault
		}
		if i+1 < len(s.tracks) && s.tracks[i+1].first.file == file {
			t.End = s.tracks[i+1].first.sector
		}
		if _, ok := firstAudio[track.first.file]; !ok && t.IsAudio() {
			firstAudio[track.first.file] = track.first.sector
		}
		if data.start.file == file {
			t.dataStart = data.start.sector
		}
		t.firstAudio = firstAudio[file]
		t.subchannel = d.SectorSize == subchannelSectorSize || hasSubchannel(data.mode) || hasSubchannel(track.mode)
		// A sheet that starts after track 1 has left the data track out.
		t.followsData = track.number > 1 && (i == 0 || !isAudioMode(s.tracks[i-1].mode))
		result.Tracks = append(result.Tracks, t)
	}
	return &result
}
