package hq_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/hqr"
)

var outdoors = hq.Scene{View: hq.View{Outdoors: true}, Least: -1}

func TestAScenesLoops(t *testing.T) {
	g := newGame(t)
	g.play(hq.Effect{Number: 2, Volume: 10})
	g.play(hq.Endless(9))
	g.must(g.EnterScene(hq.Scene{Ambience: [4]*hq.Effect{{Number: 1, Pitch: 3000, Volume: 90}, new(hq.Endless(2)), new(hq.Once(3))}, Least: -1}))
	g.wantVoices("2 4096 10 64", "9 4096 127 64", "1 3000 90 64")
	g.run(time.Second)
	g.must(g.EnterScene(outdoors))
	g.wantVoices("9 4096 127 64")
	equal(t, "view", g.View(), hq.View{Width: 640, Height: 480, Outdoors: true})
}

func TestSlotsTakeTurns(t *testing.T) {
	g := newGame(t)
	g.must(g.EnterScene(hq.Scene{
		Ambience: [4]*hq.Effect{new(hq.Once(1)), nil, new(hq.Endless(2)), {Number: 3, Spread: 100, Repeat: 9, Volume: 50}}, Least: 1, Range: 3,
	}))
	const loop = "2 4096 127 64"
	turn := func(after time.Duration, rolls []int, wantDraws string, wantVoices ...string) {
		t.Helper()
		g.draws, g.rolls = nil, rolls
		g.run(after - frame)
		equal(t, "early draws", len(g.draws), 0)
		g.run(frame)
		equal(t, "draws", fmt.Sprint(g.draws), wantDraws)
		g.wantVoices(wantVoices...)
	}
	// The first turn is slot 0's, and that clears the marks.
	turn(frame, []int{1, 7, 0}, "[4 127 3]", loop, "1 4096 127 7")
	// From slot 1 it passes the empty slot and the loop, and plays slot 3.
	turn(time.Second, []int{1, 20, 60, 1}, "[4 127 100 3]", loop, "3 4106 50 20")
	// Slot 3 is marked, so slot 0 plays, and that clears the marks.
	turn(2*time.Second, []int{3, 126, 0}, "[4 127 3]", loop, "3 4106 50 20", "1 4096 127 126")
	// Slot 3 still plays, so its turn is lost.
	turn(time.Second, []int{3, 2}, "[4 3]", loop, "3 4106 50 20")
	turn(3*time.Second, []int{3, 5}, "[4 127 3]", loop, "1 4096 127 5")
}

func TestANegativeLeastAllowsOnlySlot0sTurn(t *testing.T) {
	for roll := range 4 {
		g := newGame(t)
		g.rolls = []int{roll}
		g.must(g.EnterScene(hq.Scene{Ambience: [4]*hq.Effect{{Number: 1}, {Number: 2}, {Number: 3}, {Number: 4}}, Least: -1}))
		g.clock -= 60000 // The game puts back the clock of a saved game.
		g.run(frame)
		g.wantVoices("1 4096 127 0")
		g.run(2 * time.Second)
		equal(t, "calls", g.calls(), "PlaySample")
	}
}

func TestLoopsAndRainStayOffInAMenu(t *testing.T) {
	g := newGame(t)
	g.SetStorm(true)
	scene := hq.Scene{View: outdoors.View, Ambience: [4]*hq.Effect{new(hq.Endless(1))}, Least: -1}
	motor := g.NewLoop()
	g.must(errors.Join(g.EnterScene(scene), motor.Start(hq.Endless(7), centre)))
	play := func(want ...string) {
		t.Helper()
		g.run(frame)
		g.must(motor.Move(centre))
		g.wantVoices(want...)
	}
	const ambience, rain, motorVoice = "1 4096 127 64", "13 3946 70 64", "7 4096 127 64"
	play(ambience, motorVoice, rain)
	g.StopEffects()
	play(ambience, rain, motorVoice)

	g.SetMenu(true)
	g.SetEscalator(true)
	play()
	g.must(g.EnterScene(scene)) // A game is loaded from the menu.
	play()
	g.SetMenu(false)
	play(ambience, rain, motorVoice)

	g.Stop(1) // A slot that a script stops stays off.
	g.SetMenu(false)
	play(rain, motorVoice)
}

func TestRain(t *testing.T) {
	g := newGame(t)
	g.SetStorm(true)
	g.run(frame)
	g.wantVoices()
	g.rolls = []int{0, 299}
	g.must(g.EnterScene(outdoors))
	g.run(time.Second)
	g.wantVoices("13 4245 70 64")
	g.StopEffects()
	g.run(frame)
	g.wantVoices("13 3946 70 64")
	g.must(g.EnterScene(hq.Scene{Least: -1}))
	g.run(frame)
	g.wantVoices()

	g.must(g.EnterScene(outdoors))
	g.run(frame)
	g.LeaveScene()
	g.run(frame)
	g.wantVoices()

	g.must(g.EnterScene(outdoors))
	g.run(frame)
	g.SetStorm(false)
	g.run(frame)
	g.wantVoices()
}

func TestEscalator(t *testing.T) {
	g := newGame(t)
	g.SetEscalator(true)
	g.run(1200 * ms)
	equal(t, "calls", g.calls(), "PlaySample PlaySample PlaySample")
	g.wantVoices("4 4096 80 64")
	g.SetEscalator(false)
	g.run(time.Second)
	g.wantVoices()
}

func TestNoAmbienceStartsDuringAPause(t *testing.T) {
	g := newGame(t)
	g.must(g.EnterScene(hq.Scene{Ambience: [4]*hq.Effect{new(hq.Once(1))}}))
	g.PauseEffects()
	g.run(time.Second)
	g.wantVoices()
	g.ResumeEffects()
	g.run(frame)
	g.wantVoices("1 4096 127 0")
}

