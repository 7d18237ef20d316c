package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/chart"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/mixwav"
)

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
	ailtest render my-recording --from 12m --to 12m30s --out mix.wav
	ailtest render options --plot options.png`
}

func (c renderCmd) Run(a *app) error {
	options := c.options(a, 0)
	options.From, options.To = c.From, c.To
	if c.Plot != "" {
		options.Chart = chart.New(c.From)
	}
	return c.withScript(a, options, func(f *scriptFile) error {
		r := rendering{forceFlag: c.forceFlag, out: c.Out, plot: c.Plot, title: filepath.Base(f.name), from: c.From, chart: options.Chart}
		return f.report(a, r.write(a, f.session, f.library, f.run))
	})
}

// A rendering is an offline run, with the files that it goes to.
type rendering struct {
	forceFlag
	out, plot string        // the names of the WAV file and the PNG file, or "" for one that is not wanted
	title     string        // the plot's title
	from      time.Duration // where the files start
	chart     *chart.Chart  // nil if there is no plot
}

// write runs play offline, and writes the files. It writes them even if an expectation does not
// hold, since that is what a bug report wants to show. After any other error it writes nothing.
func (r rendering) write(a *app, session *script.Session, inputs *source.Library, play func(context.Context) error) error {
	if r.plot != "" && !strings.EqualFold(filepath.Ext(r.plot), ".png") {
		return fmt.Errorf("the plot is a PNG file, so %s should end in .png", r.plot)
	}
	if strings.EqualFold(filepath.Ext(r.out), ".png") {
		return fmt.Errorf("the mix is a WAV file: for a picture, give %s to render's --plot", r.out)
	}
	// Both files are finished before either gets its name.
	var finishes, commits []func() error
	write := func([]float32) error { return nil }
	if r.out != "" {
		file, err := r.createWAV(r.out, inputs)
		if err != nil {
			return err
		}
		defer file.Discard()
		wav := mixwav.NewWriter(file)
		write, finishes = wav.Write, append(finishes, wav.Close)
		commits = append(commits, func() error { return a.commit(file, r.out, text.Clock(session.Now()-r.from)) })
	}
	if r.plot != "" {
		file, err := r.create(r.plot, inputs)
		if err != nil {
			return err
		}
		defer file.Discard()
		finishes = append(finishes, func() error { return r.chart.WritePNG(file, r.title) })
		commits = append(commits, func() error { return a.commit(file, r.plot, "the plot") })
	}
	session.OpenOffline(write)

	failure := play(a.ctx)
	_, ranToEnd := errors.AsType[script.Unmet](failure)
	switch {
	case commits == nil || failure != nil && (!ranToEnd || session.Now() == 0):
		return failure
	case session.Now() == 0:
		return errors.New("there is nothing to write, since no time passes in the script: add a wait, such as wait 2s")
	case session.Now() <= r.from:
		return errors.Join(failure, fmt.Errorf("there is nothing to write, since the script ends at %s, before --from", text.Clock(session.Now())))
	}
	err := session.Drain()
	for _, step := range append(finishes, commits...) {
		if err == nil {
			err = step()
		}
	}
	return errors.Join(failure, err)
}
