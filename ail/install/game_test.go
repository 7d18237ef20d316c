package install_test

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"testing"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/disctest"
)

func TestOpenGameLooksWhereReleasesKeepTheirData(t *testing.T) {
	archives := files{"lba2.hqr": nil, "Samples.hqr": []byte("effects")}
	cd := disctest.European
	cd.Extra = files{"SAMPLES.HQR": []byte("effects")}
	loose := disctest.Loose().With("", archives)
	for name, c := range map[string]struct {
		install files
		dir     string
	}{
		"the folder itself":  {loose.With("Common", loose), "."},
		"a copied US disc":   {files{"AUTORUN.INF": nil}.With("twinsen", loose), "twinsen"},
		"Steam":              {disctest.Steam().With("Common", archives).With("CommonClassic", archives), "Common"},
		"classic":            {files{"Common/readme.txt": nil}.With("COMMONCLASSIC", loose), "COMMONCLASSIC"},
		"archives apart":     {disctest.Steam().With("CommonClassic", archives), "Common"},
		"speedrun":           {files{}.With("Speedrun/windows", cd.GOG()), "Speedrun/windows"},
		"a macOS bundle":     {files{}.With("LBA 2.app/Contents/Resources/game", cd.GOG()), "LBA 2.app/Contents/Resources/game"},
		"a rip above a copy": {cd.Rip().With("TWINSEN", archives), "."},
	} {
		t.Run(name, func(t *testing.T) {
			fsys := files{}.With("top", c.install).FS()
			game, err := install.OpenGame(fsys, "top")
			if err != nil || game.Dir != path.Join("top", c.dir) {
				t.Fatalf("got %+v, %v", game, err)
			}
			plays(t, install.NewFinder(fsys), game.MusicPath("TADPCM6"), "TADPCM6")
			file, err := game.OpenFile("SAMPLES.HQR")
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			if data, err := io.ReadAll(file); string(data) != "effects" || err != nil {
				t.Errorf("%s holds %q, %v", file.Origin, data, err)
			}
		})
	}
}

func TestOpenGameWithoutTheGame(t *testing.T) {
	fsys := files{"top/music/song.ogg": nil}.With("top/backup", disctest.Loose()).FS()
	if _, err := install.OpenGame(fsys, "top"); !errors.Is(err, install.ErrNoGame) || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
