package sampleplayer

import (
	"testing"
	"testing/synctest"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/internal/core/coretest"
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
	c, data := &fileCache{core: core.New(mixer.BandLimited, true)}, signal.WAV(mixer.Rate, 1, []int16{1, 2, 3})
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

func TestOnlyALargeCopyForcesACollection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &fileCache{core: core.New(mixer.BandLimited, true)}
		for size, want := range map[int]uint64{core.LargeSize: 0, core.LargeSize + 1: 1} {
			got := coretest.ForcedCollections(func() {
				for range 3 {
					c.release(mustOpen(t, c, signal.WAV(mixer.Rate, 1, make([]uint8, size-44))))
				}
			})
			if got != want {
				t.Errorf("copies of %d bytes force %d collections, want %d", size, got, want)
			}
		}
	})
}
