package install_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/disctest"
	_ "github.com/goail/goail/internal/seeded"
	"pgregory.net/rapid"
)

type files = disctest.Files

func wav(piece string) []byte { return disctest.WAV(disctest.Tone(piece)) }

// plays checks that a name gives exactly this piece, and returns its origin.
func plays(t *testing.T, f *install.Finder, name, piece string) string {
	t.Helper()
	music, err := f.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer music.Close()
	if frames, err := music.Length(); frames != disctest.PieceFrames || err != nil {
		t.Errorf("%s is %d frames long, %v", name, frames, err)
	}
	disctest.Hears(t, music, piece)
	return music.Origin
}

func absent(t *testing.T, f *install.Finder, name string, causes ...string) {
	t.Helper()
	_, err := f.Open(name)
	disctest.Refused(t, err, append(causes, name)...)
	if !errors.Is(err, install.ErrNotFound) {
		t.Errorf("%v is not ErrNotFound", err)
	}
}

func zipped(t *testing.T, folder files) fs.FS {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if err := errors.Join(w.AddFS(folder.FS()), w.Close()); err != nil {
		t.Fatal(err)
	}
	r, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryKindOfFileSystem(t *testing.T) {
	folder := files{"Game/MUSIC/tadpcm2.Wav": wav("TADPCM2")}.With("Game", disctest.US.Rip())
	dir := folder.Write(t)
	for name, c := range map[string]struct {
		fsys  fs.FS
		music string
	}{
		"system":   {nil, filepath.Join(dir, "game", "music") + string(filepath.Separator)},
		"DirFS":    {os.DirFS(dir), "game/music/"},
		"MapFS":    {folder.FS(), "./game/absent/../music/"},
		"zip":      {zipped(t, folder), "game/music/"},
		"absolute": {folder.FS(), "/game/music/"},
	} {
		t.Run(name, func(t *testing.T) {
			f := install.NewFinder(c.fsys)
			for piece, origin := range map[string]string{"TADPCM2": "tadpcm2.wav", "JADPCM09": "inside", "TADPCM6": "track 7"} {
				if got := plays(t, f, c.music+piece+".WAV", piece); !strings.Contains(strings.ToLower(got), origin) {
					t.Errorf("%s came from %s", piece, got)
				}
			}
			absent(t, f, c.music+"TADPCM1.WAV")
		})
	}
}

// Each source holds a different tone, and is absent, damaged or intact.
func TestFirstSourceThatOpensWins(t *testing.T) {
	sources := []string{"music/TADPCM2.WAV", "music/tadpcm2.wav", "Music/TADPCM2.WAV", "music/tadpcm2.FLAC", "music/TADPCM2.opus", "Music/TADPCM2.ogg",
		"Music/track2.flac", "music/track2.opus", "music/Track2.OGG", "MUSIC/TADPCM2.WAV"}
	rapid.Check(t, func(rt *rapid.T) {
		folder, cd := files{}, disctest.Brazilian
		cd.Missing, cd.Extra = disctest.Pieces, files{}
		want, damaged := "", 0
		for i, source := range sources {
			place, tone := folder, disctest.Pieces[10+i]
			if i == len(sources)-1 {
				place = cd.Extra
			}
			switch rapid.SampledFrom([]string{"absent", "damaged", "intact"}).Draw(rt, source) {
			case "damaged":
				place[source] = []byte("RIFF")
				if want == "" {
					damaged++
				}
			case "intact":
				place[source] = wav(tone)
				if want == "" {
					want = tone
				}
			}
		}
		if want == "" {
			want = "TADPCM2"
		}
		music, err := install.NewFinder(folder.With("", cd.Rip()).FS()).Open(sources[0])
		if err != nil {
			rt.Fatal(err)
		}
		if !slices.Equal(disctest.Samples(t, music), disctest.Tone(want)) || (music.Skipped != nil) != (damaged > 0) {
			rt.Fatalf("%s won after %d damaged files, and skipped: %v", music.Origin, damaged, music.Skipped)
		}
	})
}

func TestErrorNamesEachCause(t *testing.T) {
	cd := disctest.European
	cd.Extra = files{"MUSIC/TADPCM6.WAV": []byte("MThd")}
	folder := cd.GOG().With("music", files{"TADPCM6.WAV": nil, "track6.ogg/x": nil})
	delete(folder, "LBA2.OGG")
	f := install.NewFinder(folder.FS())
	absent(t, f, "music/TADPCM6.WAV", "empty", "no TADPCM6.flac or TADPCM6.opus or TADPCM6.ogg or track6.flac or", "track6.ogg: not a regular file", "MIDI", `"LBA2.OGG" is not beside`)
	if _, err := f.Open("music/TADPCM6.WAV"); !errors.Is(err, sound.ErrUnsupported) {
		t.Errorf("%v does not wrap its causes", err)
	}
}

func TestOnlyAMusicFolderLeadsToTheDisc(t *testing.T) {
	f := install.NewFinder(disctest.European.Rip().With("songs", files{"track1.ogg": wav("TADPCM1")}).FS())
	f.SetDiscImage("DISC.cue")
	plays(t, f, "MuSiC/tadpcm2.wav", "TADPCM2")
	plays(t, f, "songs/TADPCM1.WAV", "TADPCM1")
	absent(t, f, "songs/JADPCM01.WAV")
	absent(t, f, "songs/TADPCM2.WAV")
	absent(t, f, "TADPCM2.WAV")
}

func TestRelativePathsFollowTheWorkingDirectory(t *testing.T) {
	dir := files{"br/music/x": nil}.With("us", disctest.US.Rip()).With("br", disctest.Brazilian.Rip()).Write(t)
	f := install.NewFinder(nil)
	t.Chdir(filepath.Join(dir, "us"))
	absent(t, f, "music/TADPCM1.WAV")
	playsTrack(t, f, 2, "TADPCM2")
	plays(t, f, "../br/music/TADPCM1.WAV", "TADPCM1")
	t.Chdir("../br")
	plays(t, f, "music/TADPCM1.WAV", "TADPCM1")
	playsTrack(t, f, 2, "TADPCM1")
	t.Chdir("music")
	plays(t, f, "TADPCM1.WAV", "TADPCM1")
}

func TestDiscNamedByTheHost(t *testing.T) {
	f := install.NewFinder(disctest.European.Rip().With("us", disctest.US.Rip()).With("br", disctest.Brazilian.Rip()).
		With("music", files{"LOGADPCM.WAV": wav("LOGADPCM")}).FS())
	answer, asked := "", 0
	f.SetDiscImageFunc(func() (string, bool) {
		f.Forget() // This would deadlock if the Finder held its lock.
		asked++
		return answer, answer != ""
	})
	playsTrack(t, f, 2, "TADPCM6")
	answer = "us/DISC.bin"
	playsTrack(t, f, 2, "TADPCM2")
	plays(t, f, "nowhere/music/TADPCM3.WAV", "TADPCM3")
	plays(t, f, "music/LOGADPCM.WAV", "LOGADPCM")
	f.SetDiscImage("BR/disc.CUE")
	playsTrack(t, f, 2, "TADPCM1")
	f.SetDiscImage("gone.cue")
	absent(t, f, "music/TADPCM6.WAV", "named disc gone.cue")
	if asked != 3 {
		t.Errorf("the host was asked %d times, want 3", asked)
	}
	f.SetDiscImage("")
	playsTrack(t, f, 2, "TADPCM2")
}

func TestRemembersUntilForgetAndHoldsNoFile(t *testing.T) {
	dir := files{"music/TADPCM6.WAV": {1}}.Write(t)
	fsys := newCountingFS(os.DirFS(dir))
	f := install.NewFinder(fsys)
	absent(t, f, "music/TADPCM6.WAV")
	if err := os.CopyFS(dir, disctest.European.Rip().FS()); err != nil {
		t.Fatal(err)
	}
	absent(t, f, "music/TADPCM6.WAV")
	f.Forget()
	playing, err := f.Open("music/TADPCM1.WAV")
	if err != nil {
		t.Fatal(err)
	}
	plays(t, f, "music/TADPCM6.WAV", "TADPCM6")
	plays(t, f, "music/TADPCM6.WAV", "TADPCM6")
	absent(t, f, "music/OTHER.WAV")
	if fsys.opened["DISC.cue"] != 1 {
		t.Error("the cue sheet was read again")
	}
	f.Forget()
	disctest.Hears(t, playing, "TADPCM1")
	if err := playing.Close(); err != nil || fsys.stillOpen != 0 {
		t.Errorf("%d files are still open, %v", fsys.stillOpen, err)
	}
}

func playsTrack(t *testing.T, f *install.Finder, track int, piece string) {
	t.Helper()
	music, err := f.OpenTrack(track)
	if err != nil {
		t.Fatal(err)
	}
	defer music.Close()
	disctest.Hears(t, music, piece)
}

func TestTracksByNumber(t *testing.T) {
	loose := files{"Music/track03.WAV": wav("JADPCM03"), "music/Track03.ogg": wav("JADPCM04"), "music/TRACK09.OGG": wav("JADPCM09")}
	for _, folder := range []files{loose, loose.With("", files{"data.iso": disctest.US.ISO()})} {
		f := install.NewFinder(folder.FS())
		playsTrack(t, f, 3, "JADPCM03")
		playsTrack(t, f, 9, "JADPCM09")
		_, err := f.OpenTrack(4)
		disctest.Refused(t, err, "no Track04.wav or Track04.flac or Track04.opus or Track04.ogg")
	}
	f := install.NewFinder(loose.With("", disctest.Brazilian.Rip()).FS())
	for i, piece := range disctest.Brazilian.AudioTracks {
		playsTrack(t, f, i+2, piece)
	}
	for track, cause := range map[int]string{-1: "from 1 to 99", 0: "from 1 to 99", 1: "data track", 9: "the last is 8", 100: "from 1 to 99"} {
		_, err := f.OpenTrack(track)
		disctest.Refused(t, err, cause)
	}
}

func TestConcurrentLookups(t *testing.T) {
	f := install.NewFinder(disctest.Brazilian.Rip().FS())
	var group sync.WaitGroup
	for i, piece := range disctest.Pieces {
		group.Go(func() {
			f.SetDiscImage([]string{"", "DISC.cue"}[i%2])
			music, err := f.Open("music/" + piece + ".WAV")
			f.Forget()
			if err != nil || !slices.Equal(disctest.Samples(t, music), disctest.Tone(piece)) {
				t.Errorf("%s: wrong music, or %v", piece, err)
			}
		})
	}
	group.Wait()
}
