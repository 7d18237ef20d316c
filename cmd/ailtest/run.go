package main

import (
	"bytes"
	"cmp"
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

// recordingName is the name of the script in a recording's folder.
const recordingName = "calls.ail"

// scriptArg is the argument of run and render, with the flags that the script is run with.
type scriptArg struct {
	Script string `arg:"" help:"A text file of console commands, a recording's folder, - for standard input, or the name of a built-in scene."`
	gameFlags
	mixerFlags
}

func scenesHelp() string {
	return "The built-in scenes need no game data: " + strings.Join(builtin.Scripts.Names(), ", ") + "."
}

// A scriptFile is a script for the app's session.
type scriptFile struct {
	*app
	name    string
	content *io.SectionReader // It is read twice: once to check it, and once to run it.
}

// load finds the script that was named on the command line, and goes on as [scriptFile.check] does.
// A file comes before a built-in scene of the same name.
func (c scriptArg) load(a *app, options script.Options) (*scriptFile, error) {
	f := &scriptFile{app: a, name: c.Script}
	if _, err := os.Lstat(filepath.Join(f.name, recordingName)); err == nil && f.name != source.Stdin {
		f.name = filepath.Join(f.name, recordingName)
	}
	options.Recording = strings.EqualFold(filepath.Base(f.name), recordingName)
	info, err := os.Stat(f.name)
	switch scene := builtin.Scripts.Read(f.name); {
	case f.name == source.Stdin:
		f.name = "stdin"
		f.content, err = a.readScript(func() (io.ReadCloser, error) { return io.NopCloser(a.in), nil })
	case scene != nil && (err != nil || info.IsDir()):
		f.content, err = inMemory(scene), nil
	case errors.Is(err, os.ErrNotExist):
		err = fmt.Errorf("no such file. %s", scenesHelp())
	case err != nil:
	case info.IsDir():
		err = errors.New("it is a folder, but no recording, since it has no " + recordingName)
	case !info.Mode().IsRegular() && options.Recording:
		err = errors.New("it is not a regular file")
	case !info.Mode().IsRegular():
		f.content, err = a.readScript(func() (io.ReadCloser, error) { return os.Open(f.name) })
	default:
		var file *os.File
		if options.Recording { // The script itself may be a link that leads out of the folder.
			file, err = os.OpenInRoot(filepath.Dir(f.name), filepath.Base(f.name))
		} else {
			file, err = os.Open(f.name)
		}
		a.closeAtEnd(func() { file.Close() })
		f.content = io.NewSectionReader(file, 0, info.Size())
	}
	if err != nil {
		return nil, source.PathError(f.name, err)
	}
	return f, f.check(c.gameFlags, options)
}

func inMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// readScript copies a script that can be read only once, such as one from a pipe. Opening a pipe may wait too.
func (a *app) readScript(open func() (io.ReadCloser, error)) (*io.SectionReader, error) {
	data, err := interruptible(a.ctx, a, func() ([]byte, error) {
		r, err := open()
		if err != nil {
			return nil, err
		}
		defer r.Close()
		return io.ReadAll(io.LimitReader(r, lang.MaxSize+1))
	})
	if len(data) > lang.MaxSize {
		err = fmt.Errorf("it is over the limit of %d MiB for a script that is not a file", lang.MaxSize>>20)
	}
	return inMemory(data), err
}

// check makes the session for the script, and looks for mistakes and missing sounds.
func (f *scriptFile) check(game gameFlags, options script.Options) error {
	if err := game.openLibrary(f.app, filepath.Dir(f.name)); err != nil {
		return err
	}
	f.library.AddInput(f.name)
	options.Progress = func(now time.Duration) { f.progress(now, options.To) }
	f.newSession(options)
	return f.session.Check(f.ctx, f.steps)
}

// steps parses the script anew each time that it is ranged over.
func (f *scriptFile) steps(yield func(*lang.Step, error) bool) {
	lang.Read(f.session.Commands(), f.name, io.NewSectionReader(f.content, 0, f.content.Size()))(yield)
}

func (f *scriptFile) run() error {
	if err := f.session.Run(f.ctx, f.steps); !errors.Is(err, script.ErrQuit) {
		return err
	}
	return nil
}

// report returns the error of a run. If there is none, it says how many expectations held.
func (f *scriptFile) report(err error) error {
	if err == nil {
		f.printf("%s: %s held in %s", f.name, text.Count(f.session.Passed, "expectation"), text.Clock(f.session.Now()))
	}
	return err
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
	f, err := c.load(a, c.options(a, c.deviceFlags))
	if err != nil {
		return err
	}
	if err := c.openOrSilent(a); err != nil {
		return err
	}
	return cmp.Or(f.report(f.run()), a.session.Drain())
}