func TestBadSceneData(t *testing.T) {
	withSlot := func(e hq.Effect) hq.Scene { return hq.Scene{Ambience: [4]*hq.Effect{2: &e}} }
	for _, test := range []struct {
		scene hq.Scene
		field string
		cause error
	}{
		{withSlot(hq.Once(-1)), "Ambience[2].Number", hq.ErrRange},
		{withSlot(hq.Once(50)), "Ambience[2].Number", hqr.ErrAbsent},
		{withSlot(hq.Endless(50)), "Ambience[2].Number", hqr.ErrAbsent},
		{withSlot(hq.Effect{Number: 1, Pitch: -1}), "Ambience[2].Pitch", hq.ErrRange},
		{withSlot(hq.Effect{Number: 1, Spread: -1}), "Ambience[2].Spread", hq.ErrRange},
		{withSlot(hq.Effect{Number: 1, Repeat: -1}), "Ambience[2].Repeat", hq.ErrRange},
		{withSlot(hq.Effect{Number: 1, Volume: 128}), "Ambience[2].Volume", hq.ErrRange},
		{hq.Scene{Range: -1}, "Range", hq.ErrRange},
		{hq.Scene{Least: 1 << 30}, "Least", hq.ErrRange},
		{hq.Scene{View: hq.View{Width: 640}}, "View.Height", hq.ErrRange},
	} {
		g := newGame(t)
		test.scene.Ambience[0] = new(hq.Endless(5))
		err := g.EnterScene(test.scene)
		if sceneErr, ok := errors.AsType[*hq.SceneError](err); !ok || sceneErr.Field != test.field || !errors.Is(err, test.cause) {
			t.Errorf("got %v, want %s: %v", err, test.field, test.cause)
		}
		g.run(5 * frame)
		g.wantVoices("5 4096 127 64")
	}
}

func TestUpdateReportsABadSoundOnce(t *testing.T) {
	g := newGame(t)
	g.Layer = hq.New(g.sys.System, hq.Memory{Effects: map[int][]byte{99: []byte("not a sound")}}, hq.Config{})
	g.SetStorm(true)
	g.must(g.EnterScene(hq.Scene{View: outdoors.View, Ambience: [4]*hq.Effect{new(hq.Once(99))}}))
	g.SetEscalator(true)
	err := g.Update()
	for _, want := range []string{"effect 99", "effect 13", "effect 4"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	g.SetEscalator(true)
	g.run(time.Second)
}

func TestNoSoundDeviceIsNoErrorForAScene(t *testing.T) {
	layer := hq.New(ail.NewOffline(ail.Config{}), assets, hq.Config{})
	layer.SetStorm(true)
	err := layer.EnterScene(hq.Scene{View: outdoors.View, Ambience: [4]*hq.Effect{new(hq.Endless(1)), new(hq.Once(2))}})
	if err := errors.Join(err, layer.Update(), layer.NewLoop().Start(hq.Endless(3), centre)); err != nil {
		t.Error(err)
	}
}

// Whatever a game does, it does the same a second time, and a resume of everything leaves no fade or pause behind.
func TestRandomPlay(t *testing.T) {
	actions := []func(*game){
		func(g *game) { g.run(frame) },
		func(g *game) { g.run(120 * ms) },
		func(g *game) { g.clockStopped = !g.clockStopped },
		func(g *game) { g.play(hq.Effect{Number: 1, Spread: 500, Repeat: 1, Volume: 99}) },
		func(g *game) {
			g.must(g.EnterScene(hq.Scene{View: outdoors.View, Ambience: [4]*hq.Effect{new(hq.Once(1)), new(hq.Once(2))}}))
		},
		func(g *game) { g.SetStorm(true) },
		func(g *game) { g.PauseEffects() },
		func(g *game) { g.ResumeEffects() },
		func(g *game) { g.StopEffects() },
		func(g *game) { g.must(g.RequestMusic(2)) },
		func(g *game) { g.must(g.ForceMusic(0)) },
		func(g *game) { g.PauseMusic(true) },
		func(g *game) { g.PauseMusic(false) },
		func(g *game) { g.ResumeMusic(true) },
		func(g *game) { g.StopMusic() },
		func(g *game) { g.FadeOutMusic() },
		func(g *game) { g.must(g.Speak(line, 127, 64)) },
		func(g *game) { g.SetMenu(true) },
		func(g *game) { g.SetMenu(false) },
		func(g *game) { g.SetCutscene(true) },
		func(g *game) { g.SetCutscene(false) },
	}
	rapid.Check(t, func(rt *rapid.T) {
		steps := rapid.SliceOfN(rapid.IntRange(0, len(actions)-1), 1, 20).Draw(rt, "steps")
		var logs [2][]string
		for i := range logs {
			g := newGame(t)
			g.Layer = hq.New(g.sys.System, assets, hq.Config{})
			for _, step := range steps {
				actions[step](g)
			}
			for range steps {
				g.ResumeEffects()
			}
			g.FadeInMusic()
			g.StopSpeaking()
			g.run(210 * ms)
			status := g.sys.Status().Samples
			if g.Fading() || status.PausedCount != 0 || status.FadeLevel != 1 || g.sys.GetVolumeStream() != 127 {
				rt.Fatalf("%d pauses, a fade level of %v and a music volume of %d are left", status.PausedCount, status.FadeLevel, g.sys.GetVolumeStream())
			}
			g.sys.Close()
			logs[i] = g.log
		}
		if !slices.Equal(logs[0], logs[1]) {
			rt.Fatalf("the calls differ:\n%q\n%q", logs[0], logs[1])
		}
	})
}
