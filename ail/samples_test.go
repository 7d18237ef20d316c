package ail_test

import (
	"errors"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

func TestSampleGains(t *testing.T) {
	snd := offline(t)
	handle := snd.play(signal.WAV(ail.SampleRate, 2, []int16{1 << 14, 1 << 13}), 300, sample.Forever)
	for _, c := range []struct {
		volume, pan int
		left, right float64
	}{{127, 64, 1, 1}, {999, -5, 1, 0}, {127, 999, 0, 1}, {127, 32, 1, 0.5}, {-1, 64, 0, 0}, {64, 96, 64.0 / 127 * 31 / 63, 64.0 / 127}} {
		snd.ChangeVolumePanSample(handle, c.volume, c.pan)
		snd.wantOutput(c.left/2, c.right/4)
	}
	snd.ChangeVolumePanSample(300, 127, 32)
	snd.SetMasterVolumeSample(64)
	snd.InverseStereoSample(true)
	snd.wantOutput(0.125*64/127, 0.5*64/127)
}

func TestPitchbendAndRepeatSetTheLength(t *testing.T) {
	for _, c := range []struct{ pitchbend, repeat, frames int }{{0, 1, 2000}, {-1, -3, 2000}, {8192, 3, 3000}, {1 << 30, 2, 500}} {
		snd := offline(t)
		handle, err := snd.PlaySample(signal.WAV(22050, 1, signal.Noise(1, 1000)), 300, c.pitchbend, c.repeat, 127, 64)
		snd.must(err)
		snd.ChangePitchbendSample(handle, 0)
		snd.render(c.frames - 1)
		want(t, "playing before the end", snd.IsSamplePlaying(handle), true)
		snd.render(1)
		want(t, "playing at the end", snd.IsSamplePlaying(handle), false)
	}
}

func TestUnreadableSampleDisturbsNothing(t *testing.T) {
	snd := offline(t)
	for range sample.MaxVoices {
		snd.play(constant(1.0/32, 9999), 300, 1)
	}
	handle, err := snd.PlaySample([]byte("no sound at all"), 301, 0, 1, 127, 64)
	want(t, "the handle", handle, sample.NoHandle)
	want(t, "that the cause is known", errors.Is(err, sound.ErrMalformed) || errors.Is(err, sound.ErrUnsupported), true)
	wantInLog(t, snd.takeLog(), "[SFX] PlaySample REJECTED", "user=301", err.Error())
	snd.wantOutput(12.0/32, 12.0/32)
	want(t, "the next sequence", snd.play(constant(0, 9), 300, 1).Sequence(), 13)
}

func TestDefaultPriorities(t *testing.T) {
	for _, c := range []struct {
		user   uint32
		repeat int
		want   sample.Priority
	}{
		{sample.Dialogue, 1, sample.Critical}, {0x70000 + 115, 0, sample.Critical}, {15, 1, sample.Critical}, {116, 1, sample.Effect},
		{109, 0, sample.Effect}, {13, -1, sample.Effect}, {13, 0, sample.Ambience}, {4, 1, sample.Flavour},
	} {
		snd := offline(t)
		snd.play(constant(0, 9), c.user, c.repeat)
		want(t, "the priority", snd.SampleStatus().Voices[0].Priority, c.want)
		want(t, "found by either number", snd.IsSamplePlaying(sample.Handle(c.user)) && snd.IsSamplePlaying(sample.Handle(c.user&0xFFFF)), true)
	}
}

func TestDisplacedLoopGoesOnFromWhereItWas(t *testing.T) {
	snd := offline(t)
	noise := signal.Noise(1, 5000)
	loop := snd.play(signal.WAV(ail.SampleRate, 1, noise), 13, sample.Forever)
	snd.render(1000)
	for range sample.MaxVoices {
		snd.play(constant(0, 2000), 300, 1)
	}
	snd.ChangeVolumePanSample(loop, 127, 0)
	snd.render(2072) // up to the first multiple of 256 frames after they end
	want(t, "the left", snd.render(settleFrames + 1)[2*settleFrames], signal.Floats(noise)[1000+mixer.RampFrames])
	want(t, "the right", snd.render(1)[1], 0)
	want(t, "the handle", snd.SampleStatus().Voices[0].Handle, loop)
}

func TestOfflineFades(t *testing.T) {
	snd := offline(t)
	snd.play(constant(0.5, 99), 13, sample.Forever)
	want(t, "a fade in with nothing faded", snd.FadeInSamples(200), 200)
	want(t, "a fade out of no length", snd.FadeOutSamples(0), 0)
	snd.wantOutput(0.5, 0.5)

	for left := 200; left >= 100; left-- {
		want(t, "the time left", snd.FadeOutSamples(200), left)
	}
	level := 0.25 * (1 - (mixer.RampFrames+1)/4410.0)
	snd.wantOutput(level, level)
	snd.render(4410)
	snd.StopSamples()
	snd.play(constant(0.5, 99), 13, sample.Forever)
	snd.wantOutput(0, 0)

	want(t, "the time gone", snd.FadeInSamples(100), 0)
	snd.render(2205)
	want(t, "the time gone", snd.FadeInSamples(100), 50)
	want(t, "the time gone, up to another delay", snd.FadeInSamples(20), 20)
	want(t, "a fade in at once", snd.FadeInSamples(0), 0)
	snd.wantOutput(0.5, 0.5)
	want(t, "a fade in after that", snd.FadeInSamples(300), 300)
}

func TestAFadeTurnsAroundWhereItIs(t *testing.T) {
	snd := offline(t)
	snd.play(constant(0.5, 99), 13, sample.Forever)
	snd.render(settleFrames)
	snd.FadeOutSamples(100)
	out := snd.render(2205)
	snd.FadeInSamples(100)
	left, _ := signal.Sides(append(out, snd.render(5000)...))
	want(t, "that it is smooth", signal.LargestJump(left) < 0.001, true)
	snd.wantOutput(0.5, 0.5)
}

func TestLiveFadeRunsOnTheWallClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd := live(t)
		snd.SetGameClock(func() uint32 { return 5 }, nil)
		want(t, "the time left", snd.FadeOutSamples(200), 200)
		want(t, "the time left", snd.FadeOutSamples(200), 200)
		time.Sleep(150 * time.Millisecond)
		want(t, "the time left", snd.FadeOutSamples(200), 50)
		time.Sleep(100 * time.Millisecond)
		snd.play(constant(0.5, 99), 13, sample.Forever)
		time.Sleep(100 * time.Millisecond)
		want(t, "the highest peak", snd.Status().Levels.Highest, 0)
	})
}

