package backend

import (
	"testing"
	"time"
)

func TestPullDoesNotAllocate(t *testing.T) {
	f := newFeed(func(stereo []float32) { clear(stereo) })
	f.expect(time.Millisecond)
	block := make([]float32, 512)
	allocs := testing.AllocsPerRun(100, func() {
		f.pull(block)
		f.standIn(standInAfter)
		f.pacer.Until = time.Now().Add(-standInAfter)
		f.standIn(standInAfter)
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
