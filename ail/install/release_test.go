package install_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/disctest"
)

func TestNamesAreInTheEnginesOrder(t *testing.T) {
	if got := install.Names(); !slices.Equal(got, disctest.Pieces) {
		t.Errorf("got %q", got)
	}
}

// cutSheetAt returns the rip with its cue sheet cut off before the given line.
func cutSheetAt(rip files, line string) files {
	cue, _, _ := bytes.Cut(rip["DISC.cue"], []byte(line))
	return rip.With("", files{"DISC.cue": cue})
}

// looseBut returns a game that was copied out of its disc, without some pieces.
func looseBut(pieces []string) files {
	game := disctest.Loose().With("", files{"LBA2.HQR": nil})
	for _, piece := range pieces {
		delete(game, "music/"+piece+".WAV")
	}
	return game
}

// ripped returns the pieces as tracks that are numbered from first on.
func ripped(pattern string, first int, pieces []string) files {
	tracks := files{}
	for i, piece := range pieces {
		tracks[fmt.Sprintf(pattern, first+i)] = wav(piece)
	}
	return tracks
}

// Whichever line of a sheet is lost or garbled, no piece gives another's music, and a sheet with a file for each track loses at most two.
func TestABadLineNeverGivesTheWrongMusic(t *testing.T) {
	for _, cd := range []disctest.CD{disctest.US, disctest.Brazilian} {
		apart := cutSheetAt(cd.Rip(), "  TRACK 02").With("", ripped("%d.wav", 2, cd.AudioTracks))
		for i := range cd.AudioTracks {
			apart["DISC.cue"] = fmt.Appendf(apart["DISC.cue"], "FILE %d.wav WAVE\nTRACK %02[1]d AUDIO\nINDEX 01 00:00:00\n", i+2)
		}
		for mostLost, rip := range map[int]files{2: apart, len(cd.AudioTracks): cd.Rip()} {
			lines := strings.Split(strings.TrimSpace(string(rip["DISC.cue"])), "\n")
			for i, line := range lines {
				for _, bad := range []string{"", "x" + strings.TrimSpace(line), line + "\n" + line, line + "9", strings.Replace(line, " 0", " O", 1), strings.Replace(line, "TRACK 04", "TRACK 05", 1)} {
					sheet := strings.Join(slices.Replace(slices.Clone(lines), i, i+1, bad), "\n")
					f, lost := install.NewFinder(rip.With("", files{"DISC.cue": []byte(sheet)}).FS()), 0
					for _, piece := range cd.AudioTracks {
						music, err := f.Open("music/" + piece + ".WAV")
						if err != nil {
							lost++
						} else if !slices.Equal(disctest.Samples(t, music), disctest.Tone(piece)) {
							t.Errorf("%s is other music with %q in line %d", piece, bad, i+1)
						}
					}
					if lost > mostLost {
						t.Errorf("%d pieces are lost with %q in line %d", lost, bad, i+1)
					}
				}
			}
		}
	}
}

