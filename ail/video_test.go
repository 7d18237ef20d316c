package ail_test

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

func TestPushesMayBeCutAnywhereAndComeLate(t *testing.T) {
	samples := signal.Noise(1, 12000)
	for i := range samples {
		samples[i] |= 1 // so that silence can be told from sound
	}
	rapid.Check(t, func(t *rapid.T) {
		snd := offline(t)
		snd.must(snd.StartVideoAudio(ail.SampleRate, 6, true))
		snd.ResumeVideoAudio()
		var out []float32
		for data := signal.Bytes(samples); len(data) > 0; {
			n := min(len(data), rapid.IntRange(0, 9000).Draw(t, "bytes"))
			snd.must(snd.PushVideoAudio(data[:n]))
			data, out = data[n:], append(out, snd.render(rapid.IntRange(0, 300).Draw(t, "frames"))...)
		}
		out = slices.DeleteFunc(append(out, snd.render(6100)...), func(v float32) bool { return v == 0 })
		want(t, "that all was heard", slices.Equal(out, signal.Floats(samples)), true)
	})
}

func TestSoundtrackStartsPausedAndIsDroppedWhole(t *testing.T) {
	snd := offline(t)
	loud := slices.Repeat([]byte{192}, 4410)
	snd.SetMasterVolumeSample(0)
	snd.PauseSamples()
	snd.SuspendStreamOutput()
	snd.must(snd.StartVideoAudio(ail.SampleRate, 0, false))
	snd.must(snd.PushVideoAudio(loud))
	snd.wantOutput(0, 0)
	snd.ResumeVideoAudio()
	snd.wantOutput(0.5, 0.5)
	snd.PauseVideoAudio()
	snd.wantOutput(0, 0)
	want(t, "the status", snd.VideoStatus(), videoaudio.Status{
		Started: true, Position: mixer.Duration(settleFrames+1, ail.SampleRate), Queued: mixer.Duration(4410-settleFrames-1, ail.SampleRate),
	})

	want(t, "that the rate is refused", errors.Is(snd.StartVideoAudio(999, 1, false), sound.ErrUnsupported), true)
	snd.must(snd.PushVideoAudio(loud))
	snd.ResumeVideoAudio()
	snd.wantOutput(0, 0)
}

func TestDroppedPushesKeepTheFramesInStep(t *testing.T) {
	frames, tooMuch := slices.Repeat(signal.Bytes([]int16{1 << 14, -1 << 13}), 999), make([]byte, videoaudio.MaxQueued+4)
	for cuts := range 4 * 4 * 4 {
		before, first, second := cuts%4, cuts/4%4, cuts/16
		snd := offline(t)
		snd.must(snd.StartVideoAudio(ail.SampleRate, 2, true))
		snd.ResumeVideoAudio()
		snd.must(snd.PushVideoAudio(frames[:before]))
		want(t, "the error", snd.PushVideoAudio(tooMuch[:videoaudio.MaxQueued+1+first]), videoaudio.ErrQueueFull)
		want(t, "the error", snd.PushVideoAudio(tooMuch[:videoaudio.MaxQueued+1+second]), videoaudio.ErrQueueFull)
		wantInLog(t, snd.takeLog(), "PushVideoAudio", "64 MiB")
		snd.must(snd.PushVideoAudio(frames[(before+first+second+2)%4:]))
		out := snd.render(mixer.Delay + 2)[2*mixer.Delay:]
		want(t, "the first frames", [4]float32(out), [4]float32{0.5, -0.25, 0.5, -0.25})
	}
}

func TestSoundtrackVolume(t *testing.T) {
	snd := offline(t)
	snd.ChangeVolumeVideoAudio(64)
	snd.must(snd.StartVideoAudio(ail.SampleRate, 1, true))
	snd.must(snd.PushVideoAudio(signal.Bytes(signal.Constant(0.5, 999))))
	snd.ResumeVideoAudio()
	snd.wantOutput(0.5*64/127, 0.5*64/127)
	snd.ChangeVolumeVideoAudio(999)
	snd.wantOutput(0.5, 0.5)
	want(t, "the volume", snd.GetVolumeVideoAudio(), 127)
}

func TestSoundtrackPositionFollowsWhatHasBeenPlayed(t *testing.T) {
	snd, second := offline(t), make([]byte, 22050)
	snd.must(snd.StartVideoAudio(22050, 1, false))
	snd.must(snd.PushVideoAudio(second))
	for _, step := range []struct {
		call              func()
		advance, position time.Duration
	}{
		{func() {}, time.Second, 0},
		{snd.ResumeVideoAudio, 500 * time.Millisecond, 500 * time.Millisecond},
		{snd.PauseVideoAudio, time.Second, 500 * time.Millisecond},
		{snd.ResumeVideoAudio, 3 * time.Second, time.Second},
		{func() { snd.must(snd.PushVideoAudio(second)) }, 250 * time.Millisecond, 1250 * time.Millisecond},
		{snd.StopVideoAudio, 0, 0},
	} {
		step.call()
		snd.clock.Advance(step.advance)
		want(t, "the position", snd.VideoAudioPosition().Round(5*time.Millisecond), step.position)
	}
}

// A laggingDriver is the null driver with 100 ms of latency.
type laggingDriver struct{ null.Driver }

type laggingStream struct{ driver.Stream }

func (laggingStream) Info() driver.Info { return driver.Info{Latency: 100 * time.Millisecond} }

func (d laggingDriver) Open(latency time.Duration, pull func([]float32)) (driver.Stream, error) {
	stream, err := d.Driver.Open(latency, pull)
	return laggingStream{stream}, err
}

func TestSoundtrackPositionAllowsForTheDevicesLatency(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd := live(t, func(config *ail.Config) { config.Backend = laggingDriver{} })
		snd.must(snd.StartVideoAudio(ail.SampleRate, 1, false))
		snd.must(snd.PushVideoAudio(make([]byte, ail.SampleRate)))
		snd.ResumeVideoAudio()
		want(t, "the position at the start", snd.VideoAudioPosition(), 0)
		time.Sleep(510 * time.Millisecond)
		want(t, "the position", snd.VideoAudioPosition().Round(50*time.Millisecond), 400*time.Millisecond)
		time.Sleep(time.Second)
		want(t, "the position at the end", snd.VideoAudioPosition(), time.Second)
	})
}

func TestACutsceneWithNoDriverRunsOnTheWallClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd := headless(t)
		want(t, "the error", snd.StartVideoAudio(22050, 1, true), ail.ErrNoDriver)
		for _, step := range []struct {
			call    func()
			seconds time.Duration
		}{
			{func() {}, 0}, {snd.ResumeVideoAudio, 1}, {func() { snd.SetFocus(false) }, 1}, {func() { snd.SetFocus(true) }, 2},
			{snd.PauseVideoAudio, 2}, {snd.ResumeVideoAudio, 3}, {snd.StopVideoAudio, 0},
		} {
			step.call()
			time.Sleep(time.Second)
			want(t, "the position", snd.VideoAudioPosition(), step.seconds*time.Second)
		}
	})
}

func TestASoundtrackFollowsTheFocus(t *testing.T) {
	snd := offline(t)
	snd.must(snd.StartVideoAudio(ail.SampleRate, 1, true))
	snd.must(snd.PushVideoAudio(signal.Bytes(signal.Constant(0.5, 9999))))
	snd.ResumeVideoAudio()
	snd.SetFocus(false)
	snd.wantOutput(0, 0)
	snd.SetFocus(true)
	snd.wantOutput(0.5, 0.5)
}
