package install

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Names returns the game's 25 pieces of music, indexed by the engine's number for each.
func Names() []string {
	names := slices.Clone(pressed[BrazilianCD])
	for n := 2; n <= 18; n++ {
		names = append(names, fmt.Sprintf("JADPCM%02d", n))
	}
	return append(names, "LOGADPCM")
}

// Release is an edition of the game, as its music lies on disk.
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

var releaseNames = map[Release]string{
	LooseFiles: "loose files", Steam: "Steam", GOG: "GOG",
	EuropeanCD: "European CD", USCD: "US CD", BrazilianCD: "Brazilian CD",
}

// String returns the release's name, for people.
func (r Release) String() string {
	if name, ok := releaseNames[r]; ok {
		return name
	}
	return "unknown"
}

const firstAudioTrack = 2

// pressed lists each release's audio tracks.
var pressed = map[Release][]string{
	GOG:         {"TADPCM6"},
	EuropeanCD:  {"TADPCM6"},
	USCD:        {"TADPCM2", "TADPCM3", "TADPCM4", "TADPCM5", "JADPCM01", "TADPCM6"},
	BrazilianCD: {"TADPCM1", "TADPCM2", "TADPCM3", "TADPCM4", "TADPCM5", "JADPCM01", "TADPCM6"},
}

// themesBeforeLast are files on the discs whose only audio track is TADPCM6.
var themesBeforeLast = pressed[BrazilianCD][:5]

// lastTrack returns the number of the sheet's last track, or 0 with no sheet.
func (d *gameDisc) lastTrack() int {
	if len(d.Tracks) == 0 {
		return 0
	}
	return d.Tracks[len(d.Tracks)-1].Number
}

func (d *gameDisc) release() Release {
	last := d.lastTrack()
	switch {
	case d.foreign:
		return Unknown
	case last == 8:
		return BrazilianCD
	case last == 7:
		return USCD
	case last > firstAudioTrack || d.roots == nil:
		return Unknown
	case strings.EqualFold(path.Ext(d.Image), ".gog"):
		return GOG
	case d.holdsThemes:
		return EuropeanCD
	}
	return Unknown
}

// trackOf returns the number of the audio track that holds a piece, or says
// why none does and what would help.
func (d *gameDisc) trackOf(piece string) (int, error) {
	release, last := d.release(), d.lastTrack()
	i := slices.Index(pressed[release], piece)
	remedy := fmt.Sprintf("put %s.WAV or .ogg in the music folder", piece)
	switch {
	case !slices.Contains(pressed[BrazilianCD], piece), release != Unknown && i < 0:
		if release == USCD && piece == "TADPCM1" {
			return 0, fmt.Errorf("the US CD has no %s at all: %s", piece, remedy)
		}
		return 0, fmt.Errorf("no audio track holds it: %s", remedy)
	case d.SheetErr != nil:
		return 0, fmt.Errorf("%w: audio tracks need a rip with a good cue sheet", d.SheetErr)
	case last < firstAudioTrack:
		return 0, fmt.Errorf("%s lists no audio tracks: rip the disc with them, or %s", d.Sheet, remedy)
	case last == firstAudioTrack && !d.holdsThemes:
		return 0, fmt.Errorf("%s has one audio track and its image no themes, so that track may be several pieces merged: "+
			"rip the disc with its tracks apart, or %s", d.Sheet, remedy)
	case release == Unknown:
		return 0, fmt.Errorf("%s ends at track %d, and the game's discs end at 2, 7 or 8: rip the whole disc, or %s", d.Sheet, last, remedy)
	}
	return firstAudioTrack + i, nil
}
