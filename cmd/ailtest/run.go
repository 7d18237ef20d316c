package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/cmd/ailtest/internal/chart"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

type scriptArg struct {
	Script string `arg:"" help:"A text file of console commands, - for standard input, or the name of a built-in scene."`
	gameFlags
	mixerFlags
}

func scenesHelp() string {
	return "The built-in scenes need no game data: " + strings.Join(builtin.Scripts.Names(), ", ") + "."
}

type runCmd struct {
	scriptArg
	deviceFlags
}

func (runCmd) Help() string {
	return `The script is checked whole before it plays, and each error gives its line. Files that it names are looked for beside it. ` + scenesHelp() + `

Examples:

	ailtest run bazaar
	ailtest run bug.ail --game ~/games/lba2

A script (type help in the console for all the commands):

	playmusic @theme
	playsample @rain user 13 repeat 0 volume 80
	wait 1.5s
	expect sample 13 playing`
}

func (c runCmd) Run(a *app) error {
	p, err := c.prepare(a, c.options(a, c.Latency))
	if err != nil {
		return err
	}
	defer p.session.Close()
	if err := c.openOrSilent(a, p.session); err != nil {
		return err
	}
	if err := p.run(); err != nil {
		return err
	}
	p.report(a)
	return p.session.Drain()
}

type renderCmd struct {
	scriptArg
	Out  string `short:"o" placeholder:"FILE" help:"Write the mix to this WAV file."`
	Plot string `placeholder:"FILE" help:"Draw the waveform, the spectrogram and the voices in this PNG file."`
	forceFlag
}

func (renderCmd) Help() string {
	return `It needs no device, is far faster than real time, and gives the same result every time. With neither --out nor --plot it only tests the script's expectations. If one does not hold, the files are written all the same, and the plot marks the place. ` + scenesHelp() + `

Examples:

	ailtest render bug.ail --out mix.wav --plot mix.png
	ailtest render options --plot options.png`
}

func (c renderCmd) Run(a *app) error {
	r := recording{forceFlag: c.forceFlag, out: c.Out, plot: c.Plot}
	options := c.options(a, 0)
	if c.Plot != "" {
		r.chart = chart.New()
		options.Observer = r.chart
	}
	p, err := c.prepare(a, options)
	if err != nil {
		return err
	}
	defer p.session.Close()
	r.title = filepath.Base(p.name)
	if err := r.make(a, p.session, p.library, p.run); err != nil {
		return err
	}
	p.report(a)
	return nil
}

// A checkedScript is a script that is ready to run, with the session to run it in.
type checkedScript struct {
	name    string
	session *script.Session
	library *source.Library
	run     func() error
}

func builtinScript(name string) io.Reader { return bytes.NewReader(builtin.Scripts.Read(name)) }

// prepare reads and checks the script. A file comes before a built-in scene of the same name.
func (c scriptArg) prepare(a *app, options script.Options) (*checkedScript, error) {
	info, err := os.Stat(c.Script)
	switch {
	case c.Script == "-":
		return a.prepare("stdin", a.in, c.gameFlags, options)
	case (err != nil || info.IsDir()) && builtin.Scripts.Read(c.Script) != nil:
		return a.prepare(c.Script, builtinScript(c.Script), c.gameFlags, options)
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("%s: no such file. %s", c.Script, scenesHelp())
	}
	file, err := os.Open(c.Script)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return a.prepare(c.Script, file, c.gameFlags, options)
}

func (a *app) prepare(name string, content io.Reader, game gameFlags, options script.Options) (*checkedScript, error) {
	library, err := game.library(filepath.Dir(name))
	if err != nil {
		return nil, err
	}
	library.Note(name)
	var length time.Duration
	options.Progress = func(now time.Duration) { a.progress(now, length) }
	session := script.NewSession(library, options)
	steps, err := until(a.ctx, func() (lang.Script, error) { return lang.Parse(session.Commands(), name, content) })
	if err != nil {
		return nil, err
	}
	length = script.Length(steps)
	run := func() error {
		if err := session.Run(a.ctx, steps); !errors.Is(err, script.ErrQuit) {
			return err
		}
		return nil
	}
	return &checkedScript{name, session, library, run}, session.Check(steps)
}

func (p *checkedScript) report(a *app) {
	a.printf("%s: %s held in %s", p.name, text.Count(p.session.Held, "expectation"), text.Clock(p.session.Now()))
}
