package install_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/disctest"
)

// sparseInstall writes an install whose 700 MB image has a track 2 of 4
// minutes, and a track 3 of 40. They are silent, the worst case for telling
// their byte order.
func sparseInstall(b *testing.B) string {
	const minute = 60 * 75
	rip := cutSheetAt(disctest.Brazilian.Rip(), "  TRACK 02")
	start := len(rip["DISC.bin"]) / disctest.RawSector
	for i, minutes := range []int{4, 40, 4, 4, 4, 4, 4} {
		rip["DISC.cue"] = fmt.Appendf(rip["DISC.cue"], "TRACK %d AUDIO\nINDEX 01 %s\n", i+2, disctest.Time(start))
		start += minutes * minute
	}
	for i := range 40 {
		rip[fmt.Sprintf("GAME%d.HQR", i)] = make([]byte, 50000)
	}
	dir := rip.Write(b)
	if err := os.Truncate(filepath.Join(dir, "DISC.bin"), 700<<20); err != nil {
		b.Fatal(err)
	}
	return dir
}

// start opens music and reads its first frames.
func start(b *testing.B, f *install.Finder, name string, buffer []int16) *install.Music {
	music, err := f.Open(name)
	if err == nil {
		_, err = music.Read(buffer)
	}
	if err != nil {
		b.Fatal(err)
	}
	return music
}

func BenchmarkOpen(b *testing.B) {
	dir, buffer := sparseInstall(b), make([]int16, 2048)
	for _, when := range []string{"first", "later"} {
		for _, c := range [][2]string{{"file", "JADPCM09"}, {"track", "TADPCM1"}} {
			b.Run(when+"/"+c[0], func(b *testing.B) {
				f, name := install.NewFinder(nil), filepath.Join(dir, "music", c[1]+".WAV")
				for b.Loop() {
					if when == "first" {
						f.Forget()
					}
					start(b, f, name, buffer).Close()
				}
			})
		}
	}
}

// B/op is the memory that playing a whole track allocates. It should not grow with the track.
func BenchmarkWholeTrack(b *testing.B) {
	dir, buffer := sparseInstall(b), make([]int16, 2048)
	for _, c := range [][2]string{{"4min", "TADPCM1"}, {"40min", "TADPCM2"}} {
		b.Run(c[0], func(b *testing.B) {
			f, name := install.NewFinder(nil), filepath.Join(dir, "music", c[1]+".WAV")
			start(b, f, name, buffer).Close()
			b.ReportAllocs()
			for b.Loop() {
				music := start(b, f, name, buffer)
				var err error
				for err == nil {
					_, err = music.Read(buffer)
				}
				music.Close()
				if !errors.Is(err, io.EOF) {
					b.Fatal(err)
				}
			}
		})
	}
}
