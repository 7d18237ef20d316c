package install_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/disctest"
)

// countingFS counts the requests that would be slow on a network share. Asking
// about a file and listing a folder count too.
type countingFS struct {
	fs.FS
	opened    map[string]int
	requests  int // opens, reads and questions about a file
	bytesRead int
	listings  int
	stillOpen int
	onRead    func()
	failAt    int // the number of the request that fails, or 0
}

func newCountingFS(fsys fs.FS) *countingFS {
	return &countingFS{FS: fsys, opened: map[string]int{}, onRead: func() {}}
}

var errStorage = errors.New("the share is away")

func (c *countingFS) request() error {
	c.requests++
	if c.requests == c.failAt {
		return errStorage
	}
	return nil
}

func (c *countingFS) Open(name string) (fs.File, error) {
	if err := c.request(); err != nil {
		return nil, err
	}
	file, err := c.FS.Open(name)
	if err != nil {
		return nil, err
	}
	c.opened[name]++
	c.stillOpen++
	return countingFile{file, c}, nil
}

func (c *countingFS) Stat(name string) (fs.FileInfo, error) {
	if err := c.request(); err != nil {
		return nil, err
	}
	return fs.Stat(c.FS, name)
}

type countingFile struct {
	fs.File
	fsys *countingFS
}

func (f countingFile) ReadAt(p []byte, off int64) (int, error) {
	f.fsys.onRead()
	if err := f.fsys.request(); err != nil {
		return 0, err
	}
	n, err := f.File.(io.ReaderAt).ReadAt(p, off)
	f.fsys.bytesRead += n
	return n, err
}

func (f countingFile) ReadDir(n int) ([]fs.DirEntry, error) {
	f.fsys.listings++
	return f.File.(fs.ReadDirFile).ReadDir(n)
}

func (f countingFile) Close() error {
	f.fsys.stillOpen--
	return f.File.Close()
}

// otherFiles returns files like those beside the game, all large enough to be images.
func otherFiles() files {
	others, content := files{"music/readme.txt": nil, "VOX/EN_000.VOX": nil}, make([]byte, 50000)
	for i := range 6 {
		for _, ext := range []string{"HQR", "ILE", "DLL", "DAT", "BIN", "001"} {
			others[fmt.Sprintf("FILE%d.%s", i, ext)] = content
		}
	}
	return others
}

// backdate gives folders an earlier modification time, as they have in a real install.
func backdate(t *testing.T, dirs ...string) {
	t.Helper()
	past := time.Unix(1_000_000_000, 500_000_000)
	for _, dir := range dirs {
		if err := os.Chtimes(dir, past, past); err != nil {
			t.Fatal(err)
		}
	}
}

// requestsToStart opens a piece, reads a little, and returns how many requests that took.
func requestsToStart(t *testing.T, fsys *countingFS, f *install.Finder, piece string) int {
	t.Helper()
	before := fsys.requests
	music, err := f.Open("music/" + piece + ".WAV")
	if err != nil {
		t.Fatal(err)
	}
	defer music.Close()
	if _, err := music.Read(make([]int16, 2*4410)); err != nil {
		t.Fatal(err)
	}
	return fsys.requests - before
}

// longTracksRip returns a Brazilian rip whose tracks are each longer than a read.
func longTracksRip(bigEndian bool) files {
	const repeats = 50
	cd := disctest.Brazilian
	cd.BigEndian = bigEndian
	rip := cutSheetAt(cd.Rip(), "  TRACK 02")
	dataSize := len(rip["DISC.bin"]) - len(cd.AudioTracks)*disctest.PieceSectors*disctest.RawSector
	image, number := slices.Clone(rip["DISC.bin"][:dataSize]), 2
	for track := range slices.Chunk(rip["DISC.bin"][dataSize:], disctest.PieceSectors*disctest.RawSector) {
		rip["DISC.cue"] = fmt.Appendf(rip["DISC.cue"], "TRACK %d AUDIO\nINDEX 01 %s\n", number, disctest.Time(len(image)/disctest.RawSector))
		image = append(image, slices.Repeat(track, repeats)...)
		number++
	}
	return rip.With("", files{"DISC.bin": image})
}

func TestMusicFromAnImageTakesFewRequests(t *testing.T) {
	for name, rip := range map[string]files{
		"Brazilian": longTracksRip(false), "big-endian": longTracksRip(true),
		"GOG": disctest.European.GOG(), "CloneCD": disctest.Brazilian.CloneCD(3),
	} {
		t.Run(name, func(t *testing.T) {
			folder := rip.With("", otherFiles())
			dir := folder.Write(t)
			backdate(t, dir, filepath.Join(dir, "music"))
			for _, storage := range []fs.FS{os.DirFS(dir), folder.FS()} {
				for _, piece := range []string{"TADPCM1", "TADPCM6", "JADPCM09"} {
					fsys := newCountingFS(storage)
					f := install.NewFinder(fsys)
					first := requestsToStart(t, fsys, f, piece)
					requestsToStart(t, fsys, f, "TADPCM6") // The first audio track is sampled for its byte order.
					later := 0
					for _, piece := range disctest.Pieces {
						later = max(later, requestsToStart(t, fsys, f, piece))
					}
					t.Logf("%T, %s: %d requests, and then at most %d", storage, piece, first, later)
					if first > 50 || later > 9 {
						t.Error("want at most 50, of which 19 ask for the size of a possible image, and then 9")
					}
				}
			}
		})
	}
}

