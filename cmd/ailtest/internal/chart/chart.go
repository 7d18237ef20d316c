// Package chart draws a mix: its waveform, its spectrogram and a lane for each voice, on one time axis.
package chart

import (
	"fmt"
	"image/color"
	"path"
	"strings"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
)

// The lanes, from the top.
const (
	musicLane = iota
	videoLane
	firstVoice
	waitingLane = firstVoice + sample.MaxVoices
	lanes       = waitingLane + 1
)

// A state is what a lane holds. The zero state is nothing.
type state struct {
	handle sample.Handle
	label  string
	colour color.RGBA
	paused bool
}

// A span is a state from one second to another.
type span struct {
	state
	from, to float64
}

type mark struct {
	at   float64
	lane int
	text string
}

// A Chart follows a session, and then draws it.
type Chart struct {
	sound            *analyser
	spans            [lanes][]span
	steals, captions []mark
	stealCount       int
}

// New returns an empty chart.
func New() *Chart { return &Chart{sound: newAnalyser()} }

// Record takes the next interleaved frames of the mix.
func (c *Chart) Record(stereo []float32) { c.sound.write(stereo) }

// Caption puts a text on the time axis.
func (c *Chart) Caption(now time.Duration, text string) {
	c.captions = append(c.captions, mark{at: now.Seconds(), text: text})
}

// Observe takes the state of the lanes from now on.
func (c *Chart) Observe(now time.Duration, status ail.Status, name func(user uint32) string, music string) {
	var states [lanes]state
	if m := status.Music; m.Current != nil {
		states[musicLane] = state{label: short(music), colour: musicColour, paused: m.Paused || m.Suspended}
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
		states[lane] = state{p.Handle, short(name(p.User)), classColours[p.Priority], status.Samples.PausedCount > 0}
		if before := c.latest(lane).handle; status.Samples.Steals > c.stealCount && before != 0 && before == p.Stole {
			c.steals = append(c.steals, mark{at: now.Seconds(), lane: lane})
		}
	}
	c.stealCount = status.Samples.Steals
	for lane, state := range states {
		if c.latest(lane).to = now.Seconds(); c.latest(lane).state != state {
			c.spans[lane] = append(c.spans[lane], span{state, now.Seconds(), now.Seconds()})
		}
	}
}

func (c *Chart) latest(lane int) *span {
	if len(c.spans[lane]) == 0 {
		return new(span)
	}
	return &c.spans[lane][len(c.spans[lane])-1]
}

func short(name string) string {
	return strings.TrimPrefix(path.Base(strings.ReplaceAll(name, `\`, "/")), "@")
}
