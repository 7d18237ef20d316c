package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

// scriptArg is the argument of run and render, with the flags that the script is run with.
type scriptArg struct {
	Script string `arg:"" help:"A text file of console commands, - for standard input, or the name of a built-in scene."`
	gameFlags
	mixerFlags
}

func scenesHelp() string {
	return "The built-in scenes need no game data: " + strings.Join(builtin.Scripts.Names(), ", ") + "."
}

// A scriptFile is a script that can be read twice: once to check it, and once to run it.
type scriptFile struct {
	name string
	open func() (io.ReadCloser, error)
}

func scriptInMemory(name string, data []byte) scriptFile {
	return scriptFile{name, func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// findScript returns the script that name means. A file comes before a built-in scene of the same name.
func (a *app) findScript(name string) (scriptFile, error) {
	file := scriptFile{name, func() (io.ReadCloser, error) { return os.Open(name) }}
	info, err := os.Stat(name)
	scene := builtin.Scripts.Read(name)
	switch {
	case name == source.Stdin:
		return a.readIntoMemory(scriptFile{"stdin", func() (io.ReadCloser, error) { return io.NopCloser(a.in), nil }})
	case scene != nil && (err != nil || info.IsDir()):
		return scriptInMemory(name, scene), nil
	case errors.Is(err, os.ErrNotExist):
		return file, fmt.Errorf("%s: no such file. %s", name, scenesHelp())
	case err != nil:
		return file, err
	case info.IsDir():
		return file, fmt.Errorf("%s is a folder. The script of a recording is its calls.ail", name)
	case !info.Mode().IsRegular():
		return a.readIntoMemory(file)
	}
	return file, nil
}

// readIntoMemory copies a script that can be read only once, such as one from a pipe.
func (a *app) readIntoMemory(file scriptFile) (scriptFile, error) {
	data, err := interruptible(a.ctx, func() ([]byte, error) {
		r, err := file.open()
		if err != nil {
			return nil, err
		}
		defer r.Close()
		return io.ReadAll(io.LimitReader(r, lang.MaxSize+1))
	})
	if len(data) > lang.MaxSize {
		err = fmt.Errorf("%s is over the limit of %d MiB for a script that is not a file", file.name, lang.MaxSize>>20)
	}
	return scriptInMemory(file.name, data), err
}

// steps parses the script anew each time that it is ranged over.
func (f scriptFile) steps(commands lang.Table) lang.Steps {
	return func(yield func(*lang.Step, error) bool) {
		r, err := f.open()
		if err != nil {
			yield(&lang.Step{}, err)
			return
		}
		defer r.Close()
		lang.Read(commands, f.name, r)(yield)
	}
}

// A checkedScript is a script that is ready to run, with the session to run it in.
type checkedScript struct {
	scriptFile
	session *script.Session
	library *source.Library
}

// check finds the script that was named on the command line, and checks it.
func (c scriptArg) check(a *app, options script.Options) (*checkedScript, error) {
	file, err := a.findScript(c.Script)
	if err != nil {
		return nil, err
	}
	return file.check(a, c.gameFlags, options)
}

// check makes a session for the script, and looks for mistakes and missing sounds.
func (f scriptFile) check(a *app, game gameFlags, options script.Options) (*checkedScript, error) {
	library, err := game.library(filepath.Dir(f.name))
	if err != nil {
		return nil, err
	}
	library.AddInput(f.name)
	var length time.Duration
	options.Progress = func(now time.Duration) { a.progress(now, length) }
	session := script.NewSession(library, options)
	length, err = session.Check(a.ctx, f.steps(session.Commands()))
	if err != nil {
		return nil, err
	}
	if options.To > 0 {
		length = min(length, options.To)
	}
	return &checkedScript{f, session, library}, nil
}

func (s *checkedScript) run(ctx context.Context) error {
	err := s.session.Run(ctx, s.steps(s.session.Commands()))
	if errors.Is(err, script.ErrQuit) {
		return nil
	}
	return err
}

func (s *checkedScript) report(a *app) {
	a.printf("%s: %s held in %s", s.name, text.Count(s.session.Held, "expectation"), text.Clock(s.session.Now()))
}
