package hq_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/internal/signal"
)

func TestVolumes(t *testing.T) {
	g := newGame(t)
	g.SetVolumes(hq.Volumes{Master: 100, Effects: 50, Voice: 300, Music: 90})
	equal(t, "volumes", g.Volumes(), hq.Volumes{Master: 100, Effects: 50, Voice: 127, Music: 90})
	equal(t, "master", g.sys.Status().Samples.MasterVolume, 100)
	equal(t, "stream", g.sys.GetVolumeStream(), 100*90/127)
	g.play(hq.Effect{Number: 1, Repeat: 1, Volume: 80})
	g.SetVolumes(hq.Volumes{Master: 30, Voice: 60, Music: 90})
	g.SetVolumes(hq.Volumes{Master: 30, Voice: 60, Music: 127})
	g.wantMusicVolumes("as master and music change", 100*90/127, 30*90/127, 30)
	g.must(g.Speak(line, 100, 10))
	g.wantVoices("1 4096 31 64", "4660 4096 47 10")
	equal(t, "a new game", hq.NewGameVolumes(), hq.Volumes{Master: 127, Effects: 97, Voice: 112, Music: 127})
}

func TestAnEffectStartsAtMostEvery100ms(t *testing.T) {
	for _, start := range []uint32{0, math.MaxUint32 - 150} {
		g := newGame(t)
		g.clock = start
		var starts []uint32
		for range 35 {
			if g.play(hq.Effect{Number: 1, Spread: 10, Repeat: 1}) != sample.NoHandle {
				starts = append(starts, g.clock-start)
			}
			g.run(frame)
		}
		equal(t, "starts", fmt.Sprint(starts), "[0 100 200 300]")
		equal(t, "draws", len(g.draws), 4)

		g.StopEffects()
		if g.play(hq.Once(1)) == sample.NoHandle {
			t.Error("an effect that was stopped does not start again at once")
		}
	}
}

func TestSpread(t *testing.T) {
	g := newGame(t)
	g.rolls = []int{0, 300}
	g.play(hq.Effect{Number: 1, Pitch: 5000, Spread: 301})
	g.play(hq.Effect{Number: 2, Spread: 301, Volume: 5})
	g.play(hq.Once(3))
	g.wantVoices("1 4850 0 64", "2 4246 5 64", "3 4096 127 64")
	equal(t, "draws", fmt.Sprint(g.draws), "[301 301]")
}

func TestAnEffectWithOnlyANumber(t *testing.T) {
	g := newGame(t)
	g.play(hq.Effect{Number: 1})
	_, err := g.PlayAt(hq.Effect{Number: 2}, left)
	g.must(errors.Join(err, g.NewLoop().Start(hq.Effect{Number: 3}, centre)))
	g.must(g.EnterScene(hq.Scene{Ambience: [4]*hq.Effect{{Number: 4}}, Least: -1}))
	g.run(frame)
	g.wantVoices("1 4096 127 64", "2 4096 64 32", "3 4096 127 64", "4 4096 127 0")
	g.run(time.Second)
	g.wantVoices("3 4096 127 64")
}

func TestAVolumeOf0StaysSilent(t *testing.T) {
	g := newGame(t)
	g.play(hq.Effect{Number: 1, Pitch: 4096})
	g.play(hq.Effect{Number: 2, Repeat: 1})
	_, err := g.PlayAt(hq.Effect{Number: 3, Volume: 100}, tooFar)
	g.must(err)
	g.wantVoices("1 4096 0 64", "2 4096 0 64", "3 4096 0 64")
}

func TestStopTakesThePlayInTheLowestSlot(t *testing.T) {
	g := newGame(t)
	g.play(hq.Effect{Number: 1, Volume: 10})
	g.run(100 * ms)
	g.play(hq.Effect{Number: 1, Volume: 20})
	g.Stop(1)
	g.wantVoices("1 4096 20 64")
	g.PauseEffects()
	g.calls()
	g.StopEffects()
	equal(t, "calls that stop all", g.calls(), "StopSamples FadeInSamples")
}

func TestPreviewsFollowTheirOwnSetting(t *testing.T) {
	g := newGame(t)
	g.PauseEffects()
	g.run(time.Second)
	g.SetMenu(true)
	g.SetVolumes(hq.Volumes{Master: 127, Effects: 40, Voice: 80})
	effect, voice := g.play(hq.Endless(1)), g.play(hq.Once(110))
	g.wantVoices("1 4096 40 64", "110 4096 80 64")
	g.sys.Advance(100*ms).WantPeak(0.25*120/127, 0.25*120/127)

	g.SetVolumes(hq.Volumes{Master: 127, Effects: 20, Voice: 100})
	g.Change(effect, 127, 0)
	g.Change(voice, 127, 127)
	g.wantVoices("1 4096 20 0", "110 4096 100 127")
	g.must(g.Speak(line, 127, 64))
	g.Change(110, 64, 10)
	g.Change(sample.Dialogue, 32, 20)
	g.wantVoices("1 4096 20 0", "110 4096 50 10", "4660 4096 25 20")
	g.SetMenu(false)
	g.wantVoices()
}

