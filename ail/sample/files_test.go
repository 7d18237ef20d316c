package sample

import (
	"testing"

	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

func mustOpen(t *testing.T, c *fileCache, data []byte) *file {
	t.Helper()
	f, err := c.open(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAReleasedFileIsReusedOnlyForTheSameBytes(t *testing.T) {
	c, data := new(fileCache), signal.WAV(mixer.Rate, 1, []int16{1, 2, 3})
	firstFrame := func(f *file) int16 {
		frame := make([]int16, 1)
		if _, err := f.source.Read(frame); err != nil {
			t.Fatal(err)
		}
		return frame[0]
	}
	first := mustOpen(t, c, data)
	firstFrame(first)
	c.release(first)
	if other := mustOpen(t, c, signal.WAV(mixer.Rate, 1, []int16{1, 2, 4})); other == first {
		t.Error("another sound of the same size is taken for it")
	}
	if second := mustOpen(t, c, data); second != first || firstFrame(second) != 1 {
		t.Error("it is not reused, or does not start again")
	}
	if third := mustOpen(t, c, data); third == first {
		t.Error("a file that is in use is handed out again")
	}
}
