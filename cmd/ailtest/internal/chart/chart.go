// Package chart draws a mix: its waveform, its spectrogram and a lane for each voice, on one time axis.
package chart

import (
	"fmt"
	"image/color"
	"path"
	"strings"
	"time"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
)

// The lanes are the rows of the lowest panel, from the top. Each shows what one voice played.
const (
	musicLane = iota
	videoLane
	firstVoice
	waitingLane = firstVoice + sample.MaxVoices
	lanes       = waitingLane + 1
)

// A state is what a lane shows at one moment. The zero state is an empty lane.
type state struct {
	handle sample.Handle
	label  string
	colour color.RGBA
	paused bool
}

type caption struct {
	at   float64
	text string
}

// A Chart collects the mix and the state of the voices while a script runs, and then draws them.
type Chart struct {
	analyser
	start    float64 // the label of the start of the time axis, in seconds
	captions []caption
	steals   int // the library's count of steals at the last Observe
}

// New returns an empty chart, whose time axis is labelled from start. The times that it is given count from there.
func New(start time.Duration) *Chart {
	sound := analyser{columnFrames: 64, fft: fourier.NewFFT(fftSize), hann: window.NewValues(window.Hann, fftSize)}
	return &Chart{analyser: sound, start: start.Seconds()}
}

// Caption puts a text on the time axis.
func (c *Chart) Caption(now time.Duration, text string) {
	c.captions = append(c.captions, caption{at: now.Seconds(), text: text})
}

// Observe notes what each lane shows from the end of the frames so far. Names has the name of each user number.
func (c *Chart) Observe(status ail.Status, names map[uint32]string, music string) {
	var states [lanes]state
	column := c.current()
	if m := status.Music; m.Current != nil {
		states[musicLane] = state{label: baseName(music), colour: musicColour, paused: m.Paused || m.Suspended}
	}
	if status.Video.Started {
		states[videoLane] = state{label: "soundtrack", colour: musicColour, paused: !status.Video.Playing}
	}
	if n := len(status.Samples.Waiting); n > 0 {
		states[waitingLane] = state{label: fmt.Sprint(n), colour: classColours[sample.Ambience], paused: true}
	}
	for slot, p := range status.Samples.Voices {
		if p == nil {
			continue
		}
		lane := firstVoice + slot
		states[lane] = state{p.Handle, baseName(names[p.User]), classColours[p.Priority], status.Samples.PausedCount > 0}
		if status.Samples.Steals > c.steals && p.Stole != 0 && p.Stole == c.lanes[lane].handle {
			column.stolen[lane] = true
		}
	}
	for lane, now := range states {
		if column.frames == 0 || column.lanes[lane] == (state{}) {
			column.lanes[lane] = now
		}
	}
	c.lanes, c.steals = states, status.Samples.Steals
}

// baseName returns a sound's name without its folder.
func baseName(name string) string {
	return strings.TrimPrefix(path.Base(strings.ReplaceAll(name, `\`, "/")), "@")
}
