package null_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/null"
)

func TestPullsInRealTimeButNotWhileSuspended(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var frames atomic.Int64
		stream, err := null.Driver{}.Open(0, func(stereo []float32) { frames.Add(int64(len(stereo) / driver.Channels)) })
		if err != nil {
			t.Fatal(err)
		}
		defer stream.Close()
		afterASecond := func(want int64) {
			t.Helper()
			time.Sleep(time.Second)
			synctest.Wait()
			if got := frames.Load(); got != want {
				t.Errorf("pulled %d frames, want %d", got, want)
			}
		}

		afterASecond(driver.Rate)
		stream.(driver.Suspender).Suspend()
		afterASecond(driver.Rate)
		if err := stream.(driver.Suspender).Resume(); err != nil {
			t.Fatal(err)
		}
		afterASecond(2 * driver.Rate)
	})
}
