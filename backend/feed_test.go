package backend

import (
	"testing"
	"time"

	"github.com/goail/goail/backend/driver"
)

func TestPullDoesNotAllocate(t *testing.T) {
	f := newFeed(func(stereo []float32) { clear(stereo) })
	f.setInfo(driver.Info{Margin: time.Millisecond})
	block := make([]float32, 512)
	allocs := testing.AllocsPerRun(100, func() {
		f.pull(block)
		f.stalled()
		f.pacer.Until = time.Now().Add(-timerAfter)
		f.catchUp()
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
