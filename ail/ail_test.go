package ail_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

type noDevice struct{}

func (noDevice) Name() string { return "none" }
func (noDevice) Open(time.Duration, func([]float32)) (driver.Stream, error) {
	return nil, errors.New("no sound card")
}

func TestWithoutADriverNothingPlaysAndNothingHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd := headless(t, func(config *ail.Config) { config.Backend = noDevice{} })
		want(t, "that opening fails", snd.InitSampleDriver() != nil, true)
		wantInLog(t, snd.takeLog(), "[SFX] InitSampleDriver", "no sound card")

		handle, err := snd.PlaySample(constant(0.5, 100), 1, 0, 1, 127, 64)
		want(t, "the handle", handle, sample.NoHandle)
		for _, err := range []error{err, snd.PlayStream(snd.addFile("a.wav", constant(0.5, 100))), snd.PlayCD(2), snd.StartVideoAudio(22050, 2, true)} {
			want(t, "the error", err, ail.ErrNoDriver)
		}
		want(t, "the log", snd.takeLog(), "")
		want(t, "playing", snd.IsStreamPlaying() || snd.DriverPlaysSound(), false)

		snd.ChangeVolumeStream(40)
		want(t, "the volume", snd.GetVolumeStream(), 40)
		want(t, "the fade", snd.FadeOutSamples(200), 200)
		time.Sleep(200 * time.Millisecond)
		want(t, "the fade", snd.FadeOutSamples(200), 0)
	})
}

func TestLiveSoundsEndOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd := live(t)
		snd.must(snd.PlayStream(snd.addFile("a.wav", constant(0.25, 5*ail.SampleRate))))
		handle := snd.play(constant(0.5, ail.SampleRate), 1000, 5)
		time.Sleep(4900 * time.Millisecond)
		want(t, "both playing", snd.IsStreamPlaying() && snd.IsSamplePlaying(handle), true)
		want(t, "the peak", snd.Status().Levels.Peak, [2]float32{0.75, 0.75})
		out := []float32{1, 1}
		snd.Render(out)
		want(t, "what Render gives", signal.Peak(out), 0)
		time.Sleep(200 * time.Millisecond)
		want(t, "either playing", snd.IsStreamPlaying() || snd.IsSamplePlaying(handle), false)
		want(t, "the driver", snd.Status().Output.Driver, "null")
	})
}

func TestLiveOutputIsSuspendedUntilAnythingStarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd := live(t)
		music := snd.addFile("a.wav", constant(0.5, 4410))
		for _, start := range []func(){
			func() { snd.play(constant(0.5, 4410), 300, 1) },
			func() { snd.must(snd.PlayStream(music)) },
			func() {
				snd.SetFocus(false)
				snd.must(snd.PlayStream(music))
				time.Sleep(time.Minute)
				snd.SetFocus(true)
			},
			func() {
				snd.PauseSamples()
				snd.play(constant(0.5, 4410), 300, 1)
				time.Sleep(time.Minute)
				snd.ResumeSamples()
			},
		} {
			time.Sleep(3 * time.Second)
			before := snd.Status()
			time.Sleep(time.Minute)
			want(t, "what is rendered while suspended", snd.Status().Rendered, before.Rendered)
			want(t, "the peak while suspended", before.Levels.Peak[0], 0)
			start()
			time.Sleep(60 * time.Millisecond)
			want(t, "the peak", snd.Status().Levels.Peak[0], 0.5)
			time.Sleep(70 * time.Millisecond)
			want(t, "still playing", snd.IsStreamPlaying() || snd.IsSamplePlaying(300), false)
		}
	})
}

func TestLiveLoopGetsAVoiceWithNoCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd := live(t)
		for range sample.MaxVoices {
			snd.play(constant(0, 4410), 1000, 1)
		}
		snd.play(constant(0.5, 100), 13, sample.Forever)
		time.Sleep(200 * time.Millisecond)
		want(t, "the peak", snd.Status().Levels.Highest, 0.5)
	})
}