func TestSimulatedNeedsNoClock(t *testing.T) {
	sys := audiotest.New(t)
	layer := hq.New(sys.System, assets, hq.Config{Simulated: func() bool { return true }})
	if _, err := layer.Play(hq.Once(1), 64); err != nil {
		t.Fatal(err)
	}
	sys.PauseSamples() // Only in a replay does a paused sample end.
	sys.Advance(time.Second)
	equal(t, "playing", layer.IsPlaying(1), false)
}

func TestAMissingEffectStillDraws(t *testing.T) {
	g := newGame(t)
	handle, err := g.Play(hq.Effect{Number: 50, Spread: 8}, 0)
	if handle != sample.NoHandle || !errors.Is(err, hqr.ErrAbsent) || len(g.draws) != 1 {
		t.Errorf("got %v and %v after %d draws", handle, err, len(g.draws))
	}
}

func TestPlayAt(t *testing.T) {
	g := newGame(t)
	for number, at := range map[int]hq.Position{1: {X: 160, Distance: 350}, 2: {X: -321}, 3: {X: 320, Y: 961}} {
		_, err := g.PlayAt(hq.Effect{Number: number, Repeat: 1, Volume: 100}, at)
		g.must(err)
	}
	g.wantVoices("1 4096 50 32")
	g.sys.Advance(100*ms).WantPan(32).WantPeak(0.25*50/127, 0.125*50/127)
}

func TestAPauseFadesWithOrWithoutUpdate(t *testing.T) {
	for _, updates := range []bool{false, true} {
		g := newGame(t)
		pass := g.run
		if !updates {
			pass = func(d time.Duration) []float32 { return g.sys.Advance(d).Stereo }
		}
		g.play(hq.Endless(1))
		g.play(hq.Effect{Number: 2, Repeat: 1}) // It is silent, and shows the position.
		g.calls()
		g.PauseEffects()
		equal(t, "calls of the pause", g.calls(), "FadeOutSamples PauseSamplesAfter")
		half := pass(100 * ms)
		if level := half[len(half)-1]; level < 0.12 || level > 0.13 || !g.Fading() {
			t.Errorf("half way through the fade the level is %v, want 0.125", level)
		}
		pass(2 * time.Second)
		equal(t, "fading", g.Fading(), false)
		g.sys.Advance(100 * ms).WantSilence()
		equal(t, "position", g.sys.Status().Samples.Voices[1].Position.Round(10*ms), 200*ms)

		g.ResumeEffects()
		equal(t, "calls of the resume", g.calls(), "ResumeSamples FadeInSamples")
		back := g.run(300 * ms)
		if left, _ := signal.Sides(back); !slices.IsSorted(left[:8000]) || back[len(back)-1] != 0.25 || signal.LargestJump(left) > 0.001 {
			t.Errorf("the sound does not fade in smoothly: it ends at %v", back[len(back)-1])
		}
	}
}

func TestPausesAreCounted(t *testing.T) {
	// P pauses, R resumes, a dot lets a fade end, S is StopEffects, and s and F are calls of the System itself.
	for steps, wantPauses := range map[string]int{
		"PR": 0, "PPR": 1, "PP.R": 1, "P.PR": 1, "P.PRR": 0, "RP": 1, "P.RP": 1, "PS": 0, "P.SP.R": 0, "P.sP.R": 0, "FP.RF": 0,
	} {
		g := newGame(t)
		focused := true
		for _, step := range steps {
			map[rune]func(){
				'P': g.PauseEffects, 'R': g.ResumeEffects, 'S': g.StopEffects, 's': g.sys.StopSamples,
				'.': func() { g.run(250 * ms) },
				'F': func() {
					focused = !focused
					g.sys.SetFocus(focused)
				},
			}[step]()
		}
		g.run(250 * ms)
		status := g.sys.Status().Samples
		if status.PausedCount != wantPauses || (status.FadeLevel == 1) != (wantPauses == 0) {
			t.Errorf("%s leaves %d pauses and a fade level of %v", steps, status.PausedCount, status.FadeLevel)
		}
	}
}
