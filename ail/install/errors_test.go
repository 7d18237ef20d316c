package install_test

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/disctest"
)

func lookupError(t *testing.T, folder files, piece string) *install.LookupError {
	t.Helper()
	_, err := install.NewFinder(folder.FS()).Open("music/" + piece + ".WAV")
	failure, ok := errors.AsType[*install.LookupError](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	return failure
}

func TestCausesHaveAKind(t *testing.T) {
	noTheme := disctest.European.GOG()
	delete(noTheme, "LBA2.OGG")
	for name, c := range map[string]struct {
		folder files
		piece  string
		want   []install.CauseKind
	}{
		"nothing":      {nil, "TADPCM1", []install.CauseKind{install.NoFile, install.NoDisc}},
		"the US CD":    {disctest.US.Rip(), "TADPCM1", []install.CauseKind{install.NoFile, install.NoFile, install.NoTrack}},
		"a lost track": {noTheme, "TADPCM6", []install.CauseKind{install.NoFile, install.NoFile, install.NoTrack}},
		"a bad track":  {noTheme.With("", files{"LBA2.OGG": {1}}), "TADPCM6", []install.CauseKind{install.NoFile, install.NoFile, install.BadFile}},
		"a bad file":   {disctest.US.Rip().With("music", files{"track1.ogg": {1}}), "TADPCM1", []install.CauseKind{install.BadFile, install.NoFile, install.NoFile, install.NoTrack}},
	} {
		failure := lookupError(t, c.folder, c.piece)
		var got []install.CauseKind
		for _, cause := range failure.Causes {
			got = append(got, cause.Kind)
		}
		if !slices.Equal(got, c.want) || errors.Is(failure, fs.ErrNotExist) == slices.Contains(got, install.BadFile) {
			t.Errorf("%s: got the kinds %v in %v", name, got, failure)
		}
	}
}

func TestPiecesWithTheSameTroubleShareACause(t *testing.T) {
	folder := files{"a.iso": disctest.Brazilian.ISO()}
	one, other := lookupError(t, folder, "TADPCM1").Causes[2], lookupError(t, folder, "JADPCM01").Causes[2]
	if one.Kind != install.NoTrack || one.Error() != other.Error() {
		t.Errorf("got %q and %q", one, other)
	}
}

func TestNearMissesAreNamed(t *testing.T) {
	for piece, c := range map[string]struct{ near, unrelated []string }{
		"TADPCM1": {
			[]string{"TADPCM1.WAV.wav", "tadpcm1", "TADPCM1 (2).wav", "tadpcm1.wav "},
			[]string{"TADPCM10.wav", "track11.ogg", "JADPCM01.wav", "soundtrack1.ogg", "Track 2.ogg"},
		},
		"JADPCM01": {[]string{"jadpcm1.wav", "JADPCM01.ogg.ogg"}, []string{"JADPCM10.wav", "track01.ogg"}},
		"LOGADPCM": {[]string{"logadpcm - Copy.wav"}, []string{"logadpcmx.wav"}},
	} {
		for _, name := range slices.Concat(c.near, c.unrelated) {
			causes := lookupError(t, files{"Music/" + name: wav(piece)}, piece).Causes
			last := causes[len(causes)-1]
			if slices.Contains(c.near, name) != (last.Kind == install.Misnamed) {
				t.Errorf("%s for %s: %v", name, piece, last)
			} else if last.Kind == install.Misnamed {
				disctest.Refused(t, last, "Music/"+name, "rename it to "+piece+".WAV")
			}
		}
	}
}

// Which piece a track holds depends on the CD, so no rename can be advised for it.
func TestATrackIsNeverAdvisedToTakeAPiecesName(t *testing.T) {
	for _, name := range []string{"Track 2.ogg", "track2.wav", "03 - Track_2.opus", "track02.flac", "Track 01.flac", "track 002.ogg"} {
		failure := lookupError(t, files{"music/" + name: wav("TADPCM1")}, "TADPCM2")
		if text := failure.Error(); strings.Contains(text, "rename") || !strings.Contains(text, "track") {
			t.Errorf("%s: %s", name, text)
		}
	}
	disctest.Refused(t, lookupError(t, files{"music/Track 2.ogg": wav("TADPCM1")}, "TADPCM2"), "Track 2.ogg is not used", "two digits")
}

func TestRipsThatAreNotReadAreNamed(t *testing.T) {
	image := disctest.US.Rip()["DISC.bin"]
	for remedy, folder := range map[string]files{
		"LBA2.CHD is not read: convert it with: chdman extractcd": {"LBA2.CHD": []byte("MComprHD")},
		"a.toc is not read: convert it with: toc2cue":             {"a.toc": []byte("CD_ROM"), "a.bin": image},
		"a.mds is not read: mount it":                             {"a.mds": []byte("MEDIA DESCRIPTOR"), "a.mdf": image},
		"a.zip is not read: if it holds a rip, unpack it":         {"a.zip": []byte("PK")},
	} {
		disctest.Refused(t, lookupError(t, folder, "TADPCM2"), remedy)
		f := install.NewFinder(folder.FS())
		f.SetDiscImage(strings.Fields(remedy)[0])
		absent(t, f, "music/TADPCM2.WAV", remedy)
	}
}

func TestAnMP3IsNamed(t *testing.T) {
	mp3 := slices.Repeat(append([]byte{0xff, 0xfb, 0x90, 0}, make([]byte, 413)...), 5)
	for _, name := range []string{"TADPCM1.mp3", "Track1.MP3"} {
		failure := lookupError(t, disctest.US.Rip().With("music", files{name: mp3}), "TADPCM1")
		disctest.Refused(t, failure, name, "ffmpeg")
		if !errors.Is(failure, sound.ErrMP3) || !errors.Is(failure, fs.ErrNotExist) {
			t.Errorf("%v does not match its causes", failure)
		}
	}
}