func TestLiveLoopGetsAVoiceWhenAReplayEndsInSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd, replaying := live(t), true
		snd.SetGameClock(func() uint32 { return 5 }, func() bool { return replaying })
		for range sample.MaxVoices {
			snd.play(constant(0, 4410), 1000, 1)
		}
		snd.play(constant(0.5, 100), 13, sample.Forever)
		time.Sleep(5 * time.Second) // The samples fall silent, but keep their voices while the game clock stands still.
		replaying = false
		want(t, "that the loop is playing", snd.IsSamplePlaying(13), true)
		time.Sleep(100 * time.Millisecond)
		want(t, "the peak", snd.Status().Levels.Highest, 0.5)
	})
}

func TestLiveOggSampleIsHeardToItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd, reference := live(t), offline(t)
		snd.play(readOgg(t), 1000, 1)
		reference.play(readOgg(t), 1000, 1)
		length := snd.SampleStatus().Voices[0].Length
		time.Sleep(length - 50*time.Millisecond)
		reference.render(int(snd.Status().Rendered.Seconds() * ail.SampleRate))
		want(t, "the highest peak", snd.Status().Levels.Highest, reference.Status().Levels.Highest)
		want(t, "that the end is loud", snd.Status().Levels.Peak[0] > 0.1, true)
	})
}

// Package synctest fails this test if a goroutine is left at its end.
func TestCloseReleasesEverythingAndMayBeUndone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		snd := live(t)
		long := snd.addFile("long.wav", constant(0.25, 3*ail.SampleRate))
		for range 20 {
			snd.must(snd.InitSampleDriver())
			snd.must(snd.PlayStream(long))
			snd.PauseStream()
			snd.must(snd.PlayStream(long))
			snd.must(snd.StartVideoAudio(22050, 1, true))
			want(t, "the first handle", snd.play(readOgg(t), 7, sample.Forever), 0x01000700)
			snd.must(snd.Close())
			snd.ResumeStream()
			want(t, "anything on", snd.IsStreamPlaying() || snd.IsSamplePlaying(7) || snd.VideoStatus().Started, false)
		}
	})
}

// This test is for the race detector, and runs in real time.
func TestSeveralCallersBesideALiveBackend(t *testing.T) {
	t.Run("plain", func(t *testing.T) { callAtRandom(t, live(t)) })
	t.Run("recording", func(t *testing.T) {
		folder := t.TempDir()
		callAtRandom(t, live(t, func(config *ail.Config) { config.Record = folder }))
	})
}

// callAtRandom makes every kind of call from four goroutines at once.
func callAtRandom(t *testing.T, snd *fixture) {
	effect, ogg := constant(0.3, 500), readOgg(t)
	music := snd.addFile("a.wav", constant(0.3, 2*ail.SampleRate))
	var restartedAt atomic.Int64
	calls := []func(n int){
		func(n int) { _, _ = snd.PlaySample(effect, uint32(n), 300*n, n%3, 127, 4*n) },
		func(n int) { _, _ = snd.PlaySample(effect, uint32(n), 0, sample.Forever, 127, 64) },
		func(n int) { snd.StopOneSample(sample.Handle(n)) },
		func(n int) { snd.ChangePitchbendSample(sample.Handle(n), 1000*n) },
		func(n int) { snd.ChangeVolumePanSample(sample.Handle(n), 4*n, n) },
		func(n int) { snd.IsSamplePlaying(sample.Handle(n)) },
		func(n int) { snd.FadeOutSamples(n); snd.FadeInSamples(n) },
		func(n int) { snd.SetFocus(n > 5) },
		func(n int) { snd.SfxLogEnable(n == 0) },
		func(int) { _ = snd.PlayStream(music) },
		func(n int) {
			[]func(){snd.PauseStream, snd.ResumeCD, snd.StopStream, snd.OpenStream, snd.ResumeVideoAudio}[n%5]()
		},
		func(n int) { _ = snd.StartVideoAudio(1000*n, n%3, n%2 == 0) },
		func(n int) { _ = snd.PushVideoAudio(effect[n:]) },
		func(int) { snd.Status() },
		func(n int) {
			// A device that is opened again before its first tick, time after time, would never render.
			if rendered := int64(snd.Status().Rendered); n == 0 && restartedAt.Swap(rendered) != rendered {
				_, _ = snd.Close(), snd.InitSampleDriver()
				_, _ = snd.PlaySample(ogg, 1, 0, 1, 127, 64)
			}
		},
	}
	var callers sync.WaitGroup
	for seed := range uint64(4) {
		callers.Go(func() {
			rng := rand.New(rand.NewPCG(seed, 0))
			for done := 0; done < 1000 || snd.Status().Rendered < 200*time.Millisecond; done++ {
				calls[rng.IntN(len(calls))](rng.IntN(30))
				runtime.Gosched() // WebAssembly has no preemption, so the device would never get a turn.
			}
		})
	}
	callers.Wait()
	want(t, "a panic in the log", strings.Contains(snd.takeLog(), "panic"), false)
}

