package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/output"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

type forceFlag struct {
	Force bool `short:"f" help:"Replace an output file that exists."`
}

// newBatch returns an empty batch of output files. The library must know all the inputs before the first is created.
func (f forceFlag) newBatch(a *app) *output.Batch {
	return &output.Batch{Overwrite: f.Force, IsInput: a.library.IsInput}
}

// createWAV starts a WAV file. It refuses a name that promises something else, such as out.ogg or SAMPLES.HQR:13.
func createWAV(files *output.Batch, path string) (*output.File, error) {
	switch {
	case path == output.Stdout || files.IsInput(path) || strings.EqualFold(filepath.Ext(path), ".wav"):
		return files.Create(path)
	case source.IsEntry(path) || source.ArchiveKind(path) != 0:
		return nil, fmt.Errorf("cannot write %s: to put a sound into an archive, use ailtest pack", path)
	}
	return nil, fmt.Errorf("cannot write %s: the output is always a WAV file, so its name must end in .wav", path)
}

// writeWAV has write fill the file at path, or standard output. It then prints the description that write returns.
func (f forceFlag) writeWAV(a *app, path string, write func(io.Writer) (string, error)) error {
	files := f.newBatch(a)
	defer files.Discard()
	var destination io.Writer
	var err error
	if _, isTerminal := terminal(a.out); path != output.Stdout {
		destination, err = createWAV(files, path)
	} else if isTerminal {
		err = errors.New("- means standard output, which is a terminal: pipe it into a program, or give the name of a file")
	} else {
		destination, path = a.redirect(a.err), "standard output" // Messages go to standard error from now on.
	}
	if err != nil {
		return err
	}
	// The buffer makes the header and the first samples reach a pipe together. SoX does not recognise a
	// WAV file whose header arrives by itself.
	buffer := bufio.NewWriter(destination)
	description, err := write(buffer)
	if err := cmp.Or(err, buffer.Flush()); err != nil {
		return err
	}
	return a.commit(files, path+": "+description)
}

// commit gives finished files their names, and says so with a line for each of the descriptions.
func (a *app) commit(files *output.Batch, descriptions ...string) error {
	if err := files.Commit(a.ctx); err != nil {
		return err
	}
	for _, description := range descriptions {
		a.println("wrote " + description)
	}
	return nil
}
