package ail_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/internal/signal"
)

func live(t failer) *rig {
	r := newRig(t, func(config ail.Config) *ail.System {
		config.Backend = null.Driver{}
		return ail.New(config)
	})
	r.must(r.InitSampleDriver())
	return r
}

func readOgg(t testing.TB) []byte {
	data, err := os.ReadFile("../testdata/sweep.ogg")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

type noDevice struct{}

func (noDevice) Name() string { return "none" }
func (noDevice) Open(time.Duration, func([]float32)) (driver.Stream, error) {
	return nil, errors.New("no sound card")
}

func TestWithoutADriverNothingPlaysAndNothingHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, func(config ail.Config) *ail.System {
			config.Backend = noDevice{}
			s, err := ail.Open(config)
			want(t, "that Open fails", err != nil, true)
			return s
		})
		logHolds(t, r.log(), "[SFX] InitSampleDriver", "no sound card")

		handle, err := r.PlaySample(constant(0.5, 100), 1, 0, 1, 127, 64)
		want(t, "the handle", handle, sample.NoHandle)
		for _, err := range []error{err, r.PlayStream(r.write("a.wav", constant(0.5, 100))), r.PlayCD(2), r.StartVideoAudio(22050, 2, true)} {
			want(t, "the error", err, ail.ErrNoDriver)
		}
		want(t, "the log", r.log(), "")
		want(t, "playing", r.IsStreamPlaying() || r.DriverPlaysSound(), false)

		r.ChangeVolumeStream(40)
		want(t, "the volume", r.GetVolumeStream(), 40)
		want(t, "the fade", r.FadeOutSamples(200), 200)
		time.Sleep(200 * time.Millisecond)
		want(t, "the fade", r.FadeOutSamples(200), 0)
	})
}

func TestLiveSoundsEndOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := live(t)
		r.must(r.PlayStream(r.write("a.wav", constant(0.25, 5*ail.SampleRate))))
		handle := r.play(constant(0.5, ail.SampleRate), 1000, 5)
		time.Sleep(4900 * time.Millisecond)
		want(t, "both playing", r.IsStreamPlaying() && r.IsSamplePlaying(handle), true)
		want(t, "the peak", r.Status().Levels.Peak, [2]float32{0.75, 0.75})
		want(t, "what Render gives", signal.Peak(r.render(100)), 0)
		time.Sleep(200 * time.Millisecond)
		want(t, "either playing", r.IsStreamPlaying() || r.IsSamplePlaying(handle), false)
		want(t, "the driver", r.Status().Output.Driver, "null")
	})
}

func TestLiveOutputRestsUntilAnythingStarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := live(t)
		music := r.write("a.wav", constant(0.5, 4410))
		for _, start := range []func(){
			func() { r.play(constant(0.5, 4410), 300, 1) },
			func() { r.must(r.PlayStream(music)) },
			func() { r.SetFocus(false); r.must(r.PlayStream(music)); time.Sleep(time.Minute); r.SetFocus(true) },
			func() {
				r.PauseSamples()
				r.play(constant(0.5, 4410), 300, 1)
				time.Sleep(time.Minute)
				r.ResumeSamples()
			},
		} {
			time.Sleep(3 * time.Second)
			before := r.Status()
			time.Sleep(time.Minute)
			want(t, "what is rendered at rest", r.Status().Rendered, before.Rendered)
			want(t, "the peak at rest", before.Levels.Peak[0], 0)
			start()
			time.Sleep(60 * time.Millisecond)
			want(t, "the peak", r.Status().Levels.Peak[0], 0.5)
			time.Sleep(70 * time.Millisecond)
			want(t, "still playing", r.IsStreamPlaying() || r.IsSamplePlaying(300), false)
		}
	})
}

func TestLiveLoopGetsAVoiceWithNoCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := live(t)
		for range sample.MaxVoices {
			r.play(constant(0, 4410), 1000, 1)
		}
		r.play(constant(0.5, 100), 13, sample.Forever)
		time.Sleep(200 * time.Millisecond)
		want(t, "the peak", r.Status().Levels.Highest, 0.5)
	})
}

func TestLiveOggSampleIsHeardToItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, reference := live(t), offline(t)
		r.play(readOgg(t), 1000, 1)
		reference.play(readOgg(t), 1000, 1)
		length := r.SampleStatus().Voices[0].Length
		time.Sleep(length - 50*time.Millisecond)
		reference.render(int(r.Status().Rendered.Seconds() * ail.SampleRate))
		want(t, "the highest peak", r.Status().Levels.Highest, reference.Status().Levels.Highest)
		want(t, "that the end is loud", r.Status().Levels.Peak[0] > 0.1, true)
	})
}

// The bubble fails if a goroutine outlives it.
func TestCloseReleasesEverythingAndMayBeUndone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := live(t)
		long := r.write("long.wav", constant(0.25, 3*ail.SampleRate))
		for range 20 {
			r.must(r.InitSampleDriver())
			r.must(r.PlayStream(long))
			r.PauseStream()
			r.must(r.PlayStream(long))
			r.must(r.StartVideoAudio(22050, 1, true))
			want(t, "the first handle", r.play(readOgg(t), 7, sample.Forever), 0x01000700)
			r.must(r.Close())
			r.ResumeStream()
			want(t, "anything on", r.IsStreamPlaying() || r.IsSamplePlaying(7) || r.VideoStatus().Started, false)
		}
	})
}

