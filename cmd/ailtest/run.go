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
	Out  string        `short:"o" placeholder:"FILE" help:"Write the mix to this WAV file."`
	Plot string        `placeholder:"FILE" help:"Draw the waveform, the spectrogram and the voices in this PNG file."`
	From time.Duration `placeholder:"TIME" help:"Leave what comes before this time, such as 12m30s, out of the files."`
	To   time.Duration `placeholder:"TIME" help:"End the script at this time."`
	forceFlag
}

// Validate is called by the command-line parser.
func (c renderCmd) Validate() error {
	if c.From < 0 || c.To < 0 || c.To > 0 && c.To <= c.From {
		return errors.New("--from and --to cannot be negative, and --to must be the later")
	}
	return nil
}

func (renderCmd) Help() string {
	return `It needs no device, is far faster than real time, and gives the same result every time. With neither --out nor --plot it only tests the script's expectations. If one does not hold, the files are written all the same, and the plot marks the place. ` + scenesHelp() + `

Examples:

	ailtest render bug.ail --out mix.wav --plot mix.png
	ailtest render recording/calls.ail --from 12m --to 12m30s --out mix.wav
	ailtest render options --plot options.png`
}

func (c renderCmd) Run(a *app) error {
	r := rendering{forceFlag: c.forceFlag, out: c.Out, plot: c.Plot, from: c.From}
	options := c.options(a, 0)
	options.From, options.To = c.From, c.To
	if c.Plot != "" {
		r.chart = chart.New(c.From)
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

// A scriptText returns a reader at the start of a script. The script is read twice: once to check it, and once to run it.
type scriptText func() (io.ReadCloser, error)

func textInMemory(data []byte) scriptText {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}

func builtinScript(name string) scriptText { return textInMemory(builtin.Scripts.Read(name)) }

// prepare reads and checks the script. A file comes before a built-in scene of the same name.
func (c scriptArg) prepare(a *app, options script.Options) (*checkedScript, error) {
	name, content := c.Script, scriptText(nil)
	info, err := os.Stat(name)
	switch {
	case name == "-":
		name = "stdin"
		content, err = a.readOnce(name, func() (io.ReadCloser, error) { return io.NopCloser(a.in), nil })
	case (err != nil || info.IsDir()) && builtin.Scripts.Read(name) != nil:
		content, err = builtinScript(name), nil
	case errors.Is(err, os.ErrNotExist):
		err = fmt.Errorf("%s: no such file. %s", name, scenesHelp())
	case err == nil && info.IsDir():
		err = fmt.Errorf("%s is a folder. The script of a recording is its calls.ail", name)
	case err == nil && info.Mode().IsRegular():
		content = func() (io.ReadCloser, error) { return os.Open(name) }
	case err == nil:
		content, err = a.readOnce(name, func() (io.ReadCloser, error) { return os.Open(name) })
	}
	if err != nil {
		return nil, err
	}
	return a.prepare(name, content, c.gameFlags, options)
}

// readOnce keeps in memory a script that cannot be read twice, such as one from a pipe.
func (a *app) readOnce(name string, open scriptText) (scriptText, error) {
	data, err := until(a.ctx, func() ([]byte, error) {
		r, err := open()
		if err != nil {
			return nil, err
		}
		defer r.Close()
		return io.ReadAll(io.LimitReader(r, lang.MaxSize+1))
	})
	if len(data) > lang.MaxSize {
		return nil, fmt.Errorf("%s is over the limit of %d MiB for a script that is not a file", name, lang.MaxSize>>20)
	}
	return textInMemory(data), err
}

func (a *app) prepare(name string, content scriptText, game gameFlags, options script.Options) (*checkedScript, error) {
	library, err := game.library(filepath.Dir(name))
	if err != nil {
		return nil, err
	}
	library.Note(name)
	var length time.Duration
	options.Progress = func(now time.Duration) { a.progress(now, length) }
	session := script.NewSession(library, options)
	steps := func(yield func(*lang.Step, error) bool) {
		r, err := content()
		if err != nil {
			yield(&lang.Step{}, err)
			return
		}
		defer r.Close()
		lang.Read(session.Commands(), name, r)(yield)
	}
	if length, err = session.Check(a.ctx, steps); err != nil {
		return nil, err
	}
	if options.To > 0 {
		length = min(length, options.To)
	}
	run := func() error {
		if err := session.Run(a.ctx, steps); !errors.Is(err, script.ErrQuit) {
			return err
		}
		return nil
	}
	return &checkedScript{name, session, library, run}, nil
}

func (p *checkedScript) report(a *app) {
	a.printf("%s: %s held in %s", p.name, text.Count(p.session.Held, "expectation"), text.Clock(p.session.Now()))
}
