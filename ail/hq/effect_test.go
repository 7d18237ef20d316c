package hq_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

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
	g.must(g.Speak(line, 100, 10))
	g.wantVoices("1 4096 31 64", "4660 4096 47 10")
	equal(t, "stream", g.sys.GetVolumeStream(), 30*90/127)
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

		g.Stop(1)
		g.wantVoices()
		if g.play(hq.Once(1)) == sample.NoHandle {
			t.Error("an effect that was stopped does not start again at once")
		}
	}
}

func TestSpread(t *testing.T) {
	g := newGame(t)
	g.rolls = []int{0, 300}
	g.play(hq.Effect{Number: 1, Pitch: 5000, Spread: 301})
	g.play(hq.Effect{Number: 2, Spread: 301})
	g.play(hq.Once(3))
	g.wantVoices("1 4850 0 64", "2 4246 0 64", "3 4096 127 64")
	equal(t, "draws", fmt.Sprint(g.draws), "[301 301]")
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

func TestPauseFadesWithoutBlocking(t *testing.T) {
	for _, clockStopped := range []bool{false, true} {
		g := newGame(t)
		g.play(hq.Endless(1))
		g.run(frame)
		g.clockStopped = clockStopped
		g.calls()
		g.PauseEffects()
		half := g.run(100 * ms)
		if level := half[len(half)-1]; level < 0.12 || level > 0.13 {
			t.Errorf("half way through the fade the level is %v, want 0.125", level)
		}
		g.run(90 * ms)
		equal(t, "calls during the fade", g.calls(), "FadeOutSamples")
		g.run(frame)
		equal(t, "calls at its end", g.calls(), "PauseSamples")
		equal(t, "fading", g.Fading(), false)
		g.sys.Advance(100 * ms).WantSilence()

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

func TestDialogueHasNoGapBetweenItsParts(t *testing.T) {
	g := newGame(t)
	g.must(g.Speak(line, 127, 64))
	g.must(g.Speak(line, 127, 64))
	g.wantVoices("4660 4096 127 64")
	g.run(2 * frame)
	if heard := g.run(960 * ms); slices.Min(heard) != 0.25 || !g.IsSpeaking() {
		t.Errorf("the level falls to %v within the line", slices.Min(heard))
	}
	g.run(time.Second / 10)
	equal(t, "speaking", g.IsSpeaking(), false)

	g.must(g.Speak(line, 127, 64))
	if err := g.Speak(hq.Line{Bank: "EN_000"}, 127, 64); !errors.Is(err, hqr.ErrAbsent) || g.IsSpeaking() {
		t.Errorf("a missing line gives %v, and speaking is %v", err, g.IsSpeaking())
	}
}
