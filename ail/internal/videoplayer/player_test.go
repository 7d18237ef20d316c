package videoplayer

import (
	"errors"
	"runtime/metrics"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/mixer"
)

func TestOnlyALargeSoundtrackForcesACollection(t *testing.T) {
	forced := func() uint64 {
		count := []metrics.Sample{{Name: "/gc/cycles/forced:gc-cycles"}}
		metrics.Read(count)
		return count[0].Value.Uint64()
	}
	synctest.Test(t, func(t *testing.T) {
		c := core.New(mixer.BandLimited, true)
		c.DriverOpen.Store(true)
		p := New(c)
		for seconds, want := range map[int]uint64{2: 0, 20: 1} {
			before := forced()
			err := errors.Join(p.Start(sound.PCM{Rate: mixer.Rate, Channels: 2, Bits: 16}), p.Push(make([]byte, 4*seconds*mixer.Rate)))
			p.Stop()
			time.Sleep(2 * core.ReturnDelay)
			synctest.Wait()
			if got := forced() - before; got != want || err != nil {
				t.Errorf("%d s of sound force %d collections, with the error %v; want %d", seconds, got, err, want)
			}
		}
	})
}
