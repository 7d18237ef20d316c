package disc_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/internal/disctest"
	_ "github.com/goail/goail/internal/seeded"
	"pgregory.net/rapid"
)

func open(t *testing.T, folder files, name string) *disc.Disc {
	t.Helper()
	d, err := disc.Open(folder.FS(), name)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func openTrack(t *testing.T, d *disc.Disc, number int) *disc.Audio {
	t.Helper()
	audio, err := d.OpenTrack(number)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { audio.Close() })
	return audio
}

// hasTracks checks that the tracks from 2 on are exactly these pieces.
func hasTracks(t *testing.T, d *disc.Disc, pieces ...string) {
	t.Helper()
	for i, piece := range pieces {
		disctest.Hears(t, openTrack(t, d, i+2), piece)
	}
	if len(d.Tracks) != len(pieces)+1 {
		t.Errorf("%d tracks, want %d", len(d.Tracks), len(pieces)+1)
	}
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func inUTF16(order binary.AppendByteOrder) func(string) string {
	return func(cue string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + cue)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
}

// spellings are ways in which people and tools write the same cue sheet.
var spellings = map[string]func(string) string{
	"UTF-8 mark":            func(cue string) string { return "\ufeff" + cue },
	"UTF-16LE":              inUTF16(binary.LittleEndian),
	"UTF-16BE":              inUTF16(binary.BigEndian),
	"CRLF":                  replacing("\n", "\r\n"),
	"CR":                    replacing("\n", "\r"),
	"lower case":            strings.ToLower,
	"tabs and blanks":       replacing(" ", "\t", "\n", " \n\n"),
	"no-break spaces":       replacing(" ", "\u00a0"),
	"only INDEX 00":         replacing("INDEX 01", "INDEX 00"),
	"no INDEX for the data": replacing("    INDEX 01 00:00:00\n", ""),
	"no last line end":      strings.TrimSpace,
	"DOS padding":           func(cue string) string { return strings.TrimSpace(cue) + "\x1a\x00\x00" },
	"no quotes":             replacing(`"`, ""),
	"one quote":             replacing(`bin"`, "bin"),
	"curly quotes":          replacing(` "`, " “", `" `, "” "),
	"single quotes":         replacing(`"`, "'"),
	"no kind":               replacing(" BINARY", ""),
	"wrong kind":            replacing("BINARY", "WAVE"),
	"wrong order":           replacing("BINARY", "MOTOROLA"),
	"wrong mode":            replacing("MODE1/2352", "MODE1/2048"),
	"short numbers":         replacing("TRACK 0", "TRACK ", "INDEX 01 00:", "INDEX 1 0:"),
	"Windows path":          replacing("DISC.bin", `C:\My Rips\DISC.BIN`),
	"drive only":            replacing("DISC.bin", `D:DISC.bin`),
	"unquoted path":         replacing(`"DISC.bin"`, `/home/me/my rips/DISC.bin`),
	"PREGAP":                replacing("02 AUDIO\n", "02 AUDIO\nPREGAP 00:02:00\n", "  TRACK 04", "POSTGAP 00:02:00\nTRACK 04"),
	"FILE repeated":         replacing("  TRACK 05", "FILE \"DISC.bin\" BINARY\nTRACK 05"),
	"remarks": replacing("FILE", "REM TRACK 09 AUDIO\nTITLE \"FILE caf\xe9 \x85\"\nFILE",
		"AUDIO\n", "AUDIO ; music\nFLAGS DCP\nTITLE \"INDEX 01\"\n"),
}

func TestSheetsAsPeopleTypeThem(t *testing.T) {
	rip := disctest.Brazilian.Rip()
	for name, typed := range spellings {
		t.Run(name, func(t *testing.T) {
			// A second image and an odd name mean that only the FILE line can lead to the right image.
			folder := files{"DISC.bin": rip["DISC.bin"], "A.bin": rip["DISC.bin"], "x.cue": []byte(typed(string(rip["DISC.cue"])))}
			d := open(t, folder, "x.cue")
			if d.Image != "DISC.bin" {
				t.Errorf("the image is %q", d.Image)
			}
			hasTracks(t, d, disctest.Brazilian.AudioTracks...)
		})
	}
}

const dataTrack = "FILE DISC.bin BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00\n"

// badSheets maps each sheet to a part of the error that it must give, as a whole or for track 2.
var badSheets = map[string]string{
	"":                           "not a cue sheet",
	"TRACK 01 AUDIO":             "before any FILE",
	"FILE a\nINDEX 01 00:00:00":  "has no TRACK line",
	dataTrack + "FILE a":         "has no TRACK line",
	dataTrack + "TRACK 02 AUDIO": "track 2 has no INDEX 01",
	dataTrack + "TRACK 02 AUDIO\nINDEX 00 0:0:1\nINDEX 00 0:0:2": "a TRACK line is missing",
	dataTrack + "TRACK 01 AUDIO":                                 "must go up",
	dataTrack + "TRACK -1 AUDIO":                                 "from 1 to 99",
	dataTrack + "TRACK 99 AUDIO\nTRACK 100 AUDIO":                "too large",
	dataTrack + "TRACK 02 AUDOI":                                 `line 4, "TRACK 02 AUDOI"`,
	dataTrack + "INDEX 01 01:00:00":                              "a TRACK line is missing",
	dataTrack + "TRACK 02 AUDIO\nINDEX 01 00:60:00":              "mm:ss:ff",
	dataTrack + "TRACK 02 AUDIO\nINDEX 01 00:00:75":              "mm:ss:ff",
	dataTrack + "TRACK 02 AUDIO\nINDEX 01 99999999:0:0":          "mm:ss:ff",
	dataTrack + "INDEX 02 0:0:9\nTRACK 02 AUDIO\nINDEX 01 0:0:8": "after the previous INDEX",
}

func TestErrorsNameTheFaultInASheet(t *testing.T) {
	image := disctest.Raw(disctest.ISO(nil), 1)
	for sheet, cause := range badSheets {
		for _, name := range []string{"DISC.cue", "DISC.bin"} {
			d, err := disc.Open(files{"DISC.bin": image, "DISC.cue": []byte(sheet)}.FS(), name)
			if err == nil {
				_, err = d.OpenTrack(2)
			}
			disctest.Refused(t, err, "DISC.cue", cause)
		}
	}
}

func TestABadIndexInAnImageLosesOnlyTheTracksThatItDivides(t *testing.T) {
	rip := disctest.Brazilian.Rip()
	rip["DISC.cue"] = []byte(replacing("05 AUDIO\n    INDEX 01 00", "05 AUDIO\n    INDEX 01 OO")(string(rip["DISC.cue"])))
	d := open(t, rip, "DISC.bin")
	for i, piece := range disctest.Brazilian.AudioTracks {
		if number := i + 2; number == 4 || number == 5 {
			_, err := d.OpenTrack(number)
			disctest.Refused(t, err, "line 11", "mm:ss:ff")
		} else {
			disctest.Hears(t, openTrack(t, d, number), piece)
		}
	}
}

func TestSheetLimits(t *testing.T) {
	longest := dataTrack + strings.Repeat(" ", disc.MaxSheetSize-len(dataTrack))
	open(t, files{"a.cue": []byte(longest)}, "a.cue")
	for _, sheet := range []string{longest + " ", strings.Repeat("FILE a\nFILE b\n", 50)} {
		if _, err := disc.Open(files{"a.cue": []byte(sheet)}.FS(), "a.cue"); !errors.Is(err, disc.ErrTooLarge) {
			t.Errorf("got %v", err)
		}
	}
}

func TestTracksLieWhereTheSheetPutsThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want []disc.Track
		var cue, file string
		folder, at := files{}, 0
		for i := range rapid.IntRange(1, disc.MaxTracks).Draw(t, "tracks") {
			if i == 0 || rapid.Bool().Draw(t, "new file") {
				file, at = fmt.Sprintf("%d.bin", i), 0
				cue += fmt.Sprintf("FILE \"%s\" BINARY\n", file)
				folder[file] = nil
			} else {
				at += rapid.IntRange(1, 30000).Draw(t, "length")
				want[i-1].End = int64(at)
			}
			cue += fmt.Sprintf("  TRACK %02d AUDIO\n", i+1)
			if gap := rapid.IntRange(0, 150).Draw(t, "gap"); gap > 0 {
				cue += "    INDEX 00 " + disctest.Time(at) + "\n"
				at += gap
			}
			cue += "    INDEX 01 " + disctest.Time(at) + "\n"
			want = append(want, disc.Track{Number: i + 1, File: file, Start: int64(at), End: -1})
		}
		spelling := rapid.SampledFrom([]string{"UTF-16BE", "CR", "lower case", "no quotes", "remarks"}).Draw(t, "spelling")
		folder["a.cue"] = []byte(spellings[spelling](cue))
		d, err := disc.Open(folder.FS(), "a.cue")
		if err != nil || len(d.Tracks) != len(want) {
			t.Fatalf("%v, for %s", err, cue)
		}
		for i, got := range d.Tracks {
			if w := want[i]; got.Number != w.Number || got.File != w.File || got.Start != w.Start || got.End != w.End {
				t.Fatalf("got %+v, want %+v", got, w)
			}
		}
	})
}

