package disc_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/disctest"
)

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// sheetFor describes track 1 as the given sectors of the file "all".
func sheetFor(start, end int) []byte {
	return fmt.Appendf(nil, "FILE all WAVE\nTRACK 1 AUDIO\nINDEX 1 %s\nTRACK 2 AUDIO\nINDEX 1 %s", disctest.Time(start), disctest.Time(end))
}

// excerptsAreExact checks that tracks at many places in a sound file equal the same part of the whole file.
func excerptsAreExact(t *testing.T, data []byte) {
	t.Helper()
	source, err := sound.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	info, whole := source.Info(), disctest.Samples(t, source)
	sample := func(sector int) int { return min(sector*info.Rate/75*info.Channels, len(whole)) }
	for start := 0; sample(start) < len(whole); start += 23 {
		audio := openTrack(t, open(t, files{"all": data, "a.cue": sheetFor(start, start+30)}, "a.cue"), 1)
		want := whole[sample(start):sample(start+30)]
		if frames, err := audio.Length(); err != nil || int(frames)*info.Channels != len(want) {
			t.Errorf("from sector %d: the length is %d, %v", start, frames, err)
		}
		if !slices.Equal(disctest.Samples(t, audio), want) {
			t.Errorf("from sector %d: other samples", start)
		}
	}
}

// sweep.ogg is four seconds of a rising tone, in pages of 0.2 s.
func TestTracksInsideAnOggFile(t *testing.T) {
	ogg := readFile(t, "testdata/sweep.ogg")
	middle := len(ogg) - 1000 + bytes.Index(ogg[len(ogg)-1000:], []byte("OggS"))
	for name, data := range map[string][]byte{
		"plain": ogg, "chained": slices.Concat(ogg, ogg), "with junk": slices.Concat(ogg[:middle], []byte("junk"), ogg[middle:]),
	} {
		t.Run(name, func(t *testing.T) { excerptsAreExact(t, data) })
	}
	_, err := open(t, files{"all": ogg, "a.cue": sheetFor(0, 300)}, "a.cue").OpenTrack(2)
	disctest.Refused(t, err, "past the end")
}

func TestTracksInsideFilesFromOtherTools(t *testing.T) {
	for _, format := range []string{"-t ogg", "-t flac", "-t wav -b 24 -c 6", "-t wav -e ima-adpcm", "-t wav -e ms-adpcm", "-t voc"} {
		t.Run(format, func(t *testing.T) {
			out := filepath.Join(t.TempDir(), "out")
			run(t, "sox", slices.Concat(strings.Fields("-R -n -r 22050 -c 2 "+format), []string{out},
				strings.Fields("synth 3 pinknoise synth square amod 3"))...)
			excerptsAreExact(t, readFile(t, out))
		})
	}
}

// meteredFS counts the bytes that ReadAt gives.
type meteredFS struct {
	fs.FS
	read int
}

type meteredFile struct {
	fs.File
	fsys *meteredFS
}

func (m *meteredFS) Open(name string) (fs.File, error) {
	file, err := m.FS.Open(name)
	if _, ok := file.(io.ReaderAt); ok {
		file = meteredFile{file, m}
	}
	return file, err
}

func (f meteredFile) ReadAt(p []byte, off int64) (int, error) {
	n, err := f.File.(io.ReaderAt).ReadAt(p, off)
	f.fsys.read += n
	return n, err
}

func TestALateTrackIsReachedWithoutReadingThoseBefore(t *testing.T) {
	const before = 2000
	wav := disctest.WAV(append(make([]int16, 2*before*disctest.SectorFrames), disctest.Tone("TADPCM1")...))
	fsys := &meteredFS{FS: files{"all": wav, "a.cue": sheetFor(0, before)}.FS()}
	d, err := disc.Open(fsys, "a.cue")
	if err != nil {
		t.Fatal(err)
	}
	disctest.Hears(t, openTrack(t, d, 2), "TADPCM1")
	if fsys.read > len(wav)/5 {
		t.Errorf("read %d of %d bytes", fsys.read, len(wav))
	}
}

func FuzzTrackInsideAFile(f *testing.F) {
	f.Add(readFile(f, "testdata/sweep.ogg"), uint16(200))
	f.Add(wav("TADPCM1")[:5000], uint16(1))
	f.Fuzz(func(t *testing.T, data []byte, start uint16) {
		audio, err := open(t, files{"all": data, "a.cue": sheetFor(int(start), int(start)+1)}, "a.cue").OpenTrack(1)
		if err != nil {
			return
		}
		if frames, _ := audio.Read(make([]int16, 2*sound.MaxRate/75+10)); frames > audio.Info().Rate/75+1 {
			t.Errorf("%d frames in one sector", frames)
		}
	})
}
