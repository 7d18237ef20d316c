package ail_test

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

func TestPushesMayBeCutAnywhereAndComeLate(t *testing.T) {
	samples := signal.Noise(1, 12000)
	for i := range samples {
		samples[i] |= 1 // so that silence can be told from sound
	}
	rapid.Check(t, func(t *rapid.T) {
		r := offline(t)
		r.must(r.StartVideoAudio(ail.SampleRate, 6, true))
		r.ResumeVideoAudio()
		var out []float32
		for data := signal.Bytes(samples); len(data) > 0; {
			n := min(len(data), rapid.IntRange(0, 9000).Draw(t, "bytes"))
			r.must(r.PushVideoAudio(data[:n]))
			data, out = data[n:], append(out, r.render(rapid.IntRange(0, 300).Draw(t, "frames"))...)
		}
		out = slices.DeleteFunc(append(out, r.render(6100)...), func(v float32) bool { return v == 0 })
		want(t, "that all was heard", slices.Equal(out, signal.Floats(samples)), true)
	})
}

func TestSoundtrackStartsPausedAndIsDroppedWhole(t *testing.T) {
	r := offline(t)
	loud := slices.Repeat([]byte{192}, 4410)
	r.SetMasterVolumeSample(0)
	r.PauseSamples()
	r.SuspendStreamOutput()
	r.must(r.StartVideoAudio(ail.SampleRate, 0, false))
	r.must(r.PushVideoAudio(loud))
	r.hears(0, 0)
	r.ResumeVideoAudio()
	r.hears(0.5, 0.5)
	r.PauseVideoAudio()
	r.hears(0, 0)
	want(t, "the status", r.VideoStatus(), videoaudio.Status{
		Started: true, Position: mixer.Duration(settle+1, ail.SampleRate), Queued: mixer.Duration(4410-settle-1, ail.SampleRate),
	})

	want(t, "that the rate is refused", errors.Is(r.StartVideoAudio(999, 1, false), sound.ErrUnsupported), true)
	r.must(r.PushVideoAudio(loud))
	r.ResumeVideoAudio()
	r.hears(0, 0)
}

func TestDroppedPushesKeepTheFramesInStep(t *testing.T) {
	frames, tooMuch := slices.Repeat(signal.Bytes([]int16{1 << 14, -1 << 13}), 999), make([]byte, videoaudio.MaxQueued+4)
	for cuts := range 4 * 4 * 4 {
		before, first, second := cuts%4, cuts/4%4, cuts/16
		r := offline(t)
		r.must(r.StartVideoAudio(ail.SampleRate, 2, true))
		r.ResumeVideoAudio()
		r.must(r.PushVideoAudio(frames[:before]))
		want(t, "the error", r.PushVideoAudio(tooMuch[:videoaudio.MaxQueued+1+first]), videoaudio.ErrQueueFull)
		want(t, "the error", r.PushVideoAudio(tooMuch[:videoaudio.MaxQueued+1+second]), videoaudio.ErrQueueFull)
		logHolds(t, r.log(), "PushVideoAudio", "64 MiB")
		r.must(r.PushVideoAudio(frames[(before+first+second+2)%4:]))
		out := r.render(mixer.Delay + 2)[2*mixer.Delay:]
		want(t, "the first frames", [4]float32(out), [4]float32{0.5, -0.25, 0.5, -0.25})
	}
}
