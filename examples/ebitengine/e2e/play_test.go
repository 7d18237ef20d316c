//go:build linux

// Package e2e runs the example and the code of docs/go.md on a desktop of their own, and checks
// what comes out of the speakers. It is a separate package because Ebitengine cannot even be loaded without a display.
package e2e

import (
	"bytes"
	"flag"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/signal"
)

var save = flag.String("save", "", "write the recording to this WAV file")

// Each sound of the test's install is a tone of its own, so that it can be measured in the mix.
// The rain and the thunder play at a random pitch, so each is looked for in a band.
const (
	rainHz, thunderHz = 200, 400
	buggyHz, menuHz   = 1000, 1500
	lineHz, previewHz = 600, 800
	// The theme climbs a step every half second, so its pitch tells its position.
	themeHz, themeStepHz, themeSteps = 2000, 20, 240
)

func writeInstall(t *testing.T) string {
	var archive, dialogue bytes.Buffer
	tone := func(hertz float64) [][]byte {
		return [][]byte{signal.WAV(ail.SampleRate, 1, signal.Sine(hertz/ail.SampleRate, 0.25, ail.SampleRate))}
	}
	if err := hqr.Write(&archive, hqr.HQR, map[int][][]byte{0: tone(50), 13: tone(rainHz), 30: tone(thunderHz), 109: tone(buggyHz), 110: tone(previewHz)}); err != nil {
		t.Fatal(err)
	}
	if err := hqr.Write(&dialogue, hqr.VOX, map[int][][]byte{0: slices.Repeat(tone(lineHz), 3)}); err != nil {
		t.Fatal(err)
	}
	var theme []int16
	for step := range themeSteps {
		theme = append(theme, signal.Sine(float64(themeHz+step*themeStepHz)/ail.SampleRate, 0.25, ail.SampleRate/2)...)
	}
	return disctest.Files{
		"SAMPLES.HQR":       archive.Bytes(),
		"VOX/EN_000.VOX":    dialogue.Bytes(),
		"music/TADPCM1.WAV": signal.WAV(ail.SampleRate, 1, theme),
		"music/TADPCM6.WAV": audiotest.Tone(menuHz, 2*time.Minute),
	}.Write(t)
}

// heard describes the last tenth of a second of the recording.
type heard struct {
	silent                     bool
	rain, thunder, menu, theme bool
	buggyLeft, buggyRight      float64 // amplitudes
	line, preview, music       float64
	themeStep                  int
}

// audible is an amplitude well below that of every tone, and well above what one tone leaks into another's measurement.
const audible = 0.04

func listen(recording []int16) heard {
	const window = 2 * ail.SampleRate / 10
	if len(recording) < window {
		return heard{silent: true}
	}
	stereo := signal.Floats(recording[len(recording)-window:])
	left, right := signal.Sides(stereo)
	// strongest returns which of a row of frequencies is the loudest, and its amplitude.
	strongest := func(first, gap float64, count int) (int, float64) {
		amplitudes := make([]float64, count)
		for i := range amplitudes {
			amplitudes[i], _ = signal.Fit(left, (first+float64(i)*gap)/ail.SampleRate)
		}
		return slices.Index(amplitudes, slices.Max(amplitudes)), slices.Max(amplitudes)
	}
	h := heard{silent: signal.Peak(stereo) == 0}
	_, rain := strongest(rainHz-10, 5, 5)
	_, thunder := strongest(thunderHz-50, 5, 21)
	_, menu := strongest(menuHz, 0, 1)
	_, h.line = strongest(lineHz, 0, 1)
	_, h.preview = strongest(previewHz, 0, 1)
	h.themeStep, h.music = strongest(themeHz, themeStepHz, themeSteps)
	h.rain, h.thunder, h.menu, h.theme = rain > audible, thunder > audible, menu > audible, h.music > audible
	h.buggyLeft, _ = signal.Fit(left, float64(buggyHz)/ail.SampleRate)
	h.buggyRight, _ = signal.Fit(right, float64(buggyHz)/ail.SampleRate)
	return h
}

func (h heard) buggy() bool { return h.buggyLeft+h.buggyRight > audible/4 }

// waitToHear waits until the speakers play what is wanted, so that the test does not depend on the machine's speed.
func (d *desktop) waitToHear(what string, wanted func(heard) bool) {
	d.t.Helper()
	var recording []int16
	var h heard
	found := eventually(func() bool {
		recording = d.recording()
		h = listen(recording)
		return wanted(h)
	})
	if !found {
		d.t.Fatalf("never heard %s; the last sound was %+v", what, h)
	}
	d.t.Logf("%5.1f s: %s", float64(len(recording))/2/ail.SampleRate, what)
}

