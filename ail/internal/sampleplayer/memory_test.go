package sampleplayer

import (
	"bytes"
	"runtime/metrics"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/mixer"
)

func TestACopyOfASimilarSizeIsReused(t *testing.T) {
	m := &fileMemory{core: core.New(mixer.BandLimited, true)}
	first := m.copyOf(bytes.Repeat([]byte{1}, 1000))
	m.recycle(first)
	if small := m.copyOf([]byte{2}); small == first {
		t.Error("a tiny file takes the memory of a large one")
	}
	file := bytes.Repeat([]byte{3}, 900)
	if second := m.copyOf(file); second != first || !bytes.Equal(*second, file) {
		t.Error("the memory is not reused, or the copy is wrong")
	}
	if third := m.copyOf(file); third == first {
		t.Error("memory that is in use is handed out again")
	}
}

func TestOnlyALargeCopyForcesACollection(t *testing.T) {
	forced := func() uint64 {
		count := []metrics.Sample{{Name: "/gc/cycles/forced:gc-cycles"}}
		metrics.Read(count)
		return count[0].Value.Uint64()
	}
	synctest.Test(t, func(t *testing.T) {
		m := &fileMemory{core: core.New(mixer.BandLimited, true)}
		for size, want := range map[int]uint64{core.LargeSize: 0, core.LargeSize + 1: 1} {
			before := forced()
			for range 3 {
				m.recycle(m.copyOf(make([]byte, size)))
			}
			time.Sleep(2 * core.ReturnDelay)
			synctest.Wait()
			if got := forced() - before; got != want {
				t.Errorf("copies of %d bytes force %d collections, want %d", size, got, want)
			}
		}
	})
}
