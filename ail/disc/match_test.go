package disc_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/internal/disctest"
)

func TestImageAndSheetFindEachOther(t *testing.T) {
	rip := disctest.US.Rip()
	image, cue := rip["DISC.bin"], rip["DISC.cue"]
	naming := func(name string) []byte { return bytes.Replace(cue, []byte(`"DISC.bin"`), []byte(name), 1) }
	for name, c := range map[string]struct {
		image, sheet string
		text         []byte
		others       files
	}{
		"odd extensions":       {"game.cue", "x.DAT", naming("game.cue"), nil},
		"unquoted with spaces": {"Little Big  2.bin", "x.cue", naming("Little Big  2.bin"), files{"A.bin": image}},
		"legacy sheet":         {"Odyssée.bin", "x.cue", naming("Odyss\xe9e.bin"), files{"A.bin": image}},
		"accents and case":     {"Odyssée.bin", "x.cue", naming("ODYSSÉE.BIN"), files{"A.bin": image}},
		"both renamed":         {"lba2.img", "LBA2.cue", cue, files{"A.bin": image}},
		"extension changed":    {"disc.img", "x.cue", cue, files{"A.bin": image}},
		"an .ins sheet":        {"game.gog", "game.INS", naming("game.gog"), nil},
		"image renamed":        {"lba2.bin", "DISC.cue", cue, nil},
		"among other sheets": {"DISC.bin", "z.cue", cue, files{
			"A.cue": disctest.European.GOG()["LBA2.DAT"], "B.cue": []byte("TRACK"), "DISC.cue": []byte(dataTrack),
			"SETUP.DAT": {0, 1, 2}, "BIG.DAT": make([]byte, disc.MaxSheetSize+1), "folder.cue/x": nil,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			folder := files{}.With("rips", c.others.With("", files{c.image: image, c.sheet: c.text}))
			for _, name := range []string{c.image, c.sheet} {
				d := open(t, folder, "Rips/"+name)
				if d.Image != "rips/"+c.image || d.Sheet != "rips/"+c.sheet {
					t.Errorf("%s leads to %q and %q", name, d.Image, d.Sheet)
				}
				hasTracks(t, d, disctest.US.AudioTracks...)
			}
		})
	}
}

func TestAnotherRipsSheetIsNotUsed(t *testing.T) {
	us, european := disctest.US.Rip(), disctest.European.Rip()
	shorter, _, _ := bytes.Cut(us["DISC.cue"], []byte("  TRACK 03"))
	for cause, sheets := range map[string]files{
		`old.cue describes "DISC.bin"`: {"old.cue": european["DISC.cue"]},
		`a.cue describes "DISC.bin"`:   {"a.cue": us["DISC.cue"], "DISC.bin": us["DISC.bin"]},
		"a.cue and b.cue differ":       {"a.cue": us["DISC.cue"], "b.cue": shorter},
		"no cue sheet":                 {"SETUP.DAT": {1}},
	} {
		_, err := open(t, sheets.With("", files{"us.bin": us["DISC.bin"]}), "us.bin").OpenTrack(2)
		disctest.Refused(t, err, cause)
	}
}

func TestASheetGetsNoImageIfSeveralFit(t *testing.T) {
	rip := disctest.US.Rip()
	d := open(t, files{"a.bin": rip["DISC.bin"], "b.bin": rip["DISC.bin"], "x.cue": rip["DISC.cue"]}, "x.cue")
	_, err := d.OpenTrack(2)
	disctest.Refused(t, err, `"DISC.bin" is not beside`)
	_, err = d.Stat(".")
	disctest.Refused(t, err, "no disc image")
}

func TestSearchPrefersRawThenLargerThenOneWithASheet(t *testing.T) {
	small, large := disctest.ISO(nil), disctest.ISO(files{"F": make([]byte, 100000)})
	folder := files{
		"a.iso": small, "b": large, "c.bin": disctest.Raw(small, 1), "d.gog": disctest.Raw(large, 2),
		"A copy.bin": disctest.Raw(small, 1), "c.cue": []byte("FILE c.bin\nTRACK 1 MODE1/2352\nINDEX 1 0:0:0"),
		"SAMPLES.HQR": make([]byte, 100000), "short.iso": small[:16*2048+100], "sub/e.iso": large,
	}
	var got []string
	for {
		d, _ := disc.Search(folder.FS(), ".", func(d *disc.Disc) bool { return !slices.Contains(got, d.Image) })
		if slices.Contains(got, d.Image) {
			break
		}
		got = append(got, d.Image)
	}
	if want := []string{"d.gog", "c.bin", "A copy.bin", "b", "a.iso"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSearchPrefersARawImageWithAnOddNameAndSize(t *testing.T) {
	cooked := disctest.ISO(nil)
	folder := files{"a.iso": cooked, "disc.cd1": append(disctest.Raw(cooked, 1), "footer"...)}
	if d, _ := disc.Search(folder.FS(), ".", anyImage); d.Image != "disc.cd1" {
		t.Errorf("got %v", d)
	}
}

func TestOpenRefusesOtherFiles(t *testing.T) {
	folder := files{"small": {1}, "large": make([]byte, disc.MaxSheetSize+1), "dir/x": nil}
	for name, cause := range map[string]string{
		"small": "not a cue sheet", "large": "no CD001", "dir": "not a regular file", "absent": "does not exist",
	} {
		_, err := disc.Open(folder.FS(), name)
		disctest.Refused(t, err, name, cause)
	}
}