func TestReplayLengths(t *testing.T) {
	for _, c := range []struct {
		frames, rate, pitchbend, repeat int
		millis                          uint32
	}{
		{11025, 22050, 8192, 3, 750}, {3, 2000, 4096, 1, 2}, {149, 100000, 4096, -1, 1},
		{1000, 1000, 1 << 20, 1, 125}, {1000, 1000, 1, 1000, 4096000000},
	} {
		snd := offline(t)
		now, simulated := uint32(math.MaxUint32-1), false
		snd.SetGameClock(func() uint32 { return now }, func() bool { return simulated })
		handle, err := snd.PlaySample(signal.WAV(c.rate, 1, make([]int16, c.frames)), 300, c.pitchbend, c.repeat, 127, 64)
		snd.must(err)
		snd.render(20000)
		snd.PauseSamples()
		simulated = true
		snd.ChangePitchbendSample(handle, 100)
		now += c.millis - 1
		want(t, "the start time", snd.SampleStartTime(handle), math.MaxUint32-1)
		now++
		want(t, "playing at the end", snd.IsSamplePlaying(handle), false)
	}
}

func TestExpiredSampleIsHeardUntilItsVoiceIsNeeded(t *testing.T) {
	snd := offline(t)
	var now uint32
	snd.SetGameClock(func() uint32 { return now }, func() bool { return true })
	handle := snd.play(constant(0.5, 4410), 300, 1)
	want(t, "the start time", snd.SampleStartTime(handle), 1)
	now = 100
	snd.StopOneSample(handle)
	snd.wantOutput(0.5, 0.5)
	want(t, "the slot", snd.play(constant(0.25, 4410), 301, math.MaxInt).Slot(), 0)
	now = 99
	snd.wantOutput(0.25, 0.25)
	want(t, "playing after 49 days", snd.IsSamplePlaying(301), true)
}

func TestTheEnginesFadeLoopsEndUnderSynctest(t *testing.T) {
	for _, open := range []func(tb, ...func(*ail.Config)) *fixture{live, headless, offline} {
		synctest.Test(t, func(t *testing.T) {
			snd := open(t)
			for snd.FadeOutSamples(200) > 0 {
				continue
			}
			want(t, "the level", snd.SampleStatus().FadeLevel, 0)
			for snd.FadeInSamples(200) != 200 {
				continue
			}
			want(t, "the level", snd.SampleStatus().FadeLevel, 1)
		})
	}
}

func TestAStatusStartsNoWaitingLoopInAReplay(t *testing.T) {
	var outputs [2][]float32
	for i := range outputs {
		snd, now := offline(t), uint32(1)
		snd.SetGameClock(func() uint32 { return now }, func() bool { return true })
		for range sample.MaxVoices {
			snd.play(constant(0, 4410), 1000, 1)
		}
		loop := snd.play(constant(0.5, 100), 13, sample.Forever)
		snd.render(100)
		now += 1000
		if i == 1 {
			want(t, "the first voice", snd.Status().Samples.Voices[0].Handle, loop)
		}
		outputs[i] = snd.render(1000)
	}
	want(t, "that the outputs are equal", slices.Equal(outputs[0], outputs[1]), true)
}

func TestADelayedPauseTakesHoldWithNoCall(t *testing.T) {
	snd := offline(t)
	snd.play(constant(0.5, 99), 13, sample.Forever)
	snd.PauseSamplesAfter(100)
	want(t, "the pause count", snd.GetSamplesPausedCount(), 1)
	snd.render(4000)
	snd.wantOutput(0.5, 0.5)
	snd.render(500)
	snd.wantOutput(0, 0)
	snd.ResumeSamples()

	snd.PauseSamplesAfter(100)
	snd.PauseSamples()
	snd.wantOutput(0, 0)
	snd.ResumeSamples()
	snd.ResumeSamples()
	snd.render(10_000)
	snd.wantOutput(0.5, 0.5)
}
