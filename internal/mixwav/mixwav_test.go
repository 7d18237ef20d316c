package output

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-audio/wav"
)

func TestWAVOfUnknownLength(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "out.wav"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	const writes = 20_000 // enough to fill the buffer more than once
	w := NewWAV(file, 8000, 2)
	for range writes {
		if err := w.WriteFloat([]float32{0.5, -1, 1, -2}); err != nil {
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
	if got.Format.SampleRate != 8000 || got.Format.NumChannels != 2 || !slices.Equal(got.Data, want) {
		t.Errorf("got %d samples in the format %+v, starting with %v", len(got.Data), got.Format, got.Data[:4])
	}
}

func TestWAVRefusesToOutgrowItsHeader(t *testing.T) {
	if _, err := PCMHeader(8000, 2, MaxWAVData/4+1); !errors.Is(err, ErrTooLong) {
		t.Errorf("PCMHeader: %v", err)
	}
	w := NewWAV(nil, 8000, 1)
	w.frames = MaxWAVData / 2
	if err := errors.Join(w.WriteFloat([]float32{0}), w.Close()); !errors.Is(err, ErrTooLong) {
		t.Errorf("Close: %v", err)
	}
}
