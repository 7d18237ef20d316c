package main

import (
	"io/fs"
	"log"
	"math/rand/v2"
	"time"

	"github.com/hajimehoshi/ebiten/v2/audio"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/backend/pull"
)

// The numbers of the effects and the music. Rain needs none, since hq knows it.
const (
	thunder, buggy   = 30, 109
	theme, menuTheme = 0, 6
)

var (
	greeting = hq.Line{Bank: "EN_000", Number: 0}
	// previews has what the menu plays for each of its rows that has a sound of its own.
	previews = map[int]hq.Effect{effectsRow: hq.Endless(buggy), voiceRow: {Number: 110, Volume: 127, Voice: true}}
)

type sound struct {
	system  *ail.System
	install *hq.Install
	layer   *hq.Layer
	engine  *hq.Loop
	preview sample.Handle
}

func openSound(files fs.FS, dir string, volumes hq.Volumes) (*sound, error) {
	install, err := hq.OpenInstall(files, dir)
	if err != nil {
		return nil, err
	}

	// Ebitengine owns the sound device, so goail gives it the mix as a stream to read.
	out := pull.New()
	system, err := ail.Open(ail.Config{Backend: out, FS: files, SoundPacks: install.SoundPacks()})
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
	s := &sound{system, install, layer, layer.NewLoop(), sample.NoHandle}
	layer.SetVolumes(volumes)
	layer.SetStorm(true)
	report(layer.EnterScene(hq.Scene{
		View:     hq.View{Width: width, Height: height, Outdoors: true},
		Ambience: [4]*hq.Effect{{Number: thunder, Spread: 1000, Repeat: 1, Volume: 100}},
		Least:    3, Range: 4, Music: new(theme),
	}))
	report(s.engine.Start(hq.Endless(buggy), hq.Position{X: -width}))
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

func (s *sound) talk() { report(s.layer.Speak(greeting, sample.MaxVolume, sample.PanCentre)) }

func (s *sound) talking() bool { return s.layer.IsSpeaking() }

func (s *sound) setMenu(open bool) {
	s.layer.SetMenu(open)
	if open {
		s.layer.PauseMusic(false)
		report(s.layer.ForceMusic(menuTheme))
	} else {
		s.layer.StopMusic()
		s.layer.ResumeMusic(true)
	}
}

// selectRow plays the preview of a row of the menu, in place of the last.
func (s *sound) selectRow(row int) {
	s.layer.StopEffects()
	if preview, ok := previews[row]; ok {
		var err error
		s.preview, err = s.layer.Play(preview, sample.PanCentre)
		report(err)
	}
}

func (s *sound) setVolumes(volumes hq.Volumes) {
	s.layer.SetVolumes(volumes)
	s.layer.Change(s.preview, sample.MaxVolume, sample.PanCentre)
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
