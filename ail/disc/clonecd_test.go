package disc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/soundtest"
)

// cloneSpellings are ways in which people and tools write the same control file.
var cloneSpellings = map[string]func(string) string{
	"as it is":        replacing(),
	"CRLF":            spellings["CRLF"],
	"UTF-16":          spellings["UTF-16LE"],
	"upper case":      strings.ToUpper,
	"spaces":          replacing("=", " = ", "[", "  [ ", "\n", "\t\n\n"),
	"comments":        replacing("[Disc]", "; Point=x\n[Disc] ; the disc", "0x00", "0x00 ; audio"),
	"decimal":         replacing("0x0", "0", "0xa2", "162"),
	"quoted or empty": replacing("0x00", `"0x00"`, "MODE=0", "MODE="),
	"two digits":      replacing("INDEX 1", "INDEX 01"),
	"other control":   replacing("Control=0x00", "Control=0x02", "Control=0x04", "Control=0x06"),
}

func TestCloneCD(t *testing.T) {
	for name, spell := range cloneSpellings {
		t.Run(name, func(t *testing.T) {
			for _, version := range []int{2, 3} {
				rip := disctest.US.CloneCD(version)
				// Bytes after the end that the table of contents gives are not music.
				folder := files{"Game.IMG": append(rip["DISC.img"], soundtest.RandomBytes(disctest.RawSector)...), "game.CCD": []byte(spell(string(rip["DISC.ccd"])))}
				hasTracks(t, open(t, folder, "game.CCD"), disctest.US.AudioTracks...)
				hasTracks(t, open(t, folder, "Game.IMG"), disctest.US.AudioTracks...)
			}
		})
	}
}

const cloneData = "[Entry 0]\nPoint=1\nControl=4\nPLBA=0\n"

func TestCloneCDTrackEndsAtTheNextGap(t *testing.T) {
	gap := soundtest.RandomBytes(2 * disctest.RawSector)
	hasTracks(t, open(t, files{
		"a.img": slices.Concat(disctest.Raw(disctest.ISO(nil), 1), raw("TADPCM1"), gap, raw("TADPCM2")),
		"a.ccd": []byte("[Entry 2]\nPoint=3\nPLBA=25\n[Entry 1]\nPoint=2\nPLBA=19\n" + cloneData + "[TRACK 3]\nINDEX 0=23\nINDEX 1=25"),
	}, "a.ccd"), "TADPCM1", "TADPCM2")
}

// badControlFiles maps each file to a part of the error that it must give.
var badControlFiles = map[string]string{
	"[CloneCD]":                                        "no [Entry] has a Point",
	"[Entry 4]\nPLBA=0":                                "[Entry 4] has no Point",
	"[Disc]\nTocEntries=9\n" + cloneData:               "1 of its 9",
	cloneData + "Point=2":                              "a [section] line is missing",
	cloneData + "[Entry 1]\nPoint=2":                   "track 2 has no PLBA",
	cloneData + "[Entry 1]\nPoint=2\nPLBA=-5":          "track 2 has no PLBA",
	cloneData + "[Entry 1]\nPoint=2\nPLBA=1,5":         `line 7, "PLBA=1,5"`,
	cloneData + "[Entry 1]\nPoint=2\nPLBA=99999999999": "whole number",
	cloneData + "[Entry 1]\nPoint=1\nPLBA=7":           "described twice",
	"[TRACK 1]\nINDEX 1=9\n[TRACK 2]\nINDEX 1=8":       "starts before the previous",
}

func TestErrorsNameTheFaultInAControlFile(t *testing.T) {
	for text, cause := range badControlFiles {
		folder := files{"a.img": disctest.Raw(disctest.ISO(nil), 1), "a.ccd": []byte(text)}
		_, err := disc.Open(folder.FS(), "a.ccd")
		disctest.Refused(t, err, "a.ccd", cause)
		_, err = open(t, folder, "a.img").OpenTrack(2)
		disctest.Refused(t, err, "a.ccd", cause)
	}
}

func FuzzCloneCD(f *testing.F) {
	rip := disctest.CD{AudioTracks: disctest.Pieces[:2], Missing: disctest.Pieces}.CloneCD(3)
	for _, spell := range cloneSpellings {
		f.Add(spell(string(rip["DISC.ccd"])))
	}
	for text := range badControlFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkTracks(t, open(t, rip.With("", files{"DISC.ccd": []byte(text)}), "DISC.img"))
	})
}