// This one is for the race detector, and runs in real time.
func TestSeveralCallersBesideALiveBackend(t *testing.T) {
	r := live(t)
	effect, ogg := constant(0.3, 500), readOgg(t)
	music := r.write("a.wav", constant(0.3, 2*ail.SampleRate))
	calls := []func(n int){
		func(n int) { _, _ = r.PlaySample(effect, uint32(n), 300*n, n%3, 127, 4*n) },
		func(n int) { _, _ = r.PlaySample(effect, uint32(n), 0, sample.Forever, 127, 64) },
		func(n int) { r.StopOneSample(sample.Handle(n)) },
		func(n int) { r.ChangePitchbendSample(sample.Handle(n), 1000*n) },
		func(n int) { r.ChangeVolumePanSample(sample.Handle(n), 4*n, n) },
		func(n int) { r.IsSamplePlaying(sample.Handle(n)) },
		func(n int) { r.FadeOutSamples(n); r.FadeInSamples(n) },
		func(n int) { r.SetFocus(n > 5) },
		func(n int) { r.SfxLogEnable(n == 0) },
		func(int) { _ = r.PlayStream(music) },
		func(n int) {
			[]func(){r.PauseStream, r.ResumeCD, r.StopStream, r.OpenStream, r.ResumeVideoAudio}[n%5]()
		},
		func(n int) { _ = r.StartVideoAudio(1000*n, n%3, n%2 == 0) },
		func(n int) { _ = r.PushVideoAudio(effect[n:]) },
		func(int) { r.Status() },
		func(n int) {
			if n == 0 {
				_, _ = r.Close(), r.InitSampleDriver()
				_, _ = r.PlaySample(ogg, 1, 0, 1, 127, 64)
			}
		},
	}
	var callers sync.WaitGroup
	for seed := range uint64(4) {
		callers.Go(func() {
			rng := rand.New(rand.NewPCG(seed, 0))
			for done := 0; done < 1000 || r.Status().Rendered < 200*time.Millisecond; done++ {
				calls[rng.IntN(len(calls))](rng.IntN(30))
			}
		})
	}
	callers.Wait()
	want(t, "a panic in the log", strings.Contains(r.log(), "panic"), false)
}

func TestRenderingAllocatesNothing(t *testing.T) {
	r := offline(t)
	ima, ms := adpcm.Format{Codec: adpcm.IMA, Channels: 2, BlockSize: 2048}, adpcm.Format{Codec: adpcm.MS, Channels: 1, BlockSize: 256}
	r.must(r.PlayStream(r.write("theme.wav", signal.ADPCM(ima, 22050, 22050*30))))
	r.must(r.StartVideoAudio(22050, 2, true))
	r.must(r.PushVideoAudio(signal.Bytes(signal.Noise(1, 22050*4))))
	r.ResumeVideoAudio()
	r.play(signal.ADPCM(ms, 48000, 99999), 90, sample.Forever)
	r.play(readOgg(t), 91, sample.Forever)
	for user := range uint32(14) {
		r.play(signal.WAV(11025, 1, signal.Noise(2, 3000)), 300+user, int(user%2)*3)
	}
	r.FadeOutSamples(9000)

	// Counted from the first frame, which testing.AllocsPerRun would leave out.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	out := make([]float32, 2*5*ail.SampleRate)
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	r.Render(out)
	runtime.ReadMemStats(&after)
	want(t, "the number of allocations", after.Mallocs-before.Mallocs, 0)
	want(t, "the waiting loops", len(r.SampleStatus().Waiting), 0)
}

func TestSetFocusIgnoresRepeats(t *testing.T) {
	r := offline(t)
	r.play(constant(0.25, 99), 13, sample.Forever)
	r.must(r.PlayStream(r.write("a.wav", constant(0.5, 9999))))
	r.SetFocus(true)
	r.hears(0.75, 0.75)
	r.SetFocus(false)
	r.SetFocus(false)
	r.hears(0, 0)
	r.PauseSamples()
	r.SetFocus(true)
	r.SetFocus(true)
	r.hears(0.5, 0.5)
	want(t, "the pause count", r.GetSamplesPausedCount(), 1)
}

func TestLogLines(t *testing.T) {
	r := offline(t)
	r.play(constant(0.5, 99), 1, 1)
	want(t, "the log while off", r.log(), "")

	r.SfxLogEnable(true)
	r.log()
	r.IsSamplePlaying(1)
	r.StreamName()
	r.Status()
	r.play(constant(0.5, 99), 13, 0)
	r.FadeOutSamples(200)
	r.FadeOutSamples(200)
	r.StopOneSample(13)
	r.ChangeVolumeCD(9)
	r.MusicLogEnable(false)
	r.StopCD()
	want(t, "the log", r.log(), `[SFX] PlaySample ALLOC size=242 user=13 pitchbend=4096 repeat=0 volume=127 pan=64 handle=0x02000D01 waiting=false
[SFX] FadeOutSamples delay=200
[SFX] StopOneSample sample=13
[CD] ChangeVolumeCD volume=9`)

	r.SfxLogEnable(false)
	want(t, "that it fails", r.PlayStream("100%s\n[SFX] x.wav") != nil, true)
	log := r.log()
	logHolds(t, log, `[MUSIC] PlayStream name="100%s\n[SFX] x.wav" error=`)
	want(t, "the line breaks", strings.Count(log, "\n"), 0)
}
