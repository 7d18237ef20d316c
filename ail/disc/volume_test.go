package disc_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/need"
	"pgregory.net/rapid"
)

type files = disctest.Files

func mount(t rapid.TB, image []byte) *disc.Disc {
	t.Helper()
	d, err := disc.Open(files{"image": image}.FS(), "image")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// contents reads every file of a file system.
func contents(fsys fs.FS) (files, error) {
	all := files{}
	return all, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[name], err = fs.ReadFile(fsys, name)
		}
		return err
	})
}

// crowded returns a directory that takes several sectors, and files of about a sector's size.
func crowded() files {
	tree := files{"README": []byte("no extension"), "A/B/C/DEEP.TXT": []byte("deep")}
	for i := range 120 {
		tree[fmt.Sprintf("LBA2/F%03d.BIN", i)] = []byte{byte(i)}
	}
	for _, size := range []int{0, 2047, 2048, 2049, 5000} {
		tree[fmt.Sprintf("S%d.BIN", size)] = disctest.WAV(disctest.Tone("TADPCM1"))[:size]
	}
	return tree
}

func everyLayout(cooked []byte) map[string][]byte {
	return map[string][]byte{
		"cooked": cooked, "MODE1": disctest.Raw(cooked, 1), "MODE2": disctest.Raw(cooked, 2),
		"with subchannel": disctest.WithSubchannel(disctest.Raw(cooked, 2)), "behind a header": append(make([]byte, 64), disctest.Raw(cooked, 1)...),
	}
}

func holdsExactly(t *testing.T, cooked []byte, want files) {
	t.Helper()
	for layout, image := range everyLayout(cooked) {
		volume := mount(t, image)
		if err := fstest.TestFS(volume, slices.Collect(maps.Keys(want))...); err != nil {
			t.Errorf("%s: %v", layout, err)
		}
		if got, err := contents(volume); err != nil || !maps.EqualFunc(got, want, bytes.Equal) || volume.Label != "LBA2" {
			t.Errorf("%s: volume %q holds %d files, want LBA2 with the %d written: %v", layout, volume.Label, len(got), len(want), err)
		}
	}
}

func TestVolumeIsAFileSystem(t *testing.T) {
	holdsExactly(t, disctest.ISO(crowded()), crowded())
}

// run runs a tool, and skips the test where it is not installed.
func run(t *testing.T, tool string, args ...string) {
	t.Helper()
	need.Program(t, tool)
	if out, err := exec.Command(tool, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, out)
	}
}

func TestImagesFromOtherTools(t *testing.T) {
	for _, command := range []string{
		"genisoimage", "genisoimage -XA", "genisoimage -J -r", "genisoimage -iso-level 3 -omit-version-number",
		"xorriso -as mkisofs", "xorriso -as mkisofs -J -r", "xorriso -as mkisofs -b S2048.BIN -no-emul-boot --boot-catalog-hide",
	} {
		t.Run(command, func(t *testing.T) {
			out := filepath.Join(t.TempDir(), "out.iso")
			words := strings.Fields(command)
			run(t, words[0], append(words[1:], "-V", "LBA2", "-o", out, crowded().Write(t))...)
			image, err := os.ReadFile(out)
			if err != nil {
				t.Fatal(err)
			}
			holdsExactly(t, image, crowded())
		})
	}
}

func TestAnyTreeReadsBackAtAnyOffset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.StringMatching(`([A-C]{1,2}/){0,3}[A-Z0-9_]{1,25}\.[A-Z]{1,3}`)
		pattern := disctest.WAV(disctest.Tone("TADPCM2"))
		tree := files{}
		for name, size := range rapid.MapOfN(names, rapid.IntRange(0, len(pattern)), 1, 50).Draw(t, "sizes") {
			tree[name] = pattern[len(pattern)-size:]
		}
		layout := rapid.SampledFrom([]string{"cooked", "MODE1", "MODE2"}).Draw(t, "layout")
		volume := mount(t, everyLayout(disctest.ISO(tree))[layout])
		if got, err := contents(volume); err != nil || !maps.EqualFunc(got, tree, bytes.Equal) {
			t.Fatalf("the files differ: %v", err)
		}
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(tree))).Draw(t, "name")
		file, err := volume.Open(strings.ToLower(name))
		if err != nil {
			t.Fatal(err)
		}
		offset := rapid.IntRange(0, len(tree[name])).Draw(t, "offset")
		got := make([]byte, rapid.IntRange(1, 6000).Draw(t, "size"))
		want := tree[name][offset:min(offset+len(got), len(tree[name]))]
		n, err := file.(io.ReaderAt).ReadAt(got, int64(offset))
		if !bytes.Equal(got[:n], want) || errors.Is(err, io.EOF) != (n < len(got)) {
			t.Fatalf("read %d bytes, %v; want %d", n, err, len(want))
		}
	})
}

