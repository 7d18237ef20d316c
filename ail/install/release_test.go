package install_test

import (
	"bytes"
	"io"
	"os"
	"slices"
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

func TestEveryReleasePlaysItsOwnMusicAndNoOther(t *testing.T) {
	last, brazilian := []string{"TADPCM6"}, disctest.Brazilian.AudioTracks
	lost := disctest.CD{AudioTracks: last, Missing: []string{"TADPCM2", "JADPCM05"}}
	otherGame := disctest.Brazilian.Rip()
	otherGame["DISC.bin"] = bytes.Replace(otherGame["DISC.bin"], []byte("LBA2.HQR"), []byte("RESS.HQR"), 1)
	tracksOnly := files{"DISC.cue": []byte("FILE data.bin BINARY\nTRACK 1 MODE1/2352\nINDEX 1 0:0:0\nFILE 2.wav\nTRACK 2 AUDIO\nINDEX 1 0:0:0"), "2.wav": wav("TADPCM2")}
	for name, c := range map[string]struct {
		folder  files
		release string
		lacks   []string
		cause   string
	}{
		"Steam":                 {disctest.Steam(), "Steam", nil, ""},
		"loose":                 {disctest.Loose(), "loose files", nil, ""},
		"GOG":                   {disctest.European.GOG(), "GOG", nil, ""},
		"GOG, files lost":       {lost.GOG(), "GOG", lost.Missing, "in the music folder"},
		"European":              {disctest.European.Rip(), "European CD", nil, ""},
		"MODE2 big-endian":      {disctest.CD{AudioTracks: last, Mode2: true, BigEndian: true}.Rip(), "European CD", nil, ""},
		"European, cooked":      {files{"lba2": disctest.European.ISO()}, "European CD", last, "no cue sheet"},
		"European, no CD audio": {cutSheetAt(disctest.European.Rip(), "  TRACK 02"), "European CD", last, "lists no audio tracks"},
		"US":                    {disctest.US.Rip(), "US CD", []string{"TADPCM1"}, "the US CD has no TADPCM1"},
		"US, merged":            {cutSheetAt(disctest.US.Rip(), "  TRACK 03"), "unknown", brazilian, "several pieces merged"},
		"US, cut short":         {cutSheetAt(disctest.US.Rip(), "  TRACK 06"), "unknown", brazilian, "ends at track 5"},
		"Brazilian":             {disctest.Brazilian.Rip(), "Brazilian CD", nil, ""},
		"US, CloneCD":           {disctest.US.CloneCD(3), "US CD", []string{"TADPCM1"}, "the US CD has no TADPCM1"},
		"European, CloneCD 2":   {disctest.European.CloneCD(2), "European CD", nil, ""},
		"raw beats cooked":      {disctest.Brazilian.Rip().With("", files{"A.iso": disctest.European.ISO()}), "Brazilian CD", nil, ""},
		"another game":          {otherGame, "unknown", disctest.Pieces, "holds no LBA2.HQR"},
		"beside another":        {otherGame.With("", files{"lba2.iso": disctest.European.ISO()}), "European CD", last, "no cue sheet"},
		"no image":              {tracksOnly, "unknown", disctest.Pieces, "no disc image in game"},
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
