package disc_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/soundtest"
)

func anyImage(*disc.Disc) bool { return true }

func TestImagesBehindAHeader(t *testing.T) {
	mode2 := disctest.US
	mode2.Mode2 = true
	cue := disctest.US.Rip()["DISC.cue"]
	for name, image := range map[string][]byte{
		"MODE1": disctest.US.Rip()["DISC.bin"], "MODE2": mode2.Rip()["DISC.bin"],
		"subchannel": disctest.WithSubchannel(mode2.Rip()["DISC.bin"]),
	} {
		for _, size := range []int{0, 1, 8, 64, disctest.RawSector, 1<<20 - 40000} {
			t.Run(fmt.Sprint(name, "/", size), func(t *testing.T) {
				// The header holds the mark of a descriptor too, as a program that reads discs does.
				header := append(soundtest.RandomBytes(size), "\x01CD001\x01"...)[7:]
				footer := soundtest.RandomBytes(min(size, 500))
				folder := files{"DISC.bin": slices.Concat(header, image, footer), "DISC.cue": cue}
				found, _ := disc.Search(folder.FS(), ".", anyImage)
				for _, d := range []*disc.Disc{found, open(t, folder, "DISC.bin"), open(t, folder, "DISC.cue")} {
					hasTracks(t, d, disctest.US.AudioTracks...)
					if all, err := contents(d); err != nil || !bytes.Equal(all["TWINSEN/MUSIC/LOGADPCM.WAV"], wav("LOGADPCM")) {
						t.Errorf("wrong files, or %v", err)
					}
				}
			})
		}
	}
}

// With these headers, sector 16 lies exactly where an image with larger sectors and no header has it.
func TestAHeaderIsNotMistakenForLargerSectors(t *testing.T) {
	cooked := disctest.ISO(files{"A.WAV": wav("TADPCM1")})
	for _, c := range []struct {
		header, sectorSize int
		image              []byte
	}{
		{1536, 2352, disctest.Raw(cooked, 1)}, {1536, 2352, disctest.Raw(cooked, 2)},
		{4880, 2048, cooked}, {4888, 2048, cooked}, {6416, 2048, cooked}, {6424, 2048, cooked},
	} {
		d := open(t, files{"DISC.bin": append(make([]byte, c.header), c.image...)}, "DISC.bin")
		if d.SectorSize != c.sectorSize {
			t.Errorf("behind %d bytes, sectors of %d bytes were taken to have %d", c.header, c.sectorSize, d.SectorSize)
		}
	}
}

func TestImageWithOnlyOneDescriptor(t *testing.T) {
	image := disctest.ISO(nil)
	clear(image[17*disctest.CookedSector:][:6])
	if d := open(t, files{"DISC.bin": disctest.Raw(image, 1)}, "DISC.bin"); d.SectorSize != 2352 {
		t.Errorf("sectors of %d bytes", d.SectorSize)
	}
}

func TestImageThatKeepsTheGapBeforeItsDataTrack(t *testing.T) {
	image := slices.Concat(make([]byte, 150*disctest.RawSector), disctest.Raw(disctest.ISO(nil), 1), raw("TADPCM1"))
	cue := "FILE DISC.bin BINARY\nTRACK 1 MODE1/2352\nINDEX 0 0:0:0\nINDEX 1 0:2:0\nTRACK 2 AUDIO\nINDEX 1 0:2:19"
	hasTracks(t, open(t, files{"DISC.bin": image, "DISC.cue": []byte(cue)}, "DISC.cue"), "TADPCM1")
}

func TestHeaderLimit(t *testing.T) {
	folder := files{"a.mdx": append(make([]byte, 2<<20), disctest.ISO(nil)...)}
	if d, _ := disc.Search(folder.FS(), ".", anyImage); d != nil {
		t.Errorf("found %v", d)
	}
}

func TestSearchFindsAnImageUnderAnyName(t *testing.T) {
	crowd := files{}
	for i := range 300 {
		crowd[fmt.Sprint("other.", i)] = make([]byte, 40001)
	}
	for _, name := range []string{"game", "game.hqr", "game.txt", "game.xyz"} {
		for _, others := range []files{nil, crowd} {
			d, _ := disc.Search(others.With("", files{name: disctest.ISO(nil)}).FS(), ".", anyImage)
			if d == nil || d.Image != name {
				t.Errorf("%s among %d files: got %v", name, len(others), d)
			}
		}
	}
}

func FuzzImageHeader(f *testing.F) {
	descriptors := disctest.Raw(disctest.ISO(nil), 2)[16*disctest.RawSector:]
	f.Add(descriptors, uint16(16*disctest.RawSector+64))
	f.Add([]byte(strings.Repeat("\x01CD001\x01\x00", 1000)), uint16(40000))
	f.Fuzz(func(t *testing.T, data []byte, offset uint16) {
		folder := files{"DISC.bin": append(make([]byte, offset), data...), "DISC.cue": []byte(dataTrack + "TRACK 2 AUDIO\nINDEX 1 0:0:19\nTRACK 3 AUDIO\nINDEX 1 0:0:20\nTRACK 4 MODE1\nINDEX 1 0:0:21")}
		if d, _ := disc.Search(folder.FS(), ".", anyImage); d != nil {
			checkTracks(t, d)
		}
	})
}
