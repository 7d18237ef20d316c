package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// playFlags are the flags of demo and play, which write a file when there is no sound device.
type playFlags struct {
	Out string `short:"o" placeholder:"FILE" help:"Render to this WAV file, in place of playing."`
	forceFlag
	deviceFlags
	mixerFlags
}

// playOrRender calls play with the session on the sound device. With --out, or if the device does not
// open, it renders to a file instead, whose name by default starts with stem.
func (f playFlags) playOrRender(a *app, session *script.Session, library *source.Library, stem string, play func(context.Context) error) error {
	if f.Out == "" {
		err := session.Open(f.driver(a))
		if err == nil {
			if err := play(a.ctx); err != nil {
				return err
			}
			return session.Drain()
		}
		f.Out, f.Force = unusedName(stem), false
		a.warn("%v; rendering to %s instead", err, f.Out)
	}
	return rendering{forceFlag: f.forceFlag, out: f.Out}.write(a, session, library, play)
}

// unusedName returns a name for a new WAV file in the working directory or, if that is read-only,
// in the temporary directory.
func unusedName(stem string) string {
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
	demo := scriptFile{name: "demo", content: inMemory(builtin.Scripts.Read("demo"))}
	return demo.with(a, gameFlags{}, c.options(a, c.Latency), func(f *scriptFile) error {
		return c.playOrRender(a, f.session, f.library, "demo", f.run)
	})
}

type playCmd struct {
	Sounds []string `arg:"" name:"sound" help:"A file, an archive's entry or a CD track, as in the examples, or - for standard input."`
	playFlags
	gameFlags
}

func (playCmd) Help() string {
	return `It plays the sounds in turn, the way that the game plays its music. With no sound card it writes play.wav, or play-2.wav if that is taken.

Examples:

	ailtest play boom.wav theme.ogg
	ailtest play SAMPLES.HQR:12 VOX/EN_000.VOX:5 LBA2.cue:2
	ailtest play --game ~/games/lba2 TADPCM1
	ailtest play boom.voc --out as-heard.wav`
}

func (c playCmd) Run(a *app) error {
	library, closeLibrary, err := c.openLibrary(a, c.Sounds)
	if err != nil {
		return err
	}
	defer closeLibrary()

	// Every sound is checked before the first one plays.
	lengths, titles := make([]time.Duration, len(c.Sounds)), make([]string, len(c.Sounds))
	var errs []error
	for i, name := range c.Sounds {
		sound, err := library.Open(name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		lengths[i], titles[i] = sound.Duration(), fmt.Sprintf("%s: %v", sound.Origin, describe(sound))
		sound.Close()
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}

	var start, length time.Duration // These belong to the sound that is playing.
	options := c.options(a, c.Latency)
	options.Progress = func(now time.Duration) { a.progress(now-start, length) }
	session := script.NewSession(library, options)
	defer session.Close()
	return c.playOrRender(a, session, library, "play", func(ctx context.Context) error {
		for i, name := range c.Sounds {
			a.println(titles[i])
			start, length = session.Now(), lengths[i]
			if err := session.Play(ctx, name, length); err != nil {
				return err
			}
		}
		return nil
	})
}
