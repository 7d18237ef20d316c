package sound_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/signal"
)

func benchmarkEachFormat(b *testing.B, f func(b *testing.B, data []byte)) {
	files := oneOfEach()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			f(b, files[name])
		})
	}
}

// BenchmarkStart does what playing a sample does before it returns.
func BenchmarkStart(b *testing.B) {
	benchmarkEachFormat(b, func(b *testing.B, data []byte) {
		buf := make([]int16, 2*4800)
		for b.Loop() {
			src := signal.Must(sound.OpenBytes(data))
			signal.Must(src.Length())
			signal.Must(src.Read(buf[:src.Info().Rate/10*src.Info().Channels]))
		}
	})
}

// BenchmarkLoop plays a sound once through, as each turn of a loop does.
func BenchmarkLoop(b *testing.B) {
	benchmarkEachFormat(b, func(b *testing.B, data []byte) {
		src := signal.Must(sound.OpenBytes(data))
		buf := make([]int16, 4096)
		for b.Loop() {
			for err := src.SeekFrame(0); err == nil; {
				_, err = src.Read(buf)
			}
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(signal.Must(src.Length())), "ns/frame")
	})
}