// startExample builds and starts the example, gives it the focus, and returns its window.
func startExample(t *testing.T, args ...string) (d *desktop, window string) {
	d = newDesktop(t)
	program := filepath.Join(t.TempDir(), "example")
	if out, err := exec.Command("go", "build", "-o", program, "..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	d.start(program, args...)
	window = d.xdotool("search", "--sync", "--onlyvisible", "--name", "goail example")
	d.xdotool("windowfocus", "--sync", window)
	return d, window
}

func TestTheExampleNeedsNoGameData(t *testing.T) {
	d, _ := startExample(t)
	d.waitToHear("the stand-in sounds", func(h heard) bool { return !h.silent })
}

func TestPlayThrough(t *testing.T) {
	d, window := startExample(t, "-game", writeInstall(t))
	if *save != "" {
		defer func() {
			if err := os.WriteFile(*save, signal.WAV(ail.SampleRate, 2, d.recording()), 0o666); err != nil {
				t.Error(err)
			}
		}()
	}
	inGame := func(h heard) bool { return h.theme && h.rain && !h.menu }
	d.waitToHear("the theme and the rain, with the buggy out of earshot", func(h heard) bool { return inGame(h) && !h.buggy() })
	d.waitToHear("thunder", func(h heard) bool { return h.thunder })

	d.xdotool("keydown", "Right")
	d.waitToHear("the buggy on the right", func(h heard) bool { return h.buggy() && h.buggyRight > 1.5*h.buggyLeft })
	d.waitToHear("the buggy on the left", func(h heard) bool { return h.buggy() && h.buggyLeft > 1.5*h.buggyRight })
	d.waitToHear("the buggy out of earshot again", func(h heard) bool { return inGame(h) && !h.buggy() })
	d.xdotool("keyup", "Right")

	near := func(amplitude, want float64) bool { return math.Abs(amplitude-want) < 0.01 }
	press := func(key, what string, wanted func(heard) bool) {
		t.Helper()
		d.xdotool("keydown", key) // A key is held until its effect is heard, or a slow frame could miss it.
		d.waitToHear(what, wanted)
		d.xdotool("keyup", key)
	}
	press("space", "a line over the music at half its volume", func(h heard) bool { return near(h.line, 0.25*112/127) && near(h.music, 0.125) })
	d.waitToHear("the music back at its volume", func(h heard) bool { return h.line < audible && near(h.music, 0.25) })

	// Each break lasts 2 s or more, in which a theme that went on playing would climb 4 steps.
	interrupt := func(what string, begin, end func(), during func(heard) bool) {
		t.Helper()
		begin()
		d.waitToHear(what, during)
		d.xdotool("keyup", "Escape")
		before := themeStepAtEnd(d.recording())
		time.Sleep(2 * time.Second)
		d.waitToHear(what+", still", during)
		mark := len(d.recording())
		end()
		d.waitToHear("the theme and the rain again", inGame)
		d.xdotool("keyup", "Escape")
		time.Sleep(200 * time.Millisecond)
		if after := themeStepAtStart(d.recording()[mark:]); before < 2 || after < before || after > before+1 {
			t.Errorf("the theme stopped at step %d, and went on at step %d", before, after)
		}
	}
	escape := func() { d.xdotool("keydown", "Escape") }
	interrupt("the menu's theme alone", escape, escape, func(h heard) bool { return h.menu && !h.theme && !h.rain && !h.thunder })

	root := d.xdotool("search", "--maxdepth", "0", "--name", "")
	interrupt("silence without the focus", func() { d.xdotool("windowfocus", root) }, func() { d.xdotool("windowfocus", window) },
		func(h heard) bool { return h.silent })

	press("Escape", "the menu", func(h heard) bool { return h.menu && !h.theme })
	press("Down", "the preview of the effects", func(h heard) bool { return near(h.buggyLeft, 0.25*97/127) && !h.rain })
	press("Right", "that preview turned up", func(h heard) bool { return near(h.buggyLeft, 0.25) })
	press("Down", "the preview of the voices", func(h heard) bool { return near(h.preview, 0.25*112/127) && !h.buggy() })
	press("Left", "that preview turned off", func(h heard) bool { return h.menu && h.preview < 0.005 })
	press("Escape", "the game again", inGame)
}

// themeStepAtEnd returns the last step of the theme that is in a recording, or -1.
func themeStepAtEnd(recording []int16) int {
	for end := len(recording); end > 0; end -= 2 * ail.SampleRate / 10 {
		if h := listen(recording[:end]); h.theme {
			return h.themeStep
		}
	}
	return -1
}

// themeStepAtStart returns the first step of the theme that is in a recording, or -1.
func themeStepAtStart(recording []int16) int {
	for end := 0; end < len(recording); end += 2 * ail.SampleRate / 10 {
		if h := listen(recording[:end]); h.theme {
			return h.themeStep
		}
	}
	return -1
}
