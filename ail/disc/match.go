package disc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	for _, file := range s.files {
		if file.path == d.Image {
			return namedBySheet, file
		}
	}
	data := s.dataFile()
	switch {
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
	var starts []int64
	for _, track := range s.tracks {
		if isAudioMode(track.mode) && track.start.file == data && track.fault == nil {
			starts = append(starts, track.start.sector)
		}
	}
	if len(starts) == 0 {
		return true
	}
	gap := starts[0] - img.volumeSectors
	return gap >= 0 && gap <= maxGap && starts[len(starts)-1]*img.sectorSize < img.size
}

// matchingSheet is a sheet that may describe an image.
type matchingSheet struct {
	*sheet
	match         match
	imageFile     *sheetFile
	presentTracks int // how many of its tracks have their file
}

// withSheet returns a copy of d with the tracks of the sheet in folder that describes its
// image best, or with the reason why no sheet does.
func (d *Disc) withSheet(folder *files.Folder) *Disc {
	matches, others := d.readSheets(folder)
	slices.SortStableFunc(matches, func(a, b matchingSheet) int {
		return cmp.Or(cmp.Compare(b.match, a.match), cmp.Compare(b.presentTracks, a.presentTracks))
	})
	withoutSheet := *d
	if len(matches) == 0 {
		withoutSheet.SheetErr = because(errNoSheet, append(unreadRips(folder), others...))
		return &withoutSheet
	}
	best := matches[0]
	for _, other := range matches[1:] {
		if best.match == tracksFit && !sameTracks(best.sheet, other.sheet) {
			withoutSheet.SheetErr = fmt.Errorf("%s and %s differ, and neither names the image: correct the FILE line of the right one", best.path, other.path)
			return &withoutSheet
		}
	}
	return d.withTracks(best.sheet, best.imageFile)
}

// readSheets reads the sheets beside the image, the likeliest first, until one
// names the image and has all its files. It returns those that match the image,
// and what is wrong with the others.
func (d *Disc) readSheets(folder *files.Folder) (matches []matchingSheet, others []error) {
	var namedLikeImage, namedOtherwise []files.Entry
	for _, ext := range sheetExtensions {
		for _, entry := range folder.Entries {
			switch {
			case !strings.HasSuffix(entry.Folded, ext) || entry.IsDir():
			case d.hasStemOf(entry.Name()):
				namedLikeImage = append(namedLikeImage, entry)
			default:
				namedOtherwise = append(namedOtherwise, entry)
			}
		}
	}
	entries := slices.Concat(namedLikeImage, namedOtherwise)
	for _, entry := range entries[:min(len(entries), maxCandidates)] {
		path := folder.Join(entry.Name())
		s, err := readSheet(folder, path)
		if err != nil {
			// Many .ins and .dat files have nothing to do with discs, and are not worth a mention.
			if ext := entry.Ext(); ext == ".cue" || ext == ".ccd" || !isNotASheet(err) {
				others = append(others, fmt.Errorf("%s: %w", path, err))
			}
			continue
		}
		m := matchingSheet{sheet: s}
		m.match, m.imageFile = s.matchTo(d)
		if m.match == noMatch {
			others = append(others, fmt.Errorf("%s describes %q", path, s.files[0].base()))
			continue
		}
		for _, track := range s.tracks {
			if track.fault == nil && (track.start.file == m.imageFile || track.start.file.missing == nil) {
				m.presentTracks++
			}
		}
		matches = append(matches, m)
		if m.match == namedBySheet && m.presentTracks == len(s.tracks) && len(s.tracks) > 1 {
			break
		}
	}
	return matches, others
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
		if found {
			return d.withTracks(s, data)
		}
		if len(fitting) == 1 {
			return fitting[0].withTracks(s, data)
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
	subchannel := d.SectorSize == subchannelSectorSize || data != nil && hasSubchannel(data.mode)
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
		if data != nil && data.start.file == file {
			t.dataStart = data.start.sector
		}
		t.firstAudio = firstAudio[file]
		t.subchannel = subchannel || hasSubchannel(track.mode)
		// A sheet that starts after track 1 has left the data track out.
		t.followsData = track.number > 1 && (i == 0 || !isAudioMode(s.tracks[i-1].mode))
		result.Tracks = append(result.Tracks, t)
	}
	return &result
}
