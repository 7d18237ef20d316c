package mixer

import (
	"slices"
	"testing"

	"github.com/goail/goail/internal/signal"
)

func TestOverloadIsTurnedDownCleanlyAndRecovers(t *testing.T) {
	for _, period := range []int{2205, 441, 100, 7, 3} {
		for _, count := range []int{2, 14} {
			m := New(BandLimited)
			var voices []*Voice
			for range count {
				voices = append(voices, play(m.Samples, clip{Rate, 1, signal.Sine(1/float64(period), 1, period)}, Forever))
			}
			out := renderLeft(m, 20000)
			amplitude, rest := signal.Fit(out[5000:], 1/float64(period))
			if signal.Peak(out) > 1 || amplitude < 0.95 || rest > -80 {
				t.Errorf("%d tones of period %d: peak %v, amplitude %.3f, the rest at %.0f dB", count, period, signal.Peak(out), amplitude, rest)
			}
			if levels := m.Levels(); levels.Peak[0] < 1.7 || levels.Highest < 1.7 || levels.LimiterGain > 0.6 {
				t.Errorf("the levels are %+v", levels)
			}

			for _, v := range voices {
				v.Pause()
			}
			play(m.Music, halfScale(), Forever)
			render(m, Rate*3/4)
			got, levels := renderLeft(m, 1)[0], m.Levels()
			if got != 0.5 || levels.LimiterGain != 1 || levels.Peak[1] != 0.5 {
				t.Errorf("%d tones of period %d: afterwards 0.5 comes out as %v, at %+v", count, period, got, levels)
			}
		}
	}
}

func TestTheGainFallsSmoothlyAheadOfAPeak(t *testing.T) {
	for at := 200; at < 200+limiterBlock; at++ {
		m := New(BandLimited)
		play(m.Music, clip{Rate, 2, slices.Repeat([]int16{1 << 14, 0}, 9)}, Forever)
		spike := make([]int16, 2*400)
		spike[2*at+1] = 32767
		for range 4 {
			play(m.Samples, clip{Rate, 2, spike}, 1)
		}
		steady, loud := signal.Sides(render(m, 600)[2*Delay:])
		if jump := signal.LargestJump(steady); jump > 0.5/limiterBlock || loud[at] > 1 || loud[at] < 0.99 {
			t.Fatalf("a spike at %d comes out as %v, and the other side jumps by %v", at, loud[at], jump)
		}
	}
}