func TestMusicFiles(t *testing.T) {
	names := []string{"track08.ogg", "Track 02.ogg", "track02.flac", "track1.ogg", "tadpcm1.opus", "TADPCM1.mp3", "track03.flac"}
	if got, want := install.MusicFiles("TADPCM1", names), []string{"tadpcm1.opus", "track1.ogg", "track02.flac", "Track 02.ogg"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestListJoinsLooseFilesAndThoseInTheImage(t *testing.T) {
	cd := disctest.US
	cd.Extra = files{"VOX/EN_000.VOX": nil, "VOX/FR_000.VOX": nil}
	game, err := install.OpenGame(cd.Rip().With("vox", files{"en_000.vox": nil, "DE_001.VOX": nil}).FS(), ".")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := game.List("VOX"), []string{"DE_001.VOX", "EN_000.VOX", "FR_000.VOX"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryReleasePlaysItsOwnMusicAndNoOther(t *testing.T) {
	last, brazilian := []string{"TADPCM6"}, disctest.Brazilian.AudioTracks
	lost := disctest.CD{AudioTracks: last, Missing: []string{"TADPCM2", "JADPCM05"}}
	otherGame := disctest.Brazilian.Rip()
	otherGame["DISC.bin"] = bytes.Replace(otherGame["DISC.bin"], []byte("LBA2.HQR"), []byte("RESS.HQR"), 1)
	tracksOnly := files{"DISC.cue": []byte("FILE data.bin BINARY\nTRACK 1 MODE1/2352\nINDEX 1 0:0:0\nFILE 2.wav\nTRACK 2 AUDIO\nINDEX 1 0:0:0"), "2.wav": wav("TADPCM2")}
	withoutThemes, unpacked := looseBut(brazilian), looseBut(last).With("", disctest.European.GOG())
	delete(unpacked, "LBA2.GOG")
	for name, c := range map[string]struct {
		folder  files
		release string
		lacks   []string
		cause   string
	}{
		"Steam":                             {disctest.Steam(), "Steam", nil, ""},
		"loose":                             {disctest.Loose(), "loose files", nil, ""},
		"GOG":                               {disctest.European.GOG(), "GOG", nil, ""},
		"GOG, files lost":                   {lost.GOG(), "GOG", lost.Missing, "in the music folder"},
		"European":                          {disctest.European.Rip(), "European CD", nil, ""},
		"MODE2 big-endian":                  {disctest.CD{AudioTracks: last, Mode2: true, BigEndian: true}.Rip(), "European CD", nil, ""},
		"European, cooked":                  {files{"lba2": disctest.European.ISO()}, "European CD", last, "no cue sheet"},
		"European, no CD audio":             {cutSheetAt(disctest.European.Rip(), "  TRACK 02"), "European CD", last, "lists no audio tracks"},
		"US":                                {disctest.US.Rip(), "US CD", []string{"TADPCM1"}, "the US CD has no TADPCM1"},
		"US, merged":                        {cutSheetAt(disctest.US.Rip(), "  TRACK 03"), "unknown", brazilian, "several pieces merged"},
		"US, cut short":                     {cutSheetAt(disctest.US.Rip(), "  TRACK 06"), "unknown", brazilian, "ends at track 5"},
		"Brazilian":                         {disctest.Brazilian.Rip(), "Brazilian CD", nil, ""},
		"US, CloneCD":                       {disctest.US.CloneCD(3), "US CD", []string{"TADPCM1"}, "the US CD has no TADPCM1"},
		"European, CloneCD 2":               {disctest.European.CloneCD(2), "European CD", nil, ""},
		"raw beats cooked":                  {disctest.Brazilian.Rip().With("", files{"A.iso": disctest.European.ISO()}), "Brazilian CD", nil, ""},
		"another game":                      {otherGame, "unknown", disctest.Pieces, "holds no LBA2.HQR"},
		"beside another":                    {otherGame.With("", files{"lba2.iso": disctest.European.ISO()}), "European CD", last, "no cue sheet"},
		"GOG, image deleted":                {unpacked, "loose files", nil, ""},
		"GOG, image emptied":                {unpacked.With("", files{"LBA2.GOG": nil}), "loose files", nil, ""},
		"GOG, image zeroed":                 {unpacked.With("", files{"LBA2.GOG": make([]byte, 99000)}), "loose files", nil, ""},
		"GOG, unpacked beside another game": {unpacked.With("", otherGame), "loose files", nil, ""},
		"US, image deleted":                 {withoutThemes.With("", files{"DISC.cue": disctest.US.Rip()["DISC.cue"]}), "US CD", brazilian, ""},
		"US, merged and unpacked":           {withoutThemes.With("", tracksOnly).With("music", files{"TADPCM1.WAV": wav("TADPCM1")}), "loose files", brazilian[1:], "merged"},
		"another game's sheet":              {withoutThemes.With("", otherGame), "loose files", brazilian, "holds no LBA2.HQR"},
		"US, ripped":                        {withoutThemes.With("music", ripped("track%02d.ogg", 2, brazilian[1:])), "loose files", brazilian[:1], "the US CD has no"},
		"Brazilian, ripped":                 {withoutThemes.With("MUSIC", ripped("LBA2 (Track %02d).FLAC", 2, brazilian)), "loose files", nil, ""},
		"European, ripped":                  {files{"a.iso": disctest.European.ISO()}.With("music", ripped("%02d.opus", 2, last)), "European CD", nil, ""},
		"European, unpacked and ripped":     {looseBut(last).With("music", ripped("Track %02d.wav", 2, last)), "loose files", nil, ""},
		"ripped from 01":                    {withoutThemes.With("music", ripped("track%02d.ogg", 1, brazilian)), "loose files", brazilian, "starts at 01"},
		"ripped in part":                    {withoutThemes.With("music", ripped("track%02d.ogg", 2, brazilian[:4])), "loose files", brazilian, "ends at track 5"},
		"ripped and merged":                 {withoutThemes.With("music", ripped("track%02d.ogg", 2, brazilian[1:2])), "loose files", brazilian, "merged"},
		"ripped, the last as MP3": {withoutThemes.With("music", ripped("track%02d.ogg", 2, brazilian[:6])).With("music", files{"track08.mp3": nil, "._track01.ogg": nil, "track01.bin": nil}),
			"loose files", last, "track08.mp3"},
		"ripped but for the sheet's last": {withoutThemes.With("music", ripped("track%02d.ogg", 2, brazilian[:6])).With("", files{"DISC.cue": disctest.Brazilian.Rip()["DISC.cue"]}),
			"Brazilian CD", last, "lacks track 08"},
		"the demo": {disctest.Loose().With("", files{"scrshot.hqr": nil}), "1997 demo", nil, ""},
		"no image": {tracksOnly, "unknown", disctest.Pieces, "no disc image in game"},
	} {
		t.Run(name, func(t *testing.T) {
			f := install.NewFinder(files{}.With("game", c.folder).FS())
			game, err := f.Game("game")
			if err != nil || game.Release.String() != c.release {
				t.Fatalf("got %+v, %v", game, err)
			}
			for _, piece := range install.Names() {
				if slices.Contains(c.lacks, piece) {
					absent(t, f, game.MusicPath(piece), c.cause)
				} else {
					plays(t, f, game.MusicPath(piece), piece)
				}
			}
		})
	}
}

func TestTracksPlayDespiteADamagedFileSystem(t *testing.T) {
	rip := disctest.Brazilian.Rip()
	rip["DISC.bin"][disctest.RootSector*disctest.RawSector+16] = 1
	f := install.NewFinder(rip.FS())
	plays(t, f, "music/TADPCM3.WAV", "TADPCM3")
	absent(t, f, "music/JADPCM02.WAV", "damaged directory")
}

func TestNamedSheetWithoutItsImage(t *testing.T) {
	rest := "\nINDEX 1 0:0:0\nFILE 8.wav\nTRACK 8 AUDIO\nINDEX 1 0:0:0"
	f := install.NewFinder(files{
		"game.cue": []byte("FILE gone\nTRACK 1 MODE1/2352" + rest), "album.cue": []byte("FILE gone\nTRACK 1 AUDIO" + rest), "8.wav": wav("TADPCM6"),
	}.FS())
	f.SetDiscImage("game.cue")
	plays(t, f, "music/TADPCM6.WAV", "TADPCM6")
	f.SetDiscImage("album.cue")
	absent(t, f, "music/TADPCM6.WAV", "not a disc of the game")
	playsTrack(t, f, 8, "TADPCM6")
}

func TestOggMusicHasALength(t *testing.T) {
	ogg, err := os.ReadFile("../disc/testdata/sweep.ogg")
	if err != nil {
		t.Fatal(err)
	}
	f := install.NewFinder(disctest.European.GOG().With("", files{"LBA2.OGG": ogg, "music/track1.ogg": ogg}).FS())
	for _, name := range []string{"music/TADPCM1.WAV", "music/TADPCM6.WAV"} {
		music, err := f.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		frames, err := music.Length()
		if got := len(disctest.Samples(t, music)); err != nil || frames != 4*8000 || got != 4*8000 {
			t.Errorf("%s: a length of %d, %v, and %d frames", name, frames, err, got)
		}
	}
}

func TestGameFiles(t *testing.T) {
	cd := disctest.US
	cd.Extra = files{"SAMPLES.HQR": []byte("image"), "VOX/EN_000.VOX": []byte("image")}
	f := install.NewFinder(files{"cd/Vox/en_000.vox": []byte("loose"), "steam/Common/Samples.hqr": []byte("steam")}.
		With("cd", cd.Rip()).With("steam", disctest.Steam()).FS())
	for _, c := range [][3]string{{"cd", "samples.hqr", "image"}, {"cd", "VOX/EN_000.VOX", "loose"}, {"steam", "SAMPLES.HQR", "steam"}} {
		game, err := f.Game(c[0])
		if err != nil {
			t.Fatal(err)
		}
		file, err := game.OpenFile(c[1])
		if err != nil {
			t.Fatal(err)
		}
		if data, err := io.ReadAll(file); string(data) != c[2] || err != nil || file.Close() != nil {
			t.Errorf("%s holds %q, %v", file.Origin, data, err)
		}
		for _, name := range []string{"VOX/FR_000.VOX", "MUSIC"} {
			_, err = game.OpenFile(name)
			disctest.Refused(t, err, name)
		}
	}
	_, err := f.Game("cd/DISC.bin")
	disctest.Refused(t, err, "no such folder")
}
