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
	// Each step is a call or a wait. "=N" checks the music that plays, and "@D" its position.
	for name, steps := range map[string]string{
		"forced, for the piece that plays":         "force0 1s force0 @1s",
		"forced, for another":                      "soft0 1s force1 =1",
		"soft, with nothing playing":               "soft0 =0",
		"soft, after a forced request":             "force0 1s soft1 =1 soft0 =1",
		"soft, for the forced piece that plays":    "force0 1s soft0 @1s soft1 =0",
		"soft, for another, waits for the end":     "soft0 soft1 2990ms =0 20ms =1",
		"the queue waits for 2 s too":              "soft2 100ms soft1 1990ms = 10ms =1",
		"a request empties the queue":              "soft2 soft1 soft2 3s =",
		"only the last request is queued":          "soft2 soft1 soft0 2s =0",
		"a stop empties the queue":                 "soft0 soft1 stop 3s =",
		"a scene stops forced music":               "force0 scene =",
		"a scene leaves soft music":                "soft0 soft1 scene =0 3100ms =1",
		"a scene leaves a jingle":                  "force0 jingle3 scene =1",
		"a stop does not end the force":            "force0 stop jingle3 soft2 =2",
		"a scene leaves a jingle after a stop":     "force0 stop jingle2 scene =0",
		"a resume ends the force":                  "force0 1s pause = resume soft1 scene =0 @1s",
		"a jingle plays now, unless it is playing": "soft0 jingle3 =1 1s jingle3 @1s",
		"the queue waits during a pause":           "soft0 soft1 pause 3s = resume =0 3100ms =1",
		"the menu":                                 "soft0 1s pause force1 1s =1 resume =0 @1s",
		"the menu, before the fade is over":        "soft0 1s fadeout 50ms force1 1s =1 fadein =0 @1.05s",
		"a stop during the fade keeps the park":    "soft0 1s fadeout stop = resume @1s",
		"a resume during the fade":                 "soft1 pause force0 fadeout 50ms fadein 1s =0 @1.05s",
		"volume 0":                                 "mute force0 soft1 jingle2 3s =",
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
		"pause": func() { g.PauseMusic(false) }, "fadeout": func() { g.PauseMusic(true) },
		"resume": func() { g.ResumeMusic(false) }, "fadein": func() { g.ResumeMusic(true) },
	}
	requests := map[string]func(int) error{"soft": g.RequestMusic, "force": g.ForceMusic, "jingle": g.PlayJingle}
	last := len(step) - 1
	switch wait, err := time.ParseDuration(step); {
	case err == nil:
		g.run(wait)
	case step[0] == '=':
		g.wantMusic(step[1:])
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
