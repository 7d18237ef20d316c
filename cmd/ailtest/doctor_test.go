package main

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/internal/disctest"
)

// without removes the files whose names end in suffix.
func without(files disctest.Files, suffix string) disctest.Files {
	for name := range files {
		if strings.HasSuffix(name, suffix) {
			delete(files, name)
		}
	}
	return files
}

// demo returns the 1997 demo, with that many pieces of music.
func demo(pieces int) disctest.Files {
	files := disctest.Files{"SCRSHOT.HQR": nil}
	for _, piece := range disctest.Pieces[3:][:pieces] {
		files["MUSIC/"+piece+".WAV"] = disctest.WAV(disctest.Tone(piece))
	}
	return files
}

func TestDoctor(t *testing.T) {
	t.Setenv("AIL_BACKEND", "")
	tone := disctest.WAV(disctest.Tone("TADPCM1"))
	for name, test := range map[string]struct {
		files disctest.Files
		give  string // the path to give doctor, inside the folder of the files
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
		"a path that holds NAME": {disctest.Files{}.With("NAME/TADPCM1", disctest.Loose().With("music", disctest.Files{"TADPCM1.WAV": []byte("junk")})), "NAME/TADPCM1", 1,
			[]string{filepath.FromSlash("/NAME/TADPCM1/music/TADPCM1.WAV: malformed")}},
		"a CHD":                   {disctest.Files{"lba2.chd": []byte("MComprHD")}, "", 1, []string{"lba2.chd is not read", "chdman extractcd"}},
		"a CHD beside the game":   {disctest.Files{"LBA2.HQR": nil, "lba2.chd": nil}, "", 1, []string{"chdman extractcd", "25 of the 25"}},
		"the demo":                {demo(9), "", 0, []string{"Release  1997 demo", "All 9 pieces"}},
		"a demo that lost a file": {demo(8), "", 1, []string{"1 of the 9 pieces"}},
		"files that are not used": {disctest.Loose().With("music", disctest.Files{"TADPCM1.flac": tone, "theme.ogg": tone, "readme.txt": []byte("hello")}), "", 0,
			[]string{"Unused   " + filepath.FromSlash("music/TADPCM1.flac, music/theme.ogg: another"), "All 25"}},
		"no game": {nil, "", 1, []string{"there is no music, disc image or SAMPLES.HQR", "not in that folder"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(test.files.Write(t), test.give)
			synctest.Test(t, func(t *testing.T) { ailtest(t, "doctor", dir, "--backend", "null").gives(test.code, test.texts...) })
		})
	}
}

func TestDoctorLooksAtTheDevice(t *testing.T) {
	t.Setenv("AIL_BACKEND", "null")
	ailtest(t, "doctor", disctest.Steam().Write(t)).gives(exitFailure, "no sound card", "All 25", "AIL_BACKEND is null; the sound device does not open")
}

// A stutteringCard takes 10 ms of sound at a time, and after its first second is late five times a second.
type stutteringCard struct{ closed chan struct{} }

func (stutteringCard) Name() string { return "test" }
func (stutteringCard) Err() error   { return nil }
func (stutteringCard) Info() driver.Info {
	return driver.Info{Latency: backend.MaxLatency, Margin: 20 * time.Millisecond}
}

func (c stutteringCard) Close() error {
	close(c.closed)
	return nil
}

func (stutteringCard) Open(_ time.Duration, pull func([]float32)) (driver.Stream, error) {
	c := stutteringCard{make(chan struct{})}
	go func() {
		for n := 1; ; n++ {
			pull(make([]float32, driver.Channels*driver.Rate/100))
			wait := 10 * time.Millisecond
			if n > 100 && n%15 == 0 {
				wait = 60 * time.Millisecond
			}
			select {
			case <-c.closed:
				return
			case <-time.After(wait):
			}
		}
	}()
	return c, nil
}

func TestDoctorSeesUnderruns(t *testing.T) {
	t.Setenv("AIL_BACKEND", "")
	dir := disctest.Steam().Write(t)
	synctest.Test(t, func(t *testing.T) {
		ailtestWith(t, func(a *app) { a.driver = stutteringCard{} }, "doctor", dir).gives(exitFailure, "the sound device has gaps", "--latency")
	})
}

func TestDoctorFindsTheDataBelowTheTopFolder(t *testing.T) {
	t.Setenv("AIL_BACKEND", "")
	for _, folder := range []string{"TWINSEN", "CommonClassic", "Speedrun/Windows"} {
		top := disctest.Files{"readme.txt": nil}.With(folder, disctest.Loose().With(".", archives)).Write(t)
		synctest.Test(t, func(t *testing.T) {
			ailtest(t, "doctor", top, "--backend", "null").gives(0, "Game     "+filepath.Join(top, folder)+"\n", "Effects  SAMPLES.HQR", "All 25")
		})
	}
}

func TestDoctorAsJSON(t *testing.T) {
	t.Setenv("AIL_BACKEND", "")
	dir := disctest.US.Rip().Write(t)
	r := ailtest(t, "doctor", "--json", dir).gives(exitFailure)
	r.hasJSON(dir, "game", "folder")
	r.hasJSON(7.0, "game", "tracks")
	r.hasJSON(false, "music", 0, "plays")
	r.hasJSON(true, "music", 1, "plays")
	r.hasJSON("TADPCM2", "music", 1, "name")
	r.hasJSON("the sound device does not open", "problems", 0, "problem")
	r.hasJSON("1 of the 25 pieces of music will be silent", "problems", 1, "problem")
	if cause := r.jsonAt("music", 0, "cause").(string); !strings.Contains(cause, "the US CD has no TADPCM1") {
		t.Errorf("the cause is %q", cause)
	}
}
