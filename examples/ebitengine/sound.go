package main

import (
	"errors"
	"io/fs"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2/audio"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/backend/pull"
)

// The numbers of the effects and the music. Rain needs none, since hq knows it.
const (
	thunder, buggy, voicePreview = 30, 109, 110
	theme, menuTheme             = 0, 6
)

var greeting = hq.Line{Bank: "EN_000", Number: 0}

// previews has what the menu plays in each row that has a sound of its own.
var previews = map[int]hq.Effect{effectsRow: hq.Endless(buggy), voiceRow: hq.Endless(voicePreview)}

type sound struct {
	system  *ail.System
	install *hq.Install
	layer   *hq.Layer
	engine  *hq.Loop
}

func openSound(files fs.FS, dir string, volumes hq.Volumes) (*sound, error) {
	install, err := hq.OpenInstall(files, dir)
	if err != nil {
		return nil, err
	}

	// Ebitengine owns the sound device, so goail gives it the mix as a stream to read.
	out := pull.New()
	system, err := ail.Open(ail.Config{Backend: out, FS: files, SoundPacks: install.SoundPacks()})
	report(err)
	player, err := audio.NewContext(ail.SampleRate).NewPlayerF32(out)
	if err != nil {
		return nil, err
	}
	player.SetBufferSize(50 * time.Millisecond)
	player.Play()

	layer := hq.New(system, install, hq.Config{})
	s := &sound{system, install, layer, layer.NewLoop()}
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
		_, err := s.layer.Play(preview, sample.PanCentre)
		report(err)
	}
}

// setVolumes applies the player's settings, to the preview of the selected row too.
func (s *sound) setVolumes(volumes hq.Volumes, row int) {
	s.layer.SetVolumes(volumes)
	s.layer.Change(sample.Handle(previews[row].Number), sample.MaxVolume, sample.PanCentre)
}

func (s *sound) close() { report(errors.Join(s.system.Close(), s.install.Close())) }

// report logs an error. A sound that is missing is no reason to stop the game.
func report(err error) {
	if err != nil {
		log.Print(err)
	}
}
