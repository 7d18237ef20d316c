package install_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/disctest"
)

// contentOf opens a piece, closes it again and returns its Content.
func contentOf(t *testing.T, f *install.Finder, piece string) install.Content {
	t.Helper()
	music, err := f.Open("music/" + piece + ".WAV")
	if err != nil {
		t.Fatal(err)
	}
	music.Close()
	return music.Content
}

func TestContentIsWrittenAsASoundFile(t *testing.T) {
	tagged := append(wav("TADPCM6"), "a tag that only a copy would keep"...)
	inImage, swapped := disctest.European, disctest.European
	inImage.Extra = files{"MUSIC/TADPCM6.WAV": tagged}
	swapped.BigEndian = true
	partOfAFile := disctest.European.GOG()
	partOfAFile["LBA2.OGG"] = disctest.WAV(append(make([]int16, 2*disctest.SectorFrames), disctest.Tone("TADPCM6")...))
	partOfAFile["LBA2.DAT"] = append(bytes.TrimSuffix(partOfAFile["LBA2.DAT"], []byte("0\r\n")), '1')
	for name, c := range map[string]struct {
		folder files
		want   []byte
	}{
		"a loose file":       {files{"music/track6.ogg": tagged}, tagged},
		"a file in an image": {inImage.Rip(), tagged},
		"a track's own file": {disctest.European.GOG().With("", files{"LBA2.OGG": tagged}), tagged},
		"a raw track":        {swapped.Rip(), wav("TADPCM6")},
		"a part of a file":   {partOfAFile, wav("TADPCM6")},
	} {
		fsys := newCountingFS(c.folder.FS())
		f := install.NewFinder(fsys)
		content := contentOf(t, f, "TADPCM6")
		f.Forget()
		var got bytes.Buffer
		n, err := content.WriteTo(&got)
		if err != nil || !bytes.Equal(got.Bytes(), c.want) || int(n) != len(c.want) || content.Ext != ".wav" || fsys.stillOpen != 0 {
			t.Errorf("%s: wrote %d bytes as %s, %v; want %d", name, n, content.Ext, err, len(c.want))
		}
	}
}

func TestContentKeys(t *testing.T) {
	fsys := disctest.Brazilian.Rip().With("music", files{"logadpcm.wav": wav("LOGADPCM")}).FS()
	f := install.NewFinder(fsys)
	keys := map[string]string{}
	for _, piece := range disctest.Pieces {
		keys[contentOf(t, f, piece).Key] = piece
	}
	f.Forget()
	track, err := f.OpenTrack(8)
	if err != nil {
		t.Fatal(err)
	}
	defer track.Close()
	loose := contentOf(t, f, "LogAdpcm")
	if len(keys) != len(disctest.Pieces) || keys[track.Content.Key] != "TADPCM6" || keys[loose.Key] != "LOGADPCM" {
		t.Errorf("%q and %q are not among %q", track.Content.Key, loose.Key, keys)
	}
	fsys["music/logadpcm.wav"].Data = wav("TADPCM1")
	_, err = loose.WriteTo(io.Discard)
	disctest.Refused(t, err, "has changed")
}
