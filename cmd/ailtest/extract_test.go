package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
)

func TestExtractAWholeGame(t *testing.T) {
	more := archives.With(".", disctest.Files{"VOX/de_gam.vox": archiveOf([]string{"hum"}), "VOX/._EN_000.VOX": nil, "VOX/notes.txt": nil})
	cd := disctest.US
	cd.Extra = archives.With(".", disctest.Files{"VOX/DE_GAM.VOX": more["VOX/de_gam.vox"]})
	for name, test := range map[string]struct {
		files         disctest.Files
		args, warning string
	}{
		"loose":        {disctest.Steam().With("Common", more), "game", ""},
		"by a flag":    {disctest.Loose().With(".", more), "--game game", ""},
		"in an image":  {cd.Rip(), "game", "the game has no TADPCM1:"},
		"by its sheet": {cd.Rip(), "game/DISC.cue", "the game has no TADPCM1:"},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t, disctest.Files{}.With("game", test.files))
			ailtest(t, strings.Fields("extract "+test.args+" new/pack")...).gives(0, "wrote new/pack", test.warning)
			folderHolds(t, "new/pack", "music", "samples", "vox")
			folderHolds(t, "new/pack/samples", "0000.wav", "0002.wav")
			folderHolds(t, "new/pack/vox", "DE_GAM", "EN_000")
			folderHolds(t, "new/pack/vox/EN_000", "0001.wav", "0002.wav")
			if !bytes.Equal(content(t, "new/pack/vox/DE_GAM/0000.wav"), builtin.Sounds.Read("hum")) {
				t.Error("a line is not the original file")
			}
			for _, piece := range disctest.Pieces[1:] {
				if !slices.Equal(samples(t, "new/pack/music/"+piece+".wav"), disctest.Tone(piece)) {
					t.Errorf("%s is other music", piece)
				}
			}
		})
	}
}

func TestExtractGoesOnAfterADamagedArchive(t *testing.T) {
	enter(t, archives.With(".", disctest.Files{"VOX/DE_000.VOX": []byte("junk"), "empty/notes.txt": nil}))
	ailtest(t, "extract", ".", "pack").gives(exitFailure, "DE_000.VOX: not a valid archive", "4 sounds")
	folderHolds(t, "pack/vox", "EN_000")
	ailtest(t, "extract", "empty", "other").gives(exitFailure, "the game is not in this folder")
	holds(t, "SAMPLES.HQR", "VOX", "empty", "pack")
}

// Where /dev/shm is not another file system than the temporary folder, this tests only that links are followed.
func TestExtractFollowsLinksToAnotherFileSystem(t *testing.T) {
	elsewhere, err := os.MkdirTemp("/dev/shm", "ailtest") //nolint:usetesting // t.TempDir cannot choose the file system.
	if err != nil {
		t.Skip(err)
	}
	defer os.RemoveAll(elsewhere)
	enter(t, archives.With("pack", disctest.Files{"samples/.keep": nil}))
	writeFile(t, filepath.Join(elsewhere, "old.wav"), nil)
	if err := errors.Join(os.Symlink(elsewhere, "pack/vox"), os.Symlink(filepath.Join(elsewhere, "old.wav"), "pack/samples/0002.wav")); err != nil {
		t.Skip(err)
	}
	ailtest(t, "extract", "-f", ".", "pack").gives(0, "4 sounds")
	folderHolds(t, elsewhere, "EN_000", "old.wav")
	if !bytes.Equal(content(t, filepath.Join(elsewhere, "old.wav")), builtin.Sounds.Read("bird")) {
		t.Error("the link's target was not replaced")
	}
}
