package install

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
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
	Demo // the demo of 1997, which has only [DemoPieces] pieces of music
)

// DemoPieces is the number of pieces of music in the [Demo].
const DemoPieces = 9

// String returns the release's name, for people.
func (r Release) String() string {
	return cmp.Or(releaseNames[r], "unknown")
}

var releaseNames = map[Release]string{
	LooseFiles: "loose files", Steam: "Steam", GOG: "GOG",
	EuropeanCD: "European CD", USCD: "US CD", BrazilianCD: "Brazilian CD", Demo: "1997 demo",
}

// looseRelease tells the release of the game in a folder by the names in it and in its music folder.
func looseRelease(game *files.Folder) Release {
	var names []string
	for _, path := range game.Paths("music") {
		names = append(names, game.Tree.Folder(path).Names()...)
	}
	switch {
	case game.Find(demoMarkerFile) != nil && game.Find(markerFile) == nil:
		return Demo
	case slices.ContainsFunc(names, steamTheme.MatchString):
		return Steam
	case slices.ContainsFunc(Names(), func(piece string) bool { return MusicFiles(piece, names) != nil }):
		return LooseFiles
	}
	return Unknown
}

var steamTheme = regexp.MustCompile(`(?i)^track[1-6]\.ogg$`)

// release tells the release by the number of the last track, and by what the image holds.
func (d *gameDisc) release() Release {
	switch {
	case d.rip.last > firstAudioTrack:
		return cdByLastTrack[d.rip.last]
	case d.folders != nil && strings.EqualFold(path.Ext(d.Image), ".gog"):
		return GOG
	case d.rip.hasThemes:
		return EuropeanCD
	}
	return Unknown
}
