package backend

import (
	"testing"
	"time"

	"github.com/goail/goail/backend/driver"
)

func TestPullDoesNotAllocate(t *testing.T) {
	r := newRenderer(func(stereo []float32) { clear(stereo) })
	r.setInfo(driver.Info{Margin: time.Millisecond})
	block := make([]float32, 512)
	allocs := testing.AllocsPerRun(100, func() {
		r.pull(block)
		r.stalled()
		r.pacer.Until = time.Now().Add(-timerAfter)
		r.catchUp()
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
