package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

// playFlags are those of the commands that render a file where they cannot play.
type playFlags struct {
	Out string `short:"o" placeholder:"FILE" help:"Render to this WAV file, in place of playing."`
	forceFlag
	deviceFlags
	mixerFlags
}

// perform does play on the device, or else into a file.
func (f playFlags) perform(a *app, session *script.Session, library *source.Library, stem string, play func() error) error {
	if f.Out == "" {
		err := session.Open(f.driver(a))
		if err == nil {
			if err := play(); err != nil {
				return err
			}
			return session.Drain()
		}
		f.Out, f.Force = vacantName(stem), false
		a.warn("%v; rendering to %s instead", err, f.Out)
	}
	return recording{forceFlag: f.forceFlag, out: f.Out}.make(a, session, library, play)
}

// vacantName names a new file in the working directory or, if that takes none, in the temporary one.
func vacantName(stem string) string {
	if probe, err := os.CreateTemp(".", ".ailtest-"); err != nil {
		stem = filepath.Join(os.TempDir(), stem)
	} else {
		probe.Close()
		os.Remove(probe.Name())
	}
	name := stem + ".wav"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d.wav", stem, n)
	}
}

type demoCmd struct {
	playFlags
}

func (demoCmd) Help() string {
	return `It needs no game data. With no sound card it writes demo.wav, or demo-2.wav if that is taken.

Examples:

	ailtest demo
	ailtest demo --out tour.wav`
}

func (c demoCmd) Run(a *app) error {
	p, err := a.prepare("demo", builtinScript("demo"), gameFlags{}, c.options(a, c.Latency))
	if err != nil {
		return err
	}
	defer p.session.Close()
	return c.perform(a, p.session, p.library, "demo", p.run)
}

type playCmd struct {
	Sounds []string `arg:"" name:"sound" help:"A file, an archive's entry or a CD track, as in the examples."`
	playFlags
	gameFlags
}

func (playCmd) Help() string {
	return `It plays each in turn, as the game would its music. With no sound card it writes play.wav, or play-2.wav if that is taken.

Examples:

	ailtest play boom.wav theme.ogg
	ailtest play SAMPLES.HQR:12 VOX/EN_000.VOX:5 LBA2.cue:2
	ailtest play --game ~/games/lba2 TADPCM1
	ailtest play boom.voc --out as-heard.wav`
}

func (c playCmd) Run(a *app) error {
	library, err := c.library(".")
	if err != nil {
		return err
	}
	lengths, titles := make([]time.Duration, len(c.Sounds)), make([]string, len(c.Sounds))
	var errs []error
	for i, name := range c.Sounds {
		sound, frames, err := measure(library.Open(name))
		if errs = append(errs, err); err == nil {
			lengths[i], titles[i] = sound.Duration(frames), sound.Origin+": "+describe(sound, frames)
			sound.Close()
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}

	var start, length time.Duration // of the sound that plays
	options := c.options(a, c.Latency)
	options.Progress = func(now time.Duration) { a.progress(now-start, length) }
	session := script.NewSession(library, options)
	defer session.Close()
	return c.perform(a, session, library, "play", func() error {
		for i, name := range c.Sounds {
			a.println(titles[i])
			start, length = session.Now(), lengths[i]
			if err := session.Play(a.ctx, name, length); err != nil {
				return err
			}
		}
		return nil
	})
}

// measure adds the length to a sound that has just been opened.
func measure(sound *source.Sound, err error) (*source.Sound, int64, error) {
	if err != nil {
		return nil, 0, err
	}
	frames, err := sound.Frames()
	if err != nil {
		sound.Close()
	}
	return sound, frames, err
}

// describe gives a sound's length and format in one line.
func describe(sound *source.Sound, frames int64) string {
	info := sound.Info()
	codec := info.Codec
	if info.BlockSize > 0 {
		codec += fmt.Sprintf(" in %d-byte blocks", info.BlockSize)
	} else if info.Bits > 0 {
		codec = fmt.Sprintf("%d-bit %s", info.Bits, codec)
	}
	channels := cmp.Or(map[int]string{1: "mono", 2: "stereo"}[info.FileChannels], fmt.Sprint(info.FileChannels, " channels"))
	line := fmt.Sprintf("%s, %s, %s, %d Hz, %s, %s", text.Clock(sound.Duration(frames)), info.Container, codec, info.Rate, channels, text.Count(frames, "frame"))
	if sound.Parts() > 1 {
		line += fmt.Sprintf(" in %d parts", sound.Parts())
	}
	return line
}
