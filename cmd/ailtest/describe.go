package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/convert"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

type jsonFlag struct {
	JSON bool `name:"json" help:"Print the report as JSON."`
}

// report calls examine, which prints a report as text while it fills in value. With --json, value is printed instead.
func (f jsonFlag) report(a *app, value any, examine func() error) error {
	if !f.JSON {
		return examine()
	}
	encoder := json.NewEncoder(a.redirect(io.Discard)) // It escapes control characters itself.
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := examine(); a.ctx.Err() == nil {
		return errors.Join(err, encoder.Encode(value))
	}
	return a.ctx.Err()
}

// A soundFormat describes a sound's length and format, as one line of text or as JSON.
type soundFormat struct {
	Seconds   float64     `json:"seconds"`
	Container string      `json:"container"`
	Codec     string      `json:"codec"`
	Bits      int         `json:"bits,omitempty"`
	BlockSize int         `json:"block_size,omitempty"`
	Rate      int         `json:"rate"`
	Channels  int         `json:"channels"`
	Frames    int64       `json:"frames"`
	Parts     int         `json:"parts"`
	Loop      *loopPoints `json:"loop,omitempty"`

	// Only measure sets these, because they need the whole sound to be read.
	*convert.Level
	Note string `json:"note,omitempty"`

	origin string
}

// loopPoints are the first frame of a loop, and the first frame after it.
type loopPoints struct {
	Start int64 `json:"start"`
	End   int64 `json:"end"`
}

func (l loopPoints) String() string { return fmt.Sprintf("loop points %d to %d", l.Start, l.End) }

func describe(sound *source.Sound) *soundFormat {
	info := sound.Info
	format := &soundFormat{
		Seconds: sound.Duration().Seconds(), Container: info.Container, Codec: info.Codec, Bits: info.Bits,
		BlockSize: info.BlockSize, Rate: info.Rate, Channels: info.FileChannels, Frames: sound.Frames, Parts: len(sound.Parts), origin: sound.Origin,
	}
	if sound.LoopEnd > 0 {
		format.Loop = &loopPoints{sound.LoopStart, sound.LoopEnd}
	}
	return format
}

// measure takes the results of opening a sound. It reads all of the sound, closes it, and describes it with its level.
func (a *app) measure(sound *source.Sound, err error) (*soundFormat, error) {
	if err != nil {
		return nil, err
	}
	defer sound.Close()
	level, err := sound.Watch(func(int64) error { return a.ctx.Err() }).Level()
	if err != nil {
		return nil, err
	}
	format := describe(sound)
	format.Level, format.Note = &level, sound.Info.QuietCause
	return format, nil
}

// formatSeconds formats a length that a report keeps in seconds, for JSON.
func formatSeconds(seconds float64) string {
	return text.Clock(time.Duration(seconds * float64(time.Second)))
}

func (f *soundFormat) String() string {
	codec := f.Codec
	if f.BlockSize > 0 {
		codec += fmt.Sprintf(" in %d-byte blocks", f.BlockSize)
	} else if f.Bits > 0 {
		codec = fmt.Sprintf("%d-bit %s", f.Bits, codec)
	}
	line := fmt.Sprintf("%s, %s, %s, %d Hz, %s, %s", formatSeconds(f.Seconds), f.Container, codec, f.Rate, channelsName(f.Channels), text.Count(f.Frames, "frame"))
	if f.Parts > 1 {
		line += fmt.Sprintf(" in %d parts", f.Parts)
	}
	if f.Loop != nil {
		line += fmt.Sprintf(", %v", f.Loop)
	}
	if f.Level != nil && f.Peak == convert.Silence {
		line += ", silent"
	} else if f.Level != nil {
		line += fmt.Sprintf(", peak %.1f dB, level %.1f dB", f.Peak, f.RMS)
	}
	if f.Note != "" {
		line += "; " + f.Note
	}
	return line
}

func channelsName(channels int) string {
	switch channels {
	case 1:
		return "mono"
	case 2:
		return "stereo"
	}
	return fmt.Sprint(channels, " channels")
}

// errorText returns the message of err for a report, or "" if err is nil.
func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
