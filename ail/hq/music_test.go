package hq_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/install"
)

func TestMusicRequests(t *testing.T) {
	// Each step is a call or a wait. "=N" checks the music that plays, "@D" its position,
	// and ">A,B" the commands that the stream has had since the last such check.
	for name, steps := range map[string]string{
		"forced, for the piece that plays":         "force0 1s force0 >play0 @1s",
		"forced, for another":                      "soft0 1s force1 >play0,play1 =1",
		"soft, with nothing playing":               "soft0 >play0 =0",
		"soft, after a forced request":             "force0 1s soft1 soft0 >play0,play1 =1",
		"soft, for the forced piece that plays":    "force0 1s soft0 >play0,play0 @0s soft1 > =0",
		"soft, for the piece that plays":           "soft0 1s soft0 3s >play0 =",
		"soft, for another, waits for the end":     "soft0 soft1 2990ms >play0 20ms >play1",
		"the queue waits for 2 s too":              "soft2 100ms soft1 1990ms >play2 = 10ms >play1",
		"the queue's request is soft":              "soft2 soft1 2s >play2,play1 scene soft0 > =1",
		"a request empties the queue":              "soft2 soft1 soft2 3s >play2",
		"a forced request empties the queue":       "soft2 soft1 force2 3s >play2",
		"only the last request is queued":          "soft2 soft1 soft0 2s >play2,play0",
		"a stop keeps the queue":                   "soft0 soft1 stop = 2s >play0,stop,play1",
		"the queue outlasts a cutscene":            "soft0 soft1 cutscene 3s >play0,stop play 10ms >play1",
		"the queue waits in a menu":                "soft2 soft1 menu 3s >play2 play 10ms >play1",
		"the queue waits during a pause":           "soft0 soft1 pause 3s resume >play0,pause,resume 3100ms >play1",
		"a scene stops forced music":               "force0 scene >play0,stop =",
		"a scene's music replaces forced music":    "force0 scene1 >play0,stop,play1",
		"a scene's music waits for soft music":     "soft0 soft2 scene1 >play0 3100ms >play1",
		"a scene with no music empties the queue":  "soft0 soft1 scene =0 4s >play0",
		"a scene leaves a jingle":                  "force0 jingle3 scene =1",
		"a stop does not end the force":            "force0 stop jingle3 soft2 =2",
		"a scene leaves a jingle after a stop":     "force0 stop jingle2 scene =0",
		"a resume ends the force":                  "force0 1s pause = resume soft1 scene >play0,pause,resume =0 @1s",
		"a jingle plays now, unless it is playing": "soft0 jingle3 =1 1s jingle3 >play0,play1 @1s",
		"the menu":                              "soft0 1s pause force1 1s =1 resume >play0,pause,play1,resume =0 @1s",
		"the menu, before the fade is over":     "soft0 1s fadepause 50ms force1 1s =1 faderesume =0 @1.05s",
		"a menu with no music, after a load":    "soft0 1s pause force1 scene = pause force1 stop resume =",
		"a stop during the fade keeps the park": "soft0 1s fadepause stop >play0,pause,stop = resume @1s",
		"a resume during the fade":              "soft1 pause force0 fadepause 50ms faderesume 1s =0 @1.05s",
		"volume 0 starts nothing":               "mute force0 soft1 jingle2 3s >stop,stop",
		"volume 0 stops for a forced request":   "soft0 mute force0 >play0 force1 >stop =",
		"volume 0 stops forced music":           "force0 mute soft1 >play0,stop =",
		"volume 0 leaves soft music":            "soft0 mute soft1 jingle3 >play0 =0 4s =",
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			for step := range strings.FieldsSeq(steps) {
				g.do(step)
			}
		})
	}
}

