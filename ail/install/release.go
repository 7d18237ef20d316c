package install

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/goail/goail/internal/files"
)

// Names returns the game's 25 pieces of music, indexed by the engine's number for each.
func Names() []string {
	names := slices.Clone(audioTracks[BrazilianCD])
	for n := 2; n <= 18; n++ {
		names = append(names, fmt.Sprintf("JADPCM%02d", n))
	}
	return append(names, "LOGADPCM")
}

// Release is an edition of the game. Each keeps its music in a different way.
type Release int

// The releases.
const (
	Unknown Release = iota
	LooseFiles
	Steam
	GOG
	EuropeanCD
	USCD
	BrazilianCD
)

// String returns the release's name, for people.
func (r Release) String() string {
	return cmp.Or(releaseNames[r], "unknown")
}

var releaseNames = map[Release]string{
	LooseFiles: "loose files", Steam: "Steam", GOG: "GOG",
	EuropeanCD: "European CD", USCD: "US CD", BrazilianCD: "Brazilian CD",
}

const firstAudioTrack = 2

// audioTracks lists the pieces that each release has as audio tracks, from firstAudioTrack on.
var audioTracks = map[Release][]string{
	GOG:         {"TADPCM6"},
	EuropeanCD:  {"TADPCM6"},
	USCD:        {"TADPCM2", "TADPCM3", "TADPCM4", "TADPCM5", "JADPCM01", "TADPCM6"},
	BrazilianCD: {"TADPCM1", "TADPCM2", "TADPCM3", "TADPCM4", "TADPCM5", "JADPCM01", "TADPCM6"},
}

// looseRelease tells the release of the game in a folder by the names in its music folder.
func looseRelease(game *files.Folder) Release {
	release := Unknown
	for _, path := range game.Paths("music") {
		music := game.Tree.Folder(path)
		for n := 1; n <= 6; n++ {
			if music.Find(fmt.Sprintf("track%d.ogg", n)) != nil {
				return Steam
			}
		}
		for _, piece := range Names() {
			if slices.ContainsFunc(looseNames(piece+".WAV"), func(name string) bool { return music.Find(name) != nil }) {
				release = LooseFiles
				break
			}
		}
	}
	return release
}

// lastTrack returns the number of the sheet's last track, or 0 if there is no sheet.
func (d *gameDisc) lastTrack() int {
	if len(d.Tracks) == 0 {
		return 0
	}
	return d.Tracks[len(d.Tracks)-1].Number
}

// release tells the release by the number of the last track, and by what the image holds.
func (d *gameDisc) release() Release {
	last := d.lastTrack()
	switch {
	case d.isOtherDisc:
		return Unknown
	case last == 8:
		return BrazilianCD
	case last == 7:
		return USCD
	case last > firstAudioTrack || d.folders == nil:
		return Unknown
	case strings.EqualFold(path.Ext(d.Image), ".gog"):
		return GOG
	case d.holdsThemes():
		return EuropeanCD
	}
	return Unknown
}

// trackOf returns the number of the audio track that holds a piece, or says why
// none does. The errors avoid naming the piece, so that a report can group the
// pieces that are missing for one reason.
func (d *gameDisc) trackOf(piece string) (int, error) {
	errNoTrack := errors.New("no audio track holds it")
	if !slices.Contains(audioTracks[BrazilianCD], piece) {
		return 0, errNoTrack // The Brazilian CD's tracks include those of every other release.
	}
	release, last := d.release(), d.lastTrack()
	i := slices.Index(audioTracks[release], piece)
	switch {
	case release == USCD && i < 0:
		return 0, fmt.Errorf("the US CD has no %s at all", piece)
	case release != Unknown && i < 0:
		return 0, errNoTrack
	case d.SheetErr != nil:
		return 0, fmt.Errorf("%w: audio tracks need a rip with a good cue sheet", d.SheetErr)
	case last < firstAudioTrack:
		return 0, fmt.Errorf("%s lists no audio tracks: rip the disc with them", d.Sheet)
	case last == firstAudioTrack && !d.holdsThemes():
		return 0, fmt.Errorf("%s has one audio track and its image has no themes, so that track may be several pieces merged: "+
			"rip the disc with its tracks apart", d.Sheet)
	case release == Unknown:
		return 0, fmt.Errorf("%s ends at track %d, and the game's discs end at 2, 7 or 8: rip the whole disc", d.Sheet, last)
	}
	return firstAudioTrack + i, nil
}
