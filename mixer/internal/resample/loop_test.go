package resample

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/internal/signal"
)

func TestLoopCacheGivesWhatTheFiltersGive(t *testing.T) {
	r := new(Reader)
	rapid.Check(t, func(t *rapid.T) {
		loop := signal.Noise(3, rapid.IntRange(1, 600).Draw(t, "period"))
		source := func(frame int64) int16 { return loop[frame%int64(len(loop))] }
		cache, pos := NewLoopCache(len(loop)), Position{Frame: rapid.Int64Range(Reach, 1<<50).Draw(t, "frame")}
		for range 3 {
			plan := NewPlan(NewStep(math.Exp2(rapid.Float64Range(-2, 6).Draw(t, "octaves"))), false)
			n := plan.SpanFrames(rapid.IntRange(20, 700).Draw(t, "frames"))
			for passed := 0; !cache.Holds(&plan); passed += n {
				if Step(passed)*plan.splineStep > Step(2*len(loop)+splineWidth)*Unity {
					t.Fatal("the cache is not full after a whole pass")
				}
				load(r, &plan, pos, n, source)
				r.Save(&cache)
				pos = pos.After(n, plan.step)
			}
			got, unused := make([]float32, n), make([]float32, n)
			for at := 0; at < n; {
				piece := r.LoadSaved(&cache, &plan, pos.After(at, plan.step), n-at)
				r.AddTo(got[at:at+piece], unused, 1, 0)
				at += piece
			}
			if !slices.Equal(got, read(plan, pos, n, source)) {
				t.Fatal("the cached frames differ")
			}
		}
	})
}
