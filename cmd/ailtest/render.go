package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/chart"
	"github.com/goail/goail/cmd/ailtest/internal/script"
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
	if c.Plot != "" && !strings.EqualFold(filepath.Ext(c.Plot), ".png") {
		return fmt.Errorf("the plot is a PNG file, so %s should end in .png", c.Plot)
	}
	options, picture := c.options(a, deviceFlags{}), chart.New(c.From)
	options.From, options.To = c.From, c.To
	if c.Plot != "" {
		options.Chart = picture
	}
	f, err := c.load(a, options)
	if err != nil {
		return err
	}
	return f.report(c.write(a, f.run, func(w io.Writer) error { return picture.WritePNG(w, filepath.Base(f.name)) }))
}

// write calls play with the session offline, and writes the files. It writes them even if an expectation does not
// hold, since that is what a bug report wants to show. After any other error it writes nothing.
func (c renderCmd) write(a *app, play func() error, drawPlot func(io.Writer) error) error {
	if strings.EqualFold(filepath.Ext(c.Out), ".png") {
		return fmt.Errorf("the mix is a WAV file: for a picture, give %s to render's --plot", c.Out)
	}
	files := c.newBatch(a)
	defer files.Discard()
	var finishes []func() (description string, err error)
	write := func([]float32) error { return nil }
	if c.Out != "" {
		file, err := createWAV(files, c.Out)
		if err != nil {
			return err
		}
		wav := mixwav.NewWriter(file)
		write = wav.Write
		finishes = append(finishes, func() (string, error) { return c.Out + ": " + text.Clock(a.session.Now()-c.From), wav.Close() })
	}
	if c.Plot != "" {
		file, err := files.Create(c.Plot)
		if err != nil {
			return err
		}
		finishes = append(finishes, func() (string, error) { return c.Plot + ": the plot", drawPlot(file) })
	}
	a.session.OpenOffline(write)

	failure := play()
	_, ranToEnd := errors.AsType[script.Unmet](failure)
	switch length := a.session.Now(); {
	case finishes == nil || failure != nil && (!ranToEnd || length == 0):
		return failure
	case length == 0:
		return errors.New("there is nothing to write, since no time passes in the script: add a wait, such as wait 2s")
	case length <= c.From:
		return errors.Join(failure, fmt.Errorf("there is nothing to write, since the script ends at %s, before --from", text.Clock(length)))
	}
	descriptions, err := make([]string, len(finishes)), a.session.Drain()
	for i := 0; i < len(finishes) && err == nil; i++ {
		descriptions[i], err = finishes[i]()
	}
	if err == nil {
		err = a.commit(files, descriptions...)
	}
	return errors.Join(failure, err)
}
