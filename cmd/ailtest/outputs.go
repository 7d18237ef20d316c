package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/output"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// stdoutName is the name of an output that goes to standard output.
const stdoutName = "-"

type forceFlag struct {
	Force bool `short:"f" help:"Replace an output file that exists."`
}

// create starts an output file. The library must know all the inputs by then.
func (f forceFlag) create(path string, inputs *source.Library) (*output.File, error) {
	if path == stdoutName {
		return nil, errors.New("this command cannot write to standard output: give the name of a file")
	}
	if err := checkNotInput(path, inputs); err != nil {
		return nil, err
	}
	return output.Create(path, f.Force)
}

// createWAV is like create, and also refuses a name that promises something else, such as out.ogg or SAMPLES.HQR:13.
func (f forceFlag) createWAV(path string, inputs *source.Library) (*output.File, error) {
	switch {
	case path == stdoutName || inputs.IsInput(path) || strings.EqualFold(filepath.Ext(path), ".wav"):
		return f.create(path, inputs)
	case source.IsEntry(path) || source.ArchiveKind(path) != 0:
		return nil, fmt.Errorf("cannot write %s: to put a sound into an archive, use ailtest pack", path)
	}
	return nil, fmt.Errorf("cannot write %s: the output is always a WAV file, so its name must end in .wav", path)
}

// checkNotInput refuses a file that has been read, or that standard input is redirected from.
func checkNotInput(path string, inputs *source.Library) error {
	stdin, _ := os.Stdin.Stat()
	if target, err := os.Stat(path); err == nil && os.SameFile(stdin, target) || inputs.IsInput(path) {
		return fmt.Errorf("%s is an input, and is never replaced: give another name", path)
	}
	return nil
}

// writeWAV has write fill the file at path, or standard output. It then prints the description that write returns.
func (f forceFlag) writeWAV(a *app, path string, inputs *source.Library, write func(io.Writer) (string, error)) error {
	if path == stdoutName {
		return a.writeStdout(write)
	}
	file, err := f.createWAV(path, inputs)
	if err != nil {
		return err
	}
	defer file.Discard()
	what, err := write(file)
	if err != nil {
		return err
	}
	return a.commit(file, path, what)
}

// writeStdout gives standard output to write, and sends messages to standard error from now on.
func (a *app) writeStdout(write func(io.Writer) (string, error)) error {
	if _, isTerminal := terminal(a.out); isTerminal {
		return errors.New("- means standard output, which is a terminal: pipe it into a program, or give the name of a file")
	}
	// The buffer makes the header and the first samples reach a pipe together. SoX does not recognise a
	// WAV file whose header arrives by itself.
	stdout := bufio.NewWriter(a.redirect(a.err))
	what, err := write(stdout)
	if err := cmp.Or(err, stdout.Flush()); err != nil {
		return err
	}
	a.printf("wrote standard output: %s", what)
	return nil
}

// commit gives a finished file its name and says so, unless the user has pressed Ctrl-C.
func (a *app) commit(file *output.File, name, what string) error {
	if err := a.ctx.Err(); err != nil {
		return err
	}
	if err := file.Commit(); err != nil {
		return err
	}
	a.printf("wrote %s: %s", name, what)
	return nil
}
