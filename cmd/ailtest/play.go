package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/builtin"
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
func (f playFlags) playOrRender(a *app, stem string, play func() error) error {
	if f.Out == "" {
		err := a.session.Open(f.driver(a))
		if err == nil {
			return cmp.Or(play(), a.session.Drain())
		}
		f.Out, f.Force = unusedName(stem), false
		a.warn("%v; rendering to %s instead", err, f.Out)
	}
	return renderCmd{Out: f.Out, forceFlag: f.forceFlag}.write(a, play, nil)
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

type demoCmd struct{ playFlags }

func (demoCmd) Help() string {
	return `It needs no game data. With no sound card it writes demo.wav, or demo-2.wav if that is taken.

Examples:

	ailtest demo
	ailtest demo --out tour.wav`
}

func (c demoCmd) Run(a *app) error {
	demo := scriptFile{a, "demo", inMemory(builtin.Scripts.Read("demo"))}
	options := c.options(a, c.deviceFlags)
	options.NoPacks = true
	if err := demo.check(gameFlags{}, options); err != nil {
		return err
	}
	return c.playOrRender(a, "demo", demo.run)
}

type playCmd struct {
	Sounds   []string `arg:"" name:"sound" help:"A file, a folder of them, an archive's entry or a CD track, as in the examples, or - for standard input."`
	Original bool     `help:"Play the game's own sound before a sound pack's replacement for it."`
	Loop     bool     `help:"Play again and again until Ctrl-C, or twice to a file. One sound alone loops without a seam."`
	playFlags
	gameFlags
}

func (playCmd) Help() string {
	return `It plays the sounds in turn, the way that the game plays its music. For the game's own sounds it plays what the player would hear, with the sound packs. With no sound card it writes play.wav, or play-2.wav if that is taken.

Examples:

	ailtest play boom.wav theme.ogg
	ailtest play SAMPLES.HQR:12 VOX/EN_000.VOX:5 LBA2.cue:2
	ailtest play --game ~/games/lba2 TADPCM1
	ailtest play --game ~/games/lba2 13 --original --loop
	ailtest play boom.voc --out as-heard.wav`
}

func (c playCmd) Run(a *app) error {
	if err := c.openLibrary(a, ".", c.Sounds...); err != nil {
		return err
	}
	playlist, err := c.playlist(a)
	if err != nil {
		return err
	}
	var start, length time.Duration // These belong to the sound that is playing.
	options := c.options(a, c.deviceFlags)
	options.NoPacks = true // The playlist has their files.
	options.Progress = func(now time.Duration) { a.progress((now-start)%(length+time.Millisecond), length) }
	a.newSession(options)
	return c.playOrRender(a, "play", func() (err error) {
		rounds := 1
		if c.Loop && a.session.Offline() {
			rounds = 2
		} else if c.Loop {
			rounds = math.MaxInt32
		}
		for i := 0; i/len(playlist) < rounds && err == nil; i++ {
			next := playlist[i%len(playlist)]
			a.println(next.title)
			if start, length = a.session.Now(), next.length; c.Loop && len(playlist) == 1 {
				return a.session.Loop(a.ctx, next.name, time.Duration(min(float64(rounds)*float64(length), math.MaxInt64/2)))
			}
			err = a.session.Play(a.ctx, next.name, length)
		}
		return err
	})
}

// A playlistItem is a sound that has been found to open.
type playlistItem struct {
	name, title string
	length      time.Duration
}

// playlist returns the sounds to play, with a pack's files in place of those that it replaces. It checks them all.
func (c playCmd) playlist(a *app) (playlist []playlistItem, err error) {
	names, err := expandFolders(a.library, c.Sounds)
	errs := []error{err}
	for _, name := range names {
		heard := a.library.Replacement(name, func(err error) { a.warn("%v", err) })
		if heard == nil || c.Original {
			heard = slices.Insert(heard, 0, name)
		}
		for _, name := range heard {
			sound, err := a.library.Open(name)
			if errs = append(errs, err); err == nil {
				playlist = append(playlist, playlistItem{name, fmt.Sprintf("%s: %v", sound.Origin, describe(sound)), sound.Duration()})
				sound.Close()
			}
		}
	}
	return playlist, errors.Join(errs...)
}
