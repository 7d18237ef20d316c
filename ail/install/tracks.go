package install

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goail/goail/internal/files"
)

const firstAudioTrack = 2

// audioTracks lists the pieces that each CD has as audio tracks, from firstAudioTrack on.
// The Brazilian CD's include those of every other.
var audioTracks = map[Release][]string{
	EuropeanCD:  {"TADPCM6"},
	USCD:        {"TADPCM2", "TADPCM3", "TADPCM4", "TADPCM5", "JADPCM01", "TADPCM6"},
	BrazilianCD: {"TADPCM1", "TADPCM2", "TADPCM3", "TADPCM4", "TADPCM5", "JADPCM01", "TADPCM6"},
}

// cdByLastTrack tells the CDs apart by the number of their last track.
var cdByLastTrack = map[int]Release{2: EuropeanCD, 7: USCD, 8: BrazilianCD}

var errNoTrack = errors.New("no audio track holds it")

// A rip is what is known about a set of CD tracks.
type rip struct {
	name      string // for people
	last      int    // the number of the last track
	hasThemes bool   // whether the themes that only some CDs have as tracks are there as files
	err       error  // why the numbers of its tracks are unknown
}

// trackOf returns the number of the audio track that holds a piece, or says why
// none does. The errors avoid naming the piece, so that a report can group the
// pieces that are missing for one reason.
func (r rip) trackOf(piece string) (int, error) {
	cd := cdByLastTrack[r.last]
	i := slices.Index(audioTracks[cd], piece)
	switch {
	case !slices.Contains(audioTracks[BrazilianCD], piece):
		return 0, errNoTrack
	case r.err != nil:
		return 0, r.err
	case r.last < firstAudioTrack:
		return 0, fmt.Errorf("%s lists no audio tracks: rip the disc with them", r.name)
	case cd == Unknown:
		return 0, fmt.Errorf("%s ends at track %d, and the game's discs end at 2, 7 or 8: rip the whole disc", r.name, r.last)
	case cd == EuropeanCD && !r.hasThemes:
		return 0, fmt.Errorf("%s has one audio track and the other themes are not there as files, so that track may be several pieces merged: "+
			"rip the disc with its tracks apart", r.name)
	case cd == USCD && i < 0:
		return 0, fmt.Errorf("the US CD has no %s at all", piece)
	case i < 0:
		return 0, errNoTrack
	}
	return firstAudioTrack + i, nil
}

// holdsThemes reports whether the names in a music folder include a theme that the US CD has as a track.
// TADPCM1 does not count, because owners of that CD add it.
func holdsThemes(names []string) bool {
	return slices.ContainsFunc(audioTracks[USCD][:4], func(theme string) bool { return namedFiles(theme, names) != nil })
}

// trackNaming is the advice for a file that is named after a track. It names no piece,
// because that depends on the CD, and a wrong rename would give the wrong music.
const trackNaming = "CD tracks need their numbers on the disc, in two digits and from 02 on, as in track02.flac"

var (
	// rippedStem matches "track02", "lba2 (track 02)" and "02".
	rippedStem = regexp.MustCompile(`^(?:(?:[^.].*[^a-z])?track[ _-]*(\d\d)(?:\D|$)|(\d\d)$)`)
	// rippedExtensions are in the order in which they are tried. Those after .ogg do not
	// play, but their numbers count, and the error then names the file and its format.
	rippedExtensions = strings.Fields(".wav .flac .opus .ogg .mp3 .m4a .aac .wma .ape .wv .aif .aiff")
)

// rippedNumber returns the number of the CD track that a file is named after, or 0.
func rippedNumber(name string) int {
	name = strings.ToLower(name)
	m := rippedStem.FindStringSubmatch(files.Stem(name))
	if m == nil || !slices.Contains(rippedExtensions, path.Ext(name)) {
		return 0
	}
	number, _ := strconv.Atoi(m[1] + m[2])
	return number
}

// rippedFiles returns those of the names in a music folder that are the CD track of a piece, the best first.
// onDisc is what the disc adds, if there is one. The error is nil unless the folder holds tracks and none is the piece's.
func rippedFiles(piece string, names []string, onDisc rip) ([]string, error) {
	byNumber, first, last := map[int][]string{}, 100, 0
	for _, name := range names {
		if number := rippedNumber(name); number > 0 {
			byNumber[number], first, last = append(byNumber[number], name), min(first, number), max(last, number)
		}
	}
	if last == 0 {
		return nil, nil
	}
	// The disc's sheet knows the last track even if that one was not ripped.
	r := rip{name: "the set of tracks in the music folder", last: max(last, onDisc.last), hasThemes: onDisc.hasThemes || holdsThemes(names)}
	if first != firstAudioTrack {
		r.err = fmt.Errorf("%s starts at %02d: %s", r.name, first, trackNaming)
	}
	number, err := r.trackOf(piece)
	if err == nil && byNumber[number] == nil {
		err = fmt.Errorf("%s lacks track %02d", r.name, number)
	}
	rank := func(name string) int { return slices.Index(rippedExtensions, strings.ToLower(path.Ext(name))) }
	slices.SortStableFunc(byNumber[number], func(a, b string) int { return rank(a) - rank(b) })
	return byNumber[number], err
}
