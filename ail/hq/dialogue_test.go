package hq_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/hqr"
)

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

func TestATextBoxLowersTheMusic(t *testing.T) {
	g := newGame(t)
	settings := hq.Volumes{Master: 127, Voice: 112, Music: 100}
	g.SetVolumes(settings)
	g.must(errors.Join(g.RequestMusic(0), g.Speak(line, 127, 64)))
	g.wantVoices("4660 4096 112 64")
	g.wantMusicVolumes("at the line's start", 100, 50)
	g.run(500 * ms)
	g.must(g.Speak(line, 127, 64))
	g.run(990 * ms)
	g.wantMusicVolumes("from one line to the next")
	equal(t, "settings", g.Volumes(), settings)
	g.run(100 * ms)
	g.wantMusicVolumes("after the line", 60, 70, 80, 90, 100)

	for name, end := range map[string]func(){
		"StopSpeaking":   g.StopSpeaking,
		"StopEffects":    g.StopEffects,
		"a call":         func() { g.must(g.SpeakAt(line, centre)) },
		"a missing line": func() { _ = g.Speak(hq.Line{}, 127, 64) },
	} {
		g.must(g.Speak(line, 127, 64))
		end()
		g.run(100 * ms)
		g.wantMusicVolumes("around "+name, 50, 60, 70, 80, 90, 100)
	}

	g.must(g.Speak(line, 127, 64))
	g.SetVolumes(hq.Volumes{Master: 127, Music: 20})
	g.StopSpeaking()
	g.run(100 * ms)
	g.wantMusicVolumes("with a new setting during the line", 50, 10, 12, 14, 16, 18, 20)
}

func TestACharacterCallsOut(t *testing.T) {
	g := newGame(t)
	g.SetVolumes(hq.Volumes{Master: 127, Voice: 100, Music: 100})
	for at, want := range map[hq.Position]string{left: "4660 4096 50 32", tooFar: "4660 4096 0 64", offScreen: "4660 4096 78 64"} {
		g.must(g.SpeakAt(line, at))
		g.run(frame)
		g.wantVoices(want)
	}
	g.wantMusicVolumes("throughout", 100)
}
