package videoplayer

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/internal/core/coretest"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/mixer"
)

func TestOnlyALargeSoundtrackForcesACollection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := core.New(mixer.BandLimited, true)
		c.DriverOpen.Store(true)
		p := New(c)
		for seconds, want := range map[int]uint64{2: 0, 20: 1} {
			var err error
			got := coretest.ForcedCollections(func() {
				err = errors.Join(p.Start(sound.PCM{Rate: mixer.Rate, Channels: 2, Bits: 16}), p.Push(make([]byte, 4*seconds*mixer.Rate)))
				p.Stop()
			})
			if got != want || err != nil {
				t.Errorf("%d s of sound force %d collections, with the error %v; want %d", seconds, got, err, want)
			}
		}
	})
}
