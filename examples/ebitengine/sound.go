package main

import (
	"io/fs"
	"log"
	"math/rand/v2"
	"time"

	"github.com/hajimehoshi/ebiten/v2/audio"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/backend/pull"
)

// The numbers of the effects and the music. Rain needs none, since hq knows it.
const (
	thunder, buggy   = 30, 109
	theme, menuTheme = 0, 6
)

type sound struct {
	system  *ail.System
	install *hq.Install
	layer   *hq.Layer
	engine  *hq.Loop
}

func openSound(files fs.FS, dir string) (*sound, error) {
	install, err := hq.OpenInstall(files, dir)
	if err != nil {
		return nil, err
	}

	// Ebitengine owns the sound device, so goail gives it the mix as a stream to read.
	out := pull.New()
	system, err := ail.Open(ail.Config{Backend: out, FS: files})
	if err != nil {
		return nil, err
	}
	player, err := audio.NewContext(ail.SampleRate).NewPlayerF32(out)
	if err != nil {
		return nil, err
	}
	player.SetBufferSize(50 * time.Millisecond)
	player.Play()

	layer := hq.New(system, install, hq.Config{Random: rand.IntN})
	s := &sound{system, install, layer, layer.NewLoop()}
	layer.SetVolumes(hq.Volumes{Master: 127, Effects: 80, Voice: 127, Music: 80})
	layer.SetStorm(true)
	report(layer.EnterScene(hq.Scene{
		View:     hq.View{Width: width, Height: height, Outdoors: true},
		Ambience: [4]*hq.Effect{{Number: thunder, Spread: 1000, Repeat: 1, Volume: 100}},
		Least:    3, Range: 4,
	}))
	report(s.engine.Start(hq.Endless(buggy), hq.Position{X: -width}))
	report(layer.RequestMusic(theme))
	return s, nil
}

// update is called once a frame.
func (s *sound) update(buggyX int, focused bool) {
	const worldUnitsPerPixel = 45 // Outdoors, distances are in the game's world units.
	pixels := max(buggyX-width/2, width/2-buggyX)
	report(s.engine.Move(hq.Position{X: buggyX, Y: ground, Distance: pixels * worldUnitsPerPixel}))
	s.system.SetFocus(focused)
	report(s.layer.Update())
}

func (s *sound) setMenu(open bool) {
	if open {
		s.layer.PauseEffects()
		s.layer.PauseMusic(false)
		report(s.layer.ForceMusic(menuTheme))
	} else {
		s.layer.StopMusic()
		s.layer.ResumeMusic(true)
		s.layer.ResumeEffects()
	}
}

func (s *sound) close() {
	report(s.system.Close())
	report(s.install.Close())
}

// report logs an error. A sound that is missing is no reason to stop the game.
func report(err error) {
	if err != nil {
		log.Print(err)
	}
}
