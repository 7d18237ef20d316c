package mixwav

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-audio/wav"

	"github.com/goail/goail/internal/wavfile"
)

func TestWAVOfUnknownLength(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "out.wav"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	const writes = 20_000 // enough to fill the buffer more than once
	w := NewWriter(file)
	for range writes {
		if err := w.Write([]float32{0.5, -1, 1, -2}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := file.Seek(0, 0); err != nil {
		t.Fatal(err)
	}
	got, err := wav.NewDecoder(file).FullPCMBuffer()
	if err != nil {
		t.Fatal(err)
	}
	want := slices.Repeat([]int{16384, -32768, 32767, -32768}, writes)
	if got.Format.SampleRate != 44100 || got.Format.NumChannels != 2 || !slices.Equal(got.Data, want) {
		t.Errorf("got %d samples in the format %+v, starting with %v", len(got.Data), got.Format, got.Data[:4])
	}
}

func TestWAVRefusesToOutgrowItsHeader(t *testing.T) {
	w := NewWriter(nil)
	nearlyFull := int64(wavfile.MaxData - 3)
	w.encoder.WrittenBytes = int(nearlyFull)
	if err := w.Write(make([]float32, 1<<15)); !errors.Is(err, wavfile.ErrTooLong) {
		t.Errorf("Write: %v", err)
	}
}