func TestLinesInAnyOrderGiveSoundTracksOrErrors(t *testing.T) {
	rip := disctest.CD{AudioTracks: disctest.Pieces[:2], Missing: disctest.Pieces}.Rip().With("", files{"a.wav": wav("TADPCM1")})
	line := rapid.StringMatching(`FILE (DISC.bin|a.wav|gone|)|TRACK [0-4x] (AUDIO|MODE1|x)|INDEX [0-2x] 0:0:(0|1|2[0-6]|x)`)
	rapid.Check(t, func(rt *rapid.T) {
		sheet := strings.Join(rapid.SliceOfN(line, 0, 12).Draw(rt, "lines"), "\n")
		checkTracks(t, open(t, rip.With("", files{"DISC.cue": []byte(sheet)}), "DISC.bin"))
	})
}

func FuzzCue(f *testing.F) {
	cd := disctest.CD{AudioTracks: disctest.Pieces[:2], Missing: disctest.Pieces}
	rip := cd.Rip().With("", files{"a.wav": disctest.WAV(disctest.Tone("TADPCM1"))})
	for _, typed := range spellings {
		f.Add(typed(string(rip["DISC.cue"])))
	}
	for sheet := range badSheets {
		f.Add(sheet)
	}
	f.Add(dataTrack + "FILE a.wav WAVE\nTRACK 2 AUDIO\nINDEX 1 0:0:1\nTRACK 3 AUDIO\nINDEX 0 0:0:2\nFILE b\xe9 MP3\nINDEX 1 0:0:0")
	f.Fuzz(func(t *testing.T, sheet string) {
		checkTracks(t, open(t, rip.With("", files{"DISC.cue": []byte(sheet)}), "DISC.bin"))
	})
}

// checkTracks checks that each track that opens gives as many frames as its
// length says, and no more than two pieces have.
func checkTracks(t *testing.T, d *disc.Disc) {
	t.Helper()
	if (d.SheetErr == nil) == (len(d.Tracks) == 0) {
		t.Fatalf("%d tracks, and the error %v", len(d.Tracks), d.SheetErr)
	}
	for _, track := range d.Tracks {
		audio, err := d.OpenTrack(track.Number)
		if err != nil {
			continue
		}
		frames, err := audio.Length()
		got := len(disctest.Samples(t, audio)) / 2
		if err != nil || int64(got) != frames || got == 0 || got > 2*disctest.PieceFrames {
			t.Fatalf("track %d gave %d frames, and its length is %d, %v", track.Number, got, frames, err)
		}
	}
}
