// Ailtest is a workbench for the game's audio. It plays, examines and converts sounds, says why
// music is silent, and drives the library from a console or a script. See docs/ailtest.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/cmd/ailtest/internal/output"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

type cli struct {
	Demo    demoCmd    `cmd:"" help:"Play a short tour of the library."`
	Play    playCmd    `cmd:"" help:"Play sounds."`
	Doctor  doctorCmd  `cmd:"" help:"Find out why the game's music is silent."`
	Console consoleCmd `cmd:"" help:"Type the engine's audio commands."`
	Run     runCmd     `cmd:"" help:"Play a script of console commands."`
	Render  renderCmd  `cmd:"" help:"Run a script offline, to a WAV file and a plot."`
	Info    infoCmd    `cmd:"" help:"Describe sounds, archives, cue sheets and disc images."`
	Decode  decodeCmd  `cmd:"" help:"Write any sound, archive entry or CD track as a PCM WAV file."`
	Encode  encodeCmd  `cmd:"" help:"Write a sound as an IMA or MS ADPCM WAV file."`
}

// The exit codes.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// An app is the world outside, which tests replace.
type app struct {
	*screen
	in     io.Reader
	driver backend.Driver  // the default
	ctx    context.Context // ends at Ctrl-C, or with life
	life   context.Context // ends when the process is told to
}

func main() {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe must not leave a temporary file behind
	life := untilSignal(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	a := &app{newScreen(os.Stdout, os.Stderr), os.Stdin, backend.Default(), untilSignal(life, os.Interrupt), life}
	os.Exit(a.main(os.Args[1:]))
}

// untilSignal leaves some time to clean up, after which another signal ends the process.
func untilSignal(parent context.Context, signals ...os.Signal) context.Context {
	ctx, stop := signal.NotifyContext(parent, signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })
	return ctx
}

func (a *app) main(args []string) int {
	helped := false
	parser := kong.Must(&cli{}, kong.Name("ailtest"), kong.Writers(a.out, a.err), kong.Exit(func(int) { helped = true }),
		kong.Description("A workbench for the audio of Little Big Adventure 2. Start with: ailtest demo"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
	if len(args) == 0 || args[0] == "help" {
		args = append(args[min(len(args), 1):], "--help")
	}
	command, err := parser.Parse(args)
	if helped {
		return 0
	} else if err != nil {
		name := "ailtest"
		if parseErr, ok := errors.AsType[*kong.ParseError](err); ok && parseErr.Context.Selected() != nil {
			name += " " + parseErr.Context.Selected().Name
		}
		a.complain(fmt.Errorf("%w (see %s --help)", err, name))
		return exitUsage
	}
	err = command.Run(a)
	a.endProgress()
	switch {
	case errors.Is(err, context.Canceled):
		a.warn("interrupted")
		return exitInterrupted
	case err != nil:
		a.complain(err)
		return exitFailure
	}
	return 0
}

// complain prints an error, with a line for each that was joined into it.
func (a *app) complain(err error) {
	for _, line := range errorLines(err) {
		a.warn("%s", line)
	}
}

// errorLines does not just split at line ends, since one may be part of a file's name.
func errorLines(err error) (lines []string) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var whole []string
		for _, part := range joined.Unwrap() {
			lines, whole = append(lines, errorLines(part)...), append(whole, part.Error())
		}
		if strings.Join(whole, "\n") == err.Error() {
			return lines
		}
	}
	return []string{err.Error()}
}

// discFlag and gameFlags say where numbered samples and named music are.
type discFlag struct {
	Disc string `placeholder:"FILE" help:"The game's disc image or cue sheet, if it is not in the game's folder."`
}

type gameFlags struct {
	Game string `placeholder:"DIR" help:"The game's folder, for its samples and music by number or name."`
	discFlag
}

func (g gameFlags) library(dir string) (*source.Library, error) {
	return source.NewLibrary(dir, g.Game, g.Disc)
}

type forceFlag struct {
	Force bool `short:"f" help:"Replace an output file that exists."`
}

// create starts an output file, once the library has seen all the inputs.
func (f forceFlag) create(path string, inputs *source.Library) (*output.File, error) {
	if path == "-" {
		return nil, errors.New("cannot write to standard output: give the name of a file")
	} else if inputs.IsInput(path) {
		return nil, fmt.Errorf("%s is an input, and is never replaced: give another name", path)
	}
	return output.Create(path, f.Force)
}