// recordOf returns the part of the image that starts at the directory record of identifier.
func recordOf(image []byte, identifier string) []byte {
	return image[bytes.Index(image, append([]byte{byte(len(identifier))}, identifier...))-32:]
}

type damagedImage struct {
	image []byte
	cause string
}

func damagedImages() map[string]damagedImage {
	damaged := map[string]damagedImage{}
	add := func(name, cause string, damage func(image []byte) []byte) {
		image := disctest.ISO(files{"AAA": {1}, "DIR/FILE": make([]byte, 3000)})
		damaged[name] = damagedImage{damage(image), cause}
	}
	set := func(identifier string, offset int, value ...byte) func([]byte) []byte {
		return func(image []byte) []byte {
			copy(recordOf(image, identifier)[offset:], value)
			return image
		}
	}
	add("loop", "loops", set("DIR", 2, disctest.RootSector))
	add("short record", "bad record", set("DIR", 0, 20))
	add("name past its record", "bad record", set("DIR", 32, 200))
	add("huge directory", "limit is 1048576", set("DIR", 10, binary.LittleEndian.AppendUint32(nil, disc.MaxDirectorySize+1)...))
	add("directory past the end", "cut short", set("DIR", 2, 255, 255, 255, 255))
	add("file past the end", "cut short", func(image []byte) []byte { return image[:len(image)-2000] })
	add("interleaved", "not supported", set("FILE;1", 27, 1))
	return damaged
}

func TestDamageIsReportedAndOtherFilesStillRead(t *testing.T) {
	for name, c := range damagedImages() {
		t.Run(name, func(t *testing.T) {
			volume := mount(t, c.image)
			_, err := contents(volume)
			disctest.Refused(t, err, c.cause)
			_, err = fs.ReadFile(volume, "DIR/FILE")
			disctest.Refused(t, err, c.cause)
			if data, err := fs.ReadFile(volume, "AAA"); err != nil || !bytes.Equal(data, []byte{1}) {
				t.Errorf("the intact file reads as %v, %v", data, err)
			}
		})
	}
}

func TestDepthLimit(t *testing.T) {
	deepest := strings.Repeat("D/", disc.MaxDepth-1) + "F"
	volume := mount(t, disctest.ISO(files{deepest: {1}, "D/" + deepest: {2}}))
	if _, err := fs.Stat(volume, deepest); err != nil {
		t.Error(err)
	}
	if _, err := fs.Stat(volume, "D/"+deepest); !errors.Is(err, disc.ErrTooLarge) {
		t.Errorf("one level deeper: %v", err)
	}
}

func TestExactCaseWinsInsideAnImage(t *testing.T) {
	volume := mount(t, disctest.ISO(files{"A.WAV": {1}, "a.wav": {2}}))
	for name, want := range map[string]byte{"A.WAV": 1, "a.wav": 2, "A.wav": 1} {
		if data, err := fs.ReadFile(volume, name); err != nil || data[0] != want {
			t.Errorf("%s: got %v, %v, want %d", name, data, err, want)
		}
	}
}

func FuzzISO9660(f *testing.F) {
	const systemArea = 16 * disctest.CookedSector // It is never read, so it is not worth mutating.
	for _, c := range damagedImages() {
		f.Add(c.image[systemArea:], uint8(0))
	}
	f.Add(disctest.ISO(files{"LBA2/MUSIC/A.WAV": {1}})[systemArea:], uint8(2))
	f.Fuzz(func(t *testing.T, data []byte, mode uint8) {
		image := append(make([]byte, systemArea), data...)
		if mode%3 > 0 {
			image = disctest.Raw(image, int(mode%3))
		}
		d, err := disc.Open(files{"image": image}.FS(), "image")
		if err != nil || d.Image == "" {
			return
		}
		volume, entries := mount(t, image), 0
		_ = fs.WalkDir(volume, ".", func(name string, entry fs.DirEntry, _ error) error {
			entries++
			if entries > len(image)/16 {
				t.Fatalf("%d entries in %d bytes", entries, len(image))
			}
			file, err := volume.Open(name)
			if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
				t.Fatalf("%q is listed, but: %v", name, err)
			}
			if err == nil && !entry.IsDir() {
				if n, _ := io.Copy(io.Discard, file); n > int64(len(image)) {
					t.Fatalf("%q gave %d bytes", name, n)
				}
			}
			return nil
		})
	})
}