// busyScene has everything that a device's thread decodes, and loops that wait for a voice. Music, Ogg and FLAC
// are left out: reading those may allocate, but on a device their own goroutines do it.
func busyScene(t *testing.T) *fixture {
	snd := offline(t)
	ima, ms := adpcm.Format{Codec: adpcm.IMA, Channels: 2, BlockSize: 2048}, adpcm.Format{Codec: adpcm.MS, Channels: 1, BlockSize: 256}
	snd.must(snd.StartVideoAudio(22050, 2, true))
	snd.must(snd.PushVideoAudio(signal.Bytes(signal.Noise(1, 22050*4))))
	snd.ResumeVideoAudio()
	snd.play(signal.ADPCM(ms, 48000, 99999), 90, sample.Forever)
	snd.play(signal.ADPCM(ima, 22050, 22050*15), 91, 2)
	snd.ChangePitchbendSample(91, sample.MaxPitchbend)
	for user := range uint32(14) {
		snd.play(signal.WAV(11025, 1, signal.Noise(2, 3000)), 300+user, int(user%2)*3)
	}
	snd.FadeOutSamples(9000)
	return snd
}

func TestRenderingAllocatesNothing(t *testing.T) {
	// Each run has a new scene, so that an allocation in the first frames counts too. The mean of several
	// runs is rounded down, which leaves out the odd allocation that the runtime makes meanwhile.
	scenes := []*fixture{busyScene(t), busyScene(t), busyScene(t), busyScene(t), busyScene(t)}
	out, next := make([]float32, 2*5*ail.SampleRate), 0
	allocations := testing.AllocsPerRun(len(scenes)-1, func() {
		scenes[next].Render(out)
		next++
	})
	want(t, "the number of allocations", allocations, 0)
	want(t, "the waiting loops", len(scenes[0].SampleStatus().Waiting), 0)
}

func TestAReopenedDriverPlaysNothingFromBefore(t *testing.T) {
	snd := offline(t)
	snd.play(constant(0.5, 99), 13, sample.Forever)
	snd.wantOutput(0.5, 0.5)
	snd.must(errors.Join(snd.Close(), snd.InitSampleDriver()))
	want(t, "the peak", signal.Peak(snd.render(500)), 0)
}

func TestConfigureKeepsTheState(t *testing.T) {
	snd, folder := offline(t), t.TempDir()
	snd.SetMasterVolumeSample(0)
	snd.must(snd.PlayStream(snd.addFile("a.wav", signal.WAV(ail.SampleRate, 2, slices.Repeat([]int16{1 << 14, 0}, 9999)))))
	snd.Configure(ail.Config{Mono: true, Log: true, Resampler: mixer.Linear, Record: folder})
	snd.play(constant(0.5, 99), 13, sample.Forever)
	snd.wantOutput(0.25, 0.25)
	wantInLog(t, snd.takeLog(), "PlaySample ALLOC")
	script, err := os.ReadFile(filepath.Join(folder, "calls.ail"))
	snd.must(err)
	wantInLog(t, string(script), "recording version=1 resampler=linear mono=1\n")
}
