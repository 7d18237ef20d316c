package sound

import (
	"bytes"
	"testing"

	"github.com/goail/goail/adpcm"
)

// benchmarkFiles runs f on 30 seconds of each common kind of sound, at 22,050 Hz.
func benchmarkFiles(b *testing.B, f func(b *testing.B, data []byte)) {
	samples := noise(30 * 22050)
	ima := adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: 512}
	for _, file := range []struct {
		name string
		data []byte
	}{
		{"16-bit", riff(monoFmt(tagPCM, 16), chunk("data", samples))},
		{"8-bit", riff(monoFmt(tagPCM, 8), chunk("data", asUnsigned8(samples)))},
		{"IMA", adpcmWAV(ima, must(ima.Encode(samples)))},
		{"VOC", voc(oldSound(256-45, samples))},
		{"Ogg", bytes.Repeat(testdata("sweep.ogg"), 20)},
	} {
		b.Run(file.name, func(b *testing.B) {
			b.ReportAllocs()
			f(b, file.data)
		})
	}
}

// BenchmarkCopy is the yardstick for BenchmarkLoad.
func BenchmarkCopy(b *testing.B) {
	benchmarkFiles(b, func(b *testing.B, data []byte) {
		for b.Loop() {
			_ = bytes.Clone(data)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	benchmarkFiles(b, func(b *testing.B, data []byte) {
		for b.Loop() {
			must(Load(data))
		}
	})
}

func BenchmarkOpenAndFirstRead(b *testing.B) {
	benchmarkFiles(b, func(b *testing.B, data []byte) {
		buf := make([]int16, 2*4096)
		for b.Loop() {
			must(must(openBytes(data)).Read(buf))
		}
	})
}