func (g *game) do(step string) {
	g.t.Helper()
	calls := map[string]func(){
		"stop": g.StopMusic, "scene": func() { g.must(g.EnterScene(outdoors)) }, "mute": func() { g.SetVolumes(hq.Volumes{Master: 127}) },
		"pause": func() { g.PauseMusic(false) }, "fadepause": func() { g.PauseMusic(true) },
		"resume": func() { g.ResumeMusic(false) }, "faderesume": func() { g.ResumeMusic(true) },
		"scene1": func() { g.must(g.EnterScene(hq.Scene{Music: new(1)})) },
		"menu":   func() { g.SetMenu(true) }, "cutscene": func() { g.SetCutscene(true) },
		"play": func() {
			g.SetMenu(false)
			g.SetCutscene(false)
		},
	}
	requests := map[string]func(int) error{"soft": g.RequestMusic, "force": g.ForceMusic, "jingle": g.PlayJingle}
	last := len(step) - 1
	switch wait, err := time.ParseDuration(step); {
	case err == nil:
		g.run(wait)
	case step[0] == '=':
		g.wantMusic(step[1:])
	case step[0] == '>':
		equal(g.t, "the commands", strings.Join(g.music.commands, ","), step[1:])
		g.music.commands = nil
	case step[0] == '@':
		equal(g.t, "the position", g.sys.Status().Music.Current.Position.String(), step[1:])
	case calls[step] != nil:
		calls[step]()
	default:
		g.must(requests[step[:last]](int(step[last] - '0')))
	}
}

func TestMusicFades(t *testing.T) {
	g := newGame(t)
	g.SetVolumes(hq.Volumes{Master: 127, Music: 100})
	g.must(g.RequestMusic(0))
	volumes := func() (all []int) {
		for g.Fading() {
			all = append(all, g.sys.GetVolumeStream())
			g.run(2 * frame)
		}
		return append(all, g.sys.GetVolumeStream())
	}
	g.PauseMusic(true)
	equal(t, "fade out", fmt.Sprint(volumes()), "[100 80 60 40 20 100]")
	g.wantMusic("")
	g.ResumeMusic(true)
	g.SetVolumes(hq.Volumes{Master: 127, Music: 50})
	equal(t, "fade in", fmt.Sprint(volumes()), "[0 10 20 30 40 50]")
	g.wantMusic("0")

	g.ResumeMusic(true)
	equal(t, "a resume with nothing paused", fmt.Sprint(volumes()), "[50]")
	g.clockStopped = true
	g.PauseMusic(true)
	equal(t, "fade out with the clock stopped", fmt.Sprint(volumes()), "[50 34 18 2 50]")

	g.calls()
	g.ResumeMusic(false)
	g.PauseMusic(false)
	equal(t, "calls", g.calls(), "ResumeCD ResumeStream PauseCD PauseStream")
}

func TestMusicFadesWithNoPause(t *testing.T) {
	g := newGame(t)
	settings := hq.Volumes{Master: 127, Music: 50}
	g.SetVolumes(settings)
	g.must(g.RequestMusic(0))
	g.clock += 5000 // Time before the call is no part of the fade.
	for range 20 {
		g.FadeOutMusic() // A repeat does not hold the fade up.
		g.run(frame)
	}
	g.wantMusicVolumes("going out", 50, 45, 40, 35, 30, 25, 20, 15, 10, 5, 0)
	equal(t, "settings", g.Volumes(), settings)
	g.must(g.ForceMusic(1))
	g.sys.Advance(100 * ms).WantSilence()
	g.FadeInMusic()
	equal(t, "fading", g.Fading(), true)
	g.run(time.Second)
	g.wantMusicVolumes("coming in", 5, 10, 15, 20, 25, 30, 35, 40, 45, 50)
	g.do(">play0,play1")
}

func TestMissingMusic(t *testing.T) {
	g := newGame(t)
	if err := g.ForceMusic(3); !errors.Is(err, install.ErrNotFound) {
		t.Errorf("got %v", err)
	}
	g.must(errors.Join(g.RequestMusic(0), g.RequestMusic(3)))
	g.sys.StopStream()
	g.clock += 2000
	if err := g.Update(); !errors.Is(err, install.ErrNotFound) {
		t.Errorf("from the queue: got %v", err)
	}
	g.run(3 * time.Second)
}
