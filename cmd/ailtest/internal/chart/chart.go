// Package chart draws a mix: its waveform, its spectrogram and a lane for each voice, on one time axis.
package chart

import (
	"cmp"
	"fmt"
	"image/color"
	"path"
	"slices"
	"strings"
	"time"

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

// A span is a state with the times, in seconds, at which it began and ended.
type span struct {
	state
	from, to float64
}

type caption struct {
	at   float64
	text string
}

// A Chart collects the mix and the state of the voices while a script runs, and then draws them.
type Chart struct {
	start      float64 // the label of the start of the time axis, in seconds
	sound      *analyser
	spans      [lanes][]span
	steals     [lanes][]float64 // the times, in seconds, at which one sample took the voice from another
	captions   []caption
	stealCount int // the library's count of steals at the last Observe
}

// New returns an empty chart, whose time axis is labelled from start. The times that it is given count from there.
func New(start time.Duration) *Chart { return &Chart{start: start.Seconds(), sound: newAnalyser()} }

// Record takes the next interleaved frames of the mix.
func (c *Chart) Record(stereo []float32) { c.sound.write(stereo) }

// Caption puts a text on the time axis.
func (c *Chart) Caption(now time.Duration, text string) {
	c.captions = append(c.captions, caption{at: now.Seconds(), text: text})
}

// Observe notes what each lane shows from now on.
func (c *Chart) Observe(now time.Duration, status ail.Status, name func(user uint32) string, music string) {
	var states [lanes]state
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
		states[lane] = state{p.Handle, baseName(name(p.User)), classColours[p.Priority], status.Samples.PausedCount > 0}
		if before := c.latest(lane).handle; status.Samples.Steals > c.stealCount && before != 0 && before == p.Stole {
			c.addSteal(now.Seconds(), lane)
		}
	}
	c.stealCount = status.Samples.Steals
	for lane, state := range states {
		c.latest(lane).to = now.Seconds()
		if c.latest(lane).state != state {
			c.addSpan(lane, span{state, now.Seconds(), now.Seconds()})
		}
	}
}

// maxMarks bounds the spans and the steals of a lane, so that a long mix takes no more memory than a short one.
// It is several times the picture's width, so what is merged away could not have been seen.
const maxMarks = 8192

func (c *Chart) addSpan(lane int, next span) {
	if len(c.spans[lane]) >= maxMarks {
		// Neighbours that are together shorter than a pixel become one span. It gets the last of their states that is not empty.
		shortest := next.from / (maxMarks / 4)
		merged := c.spans[lane][:1]
		for _, s := range c.spans[lane][1:] {
			last := &merged[len(merged)-1]
			if s.to-last.from > shortest {
				merged = append(merged, s)
				continue
			}
			last.to, last.state = s.to, cmp.Or(s.state, last.state)
		}
		c.spans[lane] = merged
	}
	c.spans[lane] = append(c.spans[lane], next)
}

func (c *Chart) addSteal(at float64, lane int) {
	if len(c.steals[lane]) >= maxMarks {
		shortest := at / (maxMarks / 2)
		c.steals[lane] = slices.CompactFunc(c.steals[lane], func(a, b float64) bool { return int(a/shortest) == int(b/shortest) })
	}
	c.steals[lane] = append(c.steals[lane], at)
}

// latest returns the last span of a lane, or an empty one.
func (c *Chart) latest(lane int) *span {
	if len(c.spans[lane]) == 0 {
		return new(span)
	}
	return &c.spans[lane][len(c.spans[lane])-1]
}

// baseName returns a sound's name without its folder.
func baseName(name string) string {
	return strings.TrimPrefix(path.Base(strings.ReplaceAll(name, `\`, "/")), "@")
}
