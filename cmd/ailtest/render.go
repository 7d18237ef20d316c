package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/cmd/ailtest/internal/chart"
	"github.com/goail/goail/cmd/ailtest/internal/output"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

// A rendering is an offline run, with the files that it goes to. Either may be left out.
type rendering struct {
	forceFlag
	out, plot string
	title     string
	from      time.Duration
	chart     *chart.Chart
}

// make runs play offline, and writes the files. It writes them even if an expectation does not
// hold, since that is what a bug report wants to show. After any other error it writes nothing.
func (r rendering) make(a *app, session *script.Session, inputs *source.Library, play func() error) (err error) {
	if r.plot != "" && !strings.EqualFold(filepath.Ext(r.plot), ".png") {
		return fmt.Errorf("the plot is a PNG file, so %s should end in .png", r.plot)
	}
	if strings.EqualFold(filepath.Ext(r.out), ".png") {
		return fmt.Errorf("the mix is a WAV file: for a picture, give %s to render's --plot", r.out)
	}
	var wavFile, plotFile *output.File
	var wav *output.WAV
	if r.out != "" {
		wavFile, err = r.createWAV(r.out, inputs)
		if err != nil {
			return err
		}
		defer wavFile.Discard()
		wav = output.NewWAV(wavFile, ail.SampleRate, 2)
	}
	if r.plot != "" {
		plotFile, err = r.create(r.plot, inputs)
		if err != nil {
			return err
		}
		defer plotFile.Discard()
	}
	session.OpenOffline(func(stereo []float32) error {
		if r.chart != nil {
			r.chart.Record(stereo)
		}
		if wav != nil {
			return wav.WriteFloat(stereo)
		}
		return nil
	})

	failure := play()
	switch _, ranToEnd := errors.AsType[script.Unmet](failure); {
	case failure != nil && (!ranToEnd || session.Now() == 0), wav == nil && r.chart == nil:
		return failure
	case session.Now() == 0:
		return errors.New("there is nothing to write, since no time passes in the script: add a wait, such as wait 2s")
	case session.Now() <= r.from:
		return errors.Join(failure, fmt.Errorf("there is nothing to write, since the script ends at %s, before --from", text.Clock(session.Now())))
	}
	if err = session.Drain(); err == nil && wav != nil {
		err = wav.Close()
	}
	if err == nil && r.chart != nil {
		err = r.chart.WritePNG(plotFile, r.title)
	}
	if err == nil && wav != nil {
		err = a.commit(wavFile, r.out, text.Clock(session.Now()-r.from))
	}
	if err == nil && r.chart != nil {
		err = a.commit(plotFile, r.plot, "the plot")
	}
	return errors.Join(failure, err)
}

// commit makes a file appear, under its name, unless the user has pressed Ctrl-C.
func (a *app) commit(file *output.File, name, what string) error {
	if a.ctx.Err() != nil {
		return context.Canceled
	}
	if err := file.Commit(); err != nil {
		return err
	}
	a.printf("wrote %s: %s", name, what)
	return nil
}
