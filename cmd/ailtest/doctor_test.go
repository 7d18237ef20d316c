package main

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/goail/goail/internal/disctest"
)

func without(files disctest.Files, suffix string) disctest.Files {
	for name := range files {
		if strings.HasSuffix(name, suffix) {
			delete(files, name)
		}
	}
	return files
}

func TestDoctor(t *testing.T) {
	t.Setenv("AIL_BACKEND", "")
	tone := disctest.WAV(disctest.Tone("TADPCM1"))
	for name, c := range map[string]struct {
		files disctest.Files
		give  string // inside the folder
		code  int
		texts []string
	}{
		"Steam":            {disctest.Steam(), "", 0, []string{"Sound    null", "Release  Steam", " 0 TADPCM1  0:00.05", "track1.ogg", "All 25"}},
		"GOG":              {withArchives(disctest.European).GOG(), "", 0, []string{"Release  GOG", "SAMPLES.HQR inside LBA2.GOG", " 6 TADPCM6  0:00.05  track 2"}},
		"the music folder": {disctest.Loose(), "music", 0, []string{"loose files", "All 25"}},
		"the cue sheet":    {disctest.Brazilian.Rip(), "DISC.cue", 0, []string{"Brazilian CD", "All 25"}},
		"the US CD":        {disctest.US.Rip(), "", 1, []string{" 0 TADPCM1   SILENT  see (1)", "the US CD has no TADPCM1", "1 of the 25"}},
		"no cue sheet": {without(disctest.Brazilian.Rip(), ".cue"), "", 1,
			[]string{" 6 TADPCM6   SILENT  see (1)", "(1)      it is not in the music folder; no cue sheet", "Fix      put the image's cue sheet", "7 of the 25"}},
		"a lost file": {without(disctest.Steam(), "track2.ogg"), "", 1, []string{"have Steam verify"}},
		"a file of silence": {disctest.Loose().With("music", disctest.Files{"TADPCM1.WAV": disctest.WAV(make([]int16, 200))}), "", 1,
			[]string{"TADPCM1.WAV holds only silence"}},
		"a bad file before a good one": {disctest.Loose().With("music", disctest.Files{"TADPCM1.WAV": []byte("junk"), "TADPCM1.ogg": tone}), "", 0,
			[]string{"TADPCM1.ogg (in place of", "malformed"}},
		"no game": {nil, "", 1, []string{"there is no music, disc image or SAMPLES.HQR", "not in that folder"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(c.files.Write(t), c.give)
			synctest.Test(t, func(t *testing.T) { ailtest(t, "doctor", dir, "--backend", "null").gives(c.code, c.texts...) })
		})
	}
}

func TestDoctorLooksAtTheDevice(t *testing.T) {
	t.Setenv("AIL_BACKEND", "null")
	ailtest(t, "doctor", disctest.Steam().Write(t)).gives(exitFailure, "no sound card", "All 25", "AIL_BACKEND is null; the sound device does not open")
}