func TestRawSectorsAreReadInLargePieces(t *testing.T) {
	cd := disctest.European
	cd.Extra = files{"MUSIC/LONG.WAV": disctest.WAV(make([]int16, 1<<20))}
	fsys := newCountingFS(cd.Rip().FS())
	music, err := install.NewFinder(fsys).Open("music/LONG.WAV")
	if err != nil {
		t.Fatal(err)
	}
	before := fsys.requests
	if samples := disctest.Samples(t, music); len(samples) != 1<<20 || fsys.requests-before > 10 {
		t.Errorf("%d samples in %d reads", len(samples), fsys.requests-before)
	}
}

func TestALooseFileIsOpenedOnceAndNoImageIsRead(t *testing.T) {
	for name, size := range map[string]int{"music/TADPCM1.WAV": 4, "Music/track1.ogg": 10} {
		fsys := newCountingFS(disctest.US.Rip().With("", files{name: wav("TADPCM1"), "a.mdx": make([]byte, 100000)}).FS())
		requests := requestsToStart(t, fsys, install.NewFinder(fsys), "TADPCM1")
		if fsys.opened[name] != 1 || fsys.bytesRead > len(wav("TADPCM1"))+512 || requests > size {
			t.Errorf("%s: %d requests read %d bytes, and opened %v", name, requests, fsys.bytesRead, fsys.opened)
		}
	}
}

func TestFoldersAreListedAgainOnlyAfterAChange(t *testing.T) {
	dir := disctest.US.Rip().With("music", files{"readme.txt": nil}).Write(t)
	backdate(t, dir, filepath.Join(dir, "music"))
	if info, err := os.Stat(dir); err == nil && info.ModTime().Nanosecond() == 0 {
		t.Skip("this file system keeps times in whole seconds")
	}
	fsys := newCountingFS(os.DirFS(dir))
	f := install.NewFinder(fsys)
	for range 3 {
		plays(t, f, "music/TADPCM2.WAV", "TADPCM2")
		absent(t, f, "music/TADPCM1.WAV")
	}
	if fsys.listings != 2 {
		t.Errorf("%d listings of two folders", fsys.listings)
	}
	for _, dropped := range [][2]string{{"Track2.OGG", "JADPCM02"}, {"track2.flac", "JADPCM03"}, {"tadpcm2.wav", "JADPCM04"}} {
		if err := os.WriteFile(filepath.Join(dir, "music", dropped[0]), wav(dropped[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		plays(t, f, "music/TADPCM2.WAV", dropped[1])
	}
}

func TestARewrittenImageIsReadAgain(t *testing.T) {
	fsys := disctest.US.Rip().FS()
	f := install.NewFinder(fsys)
	plays(t, f, "music/TADPCM2.WAV", "TADPCM2")
	for _, c := range []struct {
		cd    disctest.CD
		piece string
	}{{disctest.Brazilian, "TADPCM3"}, {disctest.European, "JADPCM07"}} {
		for name, data := range c.cd.Rip() {
			fsys[name].Data = data
		}
		plays(t, f, "music/"+c.piece+".WAV", c.piece)
	}
}

// If any of these calls waited for the read, the test would deadlock.
func TestNothingWaitsForAStalledRead(t *testing.T) {
	synctest.Test(t, testNothingWaitsForAStalledRead)
}

func testNothingWaitsForAStalledRead(t *testing.T) {
	fsys := newCountingFS(longTracksRip(false).FS())
	f := install.NewFinder(fsys)
	fsys.onRead = func() {
		f.Forget()
		f.SetDiscImage("")
	}
	music, err := f.Open("music/TADPCM1.WAV")
	if err != nil {
		t.Fatal(err)
	}
	fsys.onRead = func() { music.Close() }
	for err == nil {
		_, err = music.Read(make([]int16, 4096))
	}
	synctest.Wait()
	if !errors.Is(err, fs.ErrClosed) || fsys.stillOpen != 0 {
		t.Errorf("got %v, with %d files still open", err, fsys.stillOpen)
	}
}

func TestAFailedRequestIsReportedAndNotRemembered(t *testing.T) {
	unpacked := disctest.European.GOG().With("", disctest.Loose()).With("", files{"LBA2.HQR": nil, "LBA2.GOG": nil})
	delete(unpacked, "music/TADPCM6.WAV")
	for name, folder := range map[string]files{
		"European": disctest.European.Rip(), "GOG": disctest.European.GOG(), "CloneCD": disctest.US.CloneCD(3), "unpacked": unpacked,
		"beside a cooked image": disctest.US.Rip().With("", files{"a.iso": disctest.US.ISO()}), "Steam": {"Music/track6.ogg": wav("TADPCM6")},
	} {
		for failAt, reached := 1, true; reached; failAt++ {
			fsys := newCountingFS(folder.FS())
			fsys.failAt = failAt
			f := install.NewFinder(fsys)
			music, err := f.Open("music/TADPCM6.WAV")
			reached, fsys.failAt = fsys.requests >= failAt, 0
			if err == nil {
				disctest.Hears(t, music, "TADPCM6")
			} else if !errors.Is(err, errStorage) || errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), "no disc image in") && name != "Steam" {
				t.Errorf("%s, request %d: %v", name, failAt, err)
			}
			plays(t, f, "music/TADPCM6.WAV", "TADPCM6")
		}
	}
}
