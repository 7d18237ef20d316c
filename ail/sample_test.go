package ail_test

import (
	"errors"
	"math"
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
	r := offline(t)
	handle := r.play(signal.WAV(ail.SampleRate, 2, []int16{1 << 14, 1 << 13}), 300, sample.Forever)
	for _, c := range []struct {
		volume, pan int
		left, right float64
	}{{127, 64, 1, 1}, {999, -5, 1, 0}, {127, 999, 0, 1}, {127, 32, 1, 0.5}, {-1, 64, 0, 0}, {64, 96, 64.0 / 127 * 31 / 63, 64.0 / 127}} {
		r.ChangeVolumePanSample(handle, c.volume, c.pan)
		r.hears(c.left/2, c.right/4)
	}
	r.ChangeVolumePanSample(300, 127, 32)
	r.SetMasterVolumeSample(64)
	r.InverseStereoSample(true)
	r.hears(0.125*64/127, 0.5*64/127)
}

func TestPitchbendAndRepeatSetTheLength(t *testing.T) {
	for _, c := range []struct{ pitchbend, repeat, frames int }{{0, 1, 2000}, {-1, -3, 2000}, {8192, 3, 3000}, {1 << 30, 2, 500}} {
		r := offline(t)
		handle, err := r.PlaySample(signal.WAV(22050, 1, signal.Noise(1, 1000)), 300, c.pitchbend, c.repeat, 127, 64)
		r.must(err)
		r.ChangePitchbendSample(handle, 0)
		r.render(c.frames - 1)
		want(t, "playing before the end", r.IsSamplePlaying(handle), true)
		r.render(1)
		want(t, "playing at the end", r.IsSamplePlaying(handle), false)
	}
}

func TestUnreadableSampleDisturbsNothing(t *testing.T) {
	r := offline(t)
	for range sample.MaxVoices {
		r.play(constant(1.0/32, 9999), 300, 1)
	}
	handle, err := r.PlaySample([]byte("no sound at all"), 301, 0, 1, 127, 64)
	want(t, "the handle", handle, sample.NoHandle)
	want(t, "that the cause is known", errors.Is(err, sound.ErrMalformed) || errors.Is(err, sound.ErrUnsupported), true)
	logHolds(t, r.log(), "[SFX] PlaySample REJECTED", "user=301", err.Error())
	r.hears(12.0/32, 12.0/32)
	want(t, "the next sequence", r.play(constant(0, 9), 300, 1).Sequence(), 13)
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
		r := offline(t)
		r.play(constant(0, 9), c.user, c.repeat)
		want(t, "the priority", r.SampleStatus().Voices[0].Priority, c.want)
		want(t, "found by either number", r.IsSamplePlaying(sample.Handle(c.user)) && r.IsSamplePlaying(sample.Handle(c.user&0xFFFF)), true)
	}
}

func TestDisplacedLoopGoesOnFromWhereItWas(t *testing.T) {
	r := offline(t)
	noise := signal.Noise(1, 5000)
	loop := r.play(signal.WAV(ail.SampleRate, 1, noise), 13, sample.Forever)
	r.render(1000)
	for range sample.MaxVoices {
		r.play(constant(0, 2000), 300, 1)
	}
	r.ChangeVolumePanSample(loop, 127, 0)
	r.render(2072) // up to the first multiple of 256 frames after they end
	want(t, "the left", r.render(settle + 1)[2*settle], signal.Floats(noise)[1000+mixer.RampFrames])
	want(t, "the right", r.render(1)[1], 0)
	want(t, "the handle", r.SampleStatus().Voices[0].Handle, loop)
}

func TestOfflineFades(t *testing.T) {
	r := offline(t)
	r.play(constant(0.5, 99), 13, sample.Forever)
	want(t, "a fade in with nothing faded", r.FadeInSamples(200), 200)
	want(t, "a fade out of no length", r.FadeOutSamples(0), 0)
	r.hears(0.5, 0.5)

	for left := 200; left >= 100; left-- {
		want(t, "the time left", r.FadeOutSamples(200), left)
	}
	level := 0.25 * (1 - (mixer.RampFrames+1)/4410.0)
	r.hears(level, level)
	r.render(4410)
	r.StopSamples()
	r.play(constant(0.5, 99), 13, sample.Forever)
	r.hears(0, 0)

	want(t, "the time gone", r.FadeInSamples(100), 0)
	r.render(2205)
	want(t, "the time gone", r.FadeInSamples(100), 50)
	want(t, "the time gone, up to another delay", r.FadeInSamples(20), 20)
	want(t, "a fade in at once", r.FadeInSamples(0), 0)
	r.hears(0.5, 0.5)
	want(t, "a fade in after that", r.FadeInSamples(300), 300)
}

func TestAFadeTurnsAroundWhereItIs(t *testing.T) {
	r := offline(t)
	r.play(constant(0.5, 99), 13, sample.Forever)
	r.render(settle)
	r.FadeOutSamples(100)
	out := r.render(2205)
	r.FadeInSamples(100)
	left, _ := signal.Sides(append(out, r.render(5000)...))
	want(t, "that it is smooth", signal.LargestJump(left) < 0.001, true)
	r.hears(0.5, 0.5)
}

func TestLiveFadeRunsOnTheWallClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := live(t)
		r.SetGameClock(func() uint32 { return 5 }, nil)
		want(t, "the time left", r.FadeOutSamples(200), 200)
		want(t, "the time left", r.FadeOutSamples(200), 200)
		time.Sleep(150 * time.Millisecond)
		want(t, "the time left", r.FadeOutSamples(200), 50)
		time.Sleep(100 * time.Millisecond)
		r.play(constant(0.5, 99), 13, sample.Forever)
		time.Sleep(100 * time.Millisecond)
		want(t, "the highest peak", r.Status().Levels.Highest, 0)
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
		r := offline(t)
		now, simulated := uint32(math.MaxUint32-1), false
		r.SetGameClock(func() uint32 { return now }, func() bool { return simulated })
		handle, err := r.PlaySample(signal.WAV(c.rate, 1, make([]int16, c.frames)), 300, c.pitchbend, c.repeat, 127, 64)
		r.must(err)
		r.render(20000)
		r.PauseSamples()
		simulated = true
		r.ChangePitchbendSample(handle, 100)
		now += c.millis - 1
		want(t, "the start time", r.SampleStartTime(handle), math.MaxUint32-1)
		now++
		want(t, "playing at the end", r.IsSamplePlaying(handle), false)
	}
}

func TestExpiredSampleIsHeardUntilItsVoiceIsNeeded(t *testing.T) {
	r := offline(t)
	var now uint32
	r.SetGameClock(func() uint32 { return now }, func() bool { return true })
	handle := r.play(constant(0.5, 4410), 300, 1)
	want(t, "the start time", r.SampleStartTime(handle), 1)
	now = 100
	r.StopOneSample(handle)
	r.hears(0.5, 0.5)
	want(t, "the slot", r.play(constant(0.25, 4410), 301, math.MaxInt).Slot(), 0)
	now = 99
	r.hears(0.25, 0.25)
	want(t, "playing after 49 days", r.IsSamplePlaying(301), true)
}
