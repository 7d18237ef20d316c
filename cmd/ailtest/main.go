// Ailtest is a workbench for the game's audio. It plays, examines and converts sounds, says why
// music is silent, and drives the library from a console or a script. See docs/ailtest.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"

	"github.com/alecthomas/kong"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
)

type cli struct {
	Version kong.VersionFlag `help:"Print the version and the backends of this build."`

	Demo    demoCmd    `cmd:"" help:"Play a short tour of the library."`
	Play    playCmd    `cmd:"" help:"Play sounds."`
	Devices devicesCmd `cmd:"" help:"List the sound devices."`
	Doctor  doctorCmd  `cmd:"" help:"Find out why the game's music is silent."`
	Console consoleCmd `cmd:"" help:"Type the engine's audio commands."`
	Run     runCmd     `cmd:"" help:"Play a script of console commands."`
	Render  renderCmd  `cmd:"" help:"Run a script offline, to a WAV file and a plot."`
	Info    infoCmd    `cmd:"" help:"Describe sounds, archives, cue sheets and disc images."`
	Decode  decodeCmd  `cmd:"" help:"Write sounds, archive entries or CD tracks as PCM WAV files."`
	Encode  encodeCmd  `cmd:"" help:"Write sounds as IMA or MS ADPCM WAV files."`
	Extract extractCmd `cmd:"" help:"Write the game's sounds, or an archive's, as files."`
	Pack    packCmd    `cmd:"" help:"Write a copy of an archive with some of its sounds replaced."`
}

// The exit codes.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// An app holds everything through which a command reaches the outside, so that tests can replace it,
// and what the command has opened.
type app struct {
	*screen
	in     io.Reader
	driver backend.Driver // the driver to use when --backend is not given

	// ctx is cancelled by Ctrl-C, SIGTERM and SIGHUP, and processCtx only by the last two.
	// The console's prompt uses processCtx, because Ctrl-C must not end it.
	ctx, processCtx context.Context

	// These are nil until the command opens them.
	library *source.Library
	session *script.Session
	closers []func()
}

func main() {
	// A closed pipe must become an error instead of killing the process, so that temporary files are removed.
	signal.Ignore(syscall.SIGPIPE)
	processCtx := untilSignal(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	ctx := untilSignal(processCtx, os.Interrupt)
	a := &app{screen: newScreen(os.Stdout, os.Stderr), in: os.Stdin, driver: backend.Default(), ctx: ctx, processCtx: processCtx}
	os.Exit(a.main(os.Args[1:]))
}

// main runs the command that args give, and returns the exit code.
func (a *app) main(args []string) int {
	// The parser calls its exit function after it has printed the help or the version.
	answered := false
	parser := kong.Must(&cli{}, kong.Name("ailtest"), kong.Writers(a.out, a.err), kong.Exit(func(int) { answered = true }),
		kong.Description("A workbench for the audio of Little Big Adventure 2. Start with: ailtest demo"),
		kong.Vars{"version": version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
	if len(args) == 0 || args[0] == "help" {
		args = append(args[min(len(args), 1):], "--help") // So "help pack" means "pack --help".
	}
	command, err := parser.Parse(args)
	if answered {
		return 0
	}
	if err != nil {
		name := "ailtest"
		if parseErr, ok := errors.AsType[*kong.ParseError](err); ok && parseErr.Context.Selected() != nil {
			name += " " + parseErr.Context.Selected().Name
		}
		a.printError(fmt.Errorf("%w (see %s --help)", err, name))
		return exitUsage
	}
	err = command.Run(a)
	for _, closer := range slices.Backward(a.closers) {
		closer()
	}
	a.endProgress()
	switch {
	case errors.Is(err, context.Canceled):
		a.warn("interrupted")
		return exitInterrupted
	case err != nil:
		a.printError(err)
		return exitFailure
	}
	return 0
}

// closeAtEnd has closer called when the command has ended.
func (a *app) closeAtEnd(closer func()) { a.closers = append(a.closers, closer) }

// newSession makes the app's session, on its library.
func (a *app) newSession(options script.Options) {
	a.session = script.NewSession(a.library, options)
	a.closeAtEnd(a.session.Close)
}

// tryEach calls do for each index below count, and shows the progress. It goes on after a failure, so that the user learns
// of all the faults at once, and returns the errors together. After Ctrl-C it returns only the context's error.
func (a *app) tryEach(count int, do func(i int) error) (failed int, err error) {
	var errs []error
	for i := 0; i < count && a.ctx.Err() == nil; i++ {
		if err := do(i); err != nil {
			errs = append(errs, err)
		}
		a.countProgress(float64(i+1), count)
	}
	return len(errs), cmp.Or(a.ctx.Err(), errors.Join(errs...))
}

// version names the library's version, the default backend and those that --backend takes.
func version() string {
	names := slices.DeleteFunc([]string{"pulse", "oto", "sdl", "null"}, func(name string) bool {
		_, err := backend.Named(name, moreDrivers...)
		return err != nil
	})
	return fmt.Sprintf("ailtest %s, backend %s (of %s)", ail.Version(), backend.Default().Name(), strings.Join(names, ", "))
}

// printError prints an error, with a line for each that was joined into it.
func (a *app) printError(err error) {
	for _, line := range errorLines(err) {
		a.warn("%s", line)
	}
}

// errorLines returns the messages of the errors that errors.Join put together. It cannot just split
// the text at line breaks, because a file's name may hold one.
func errorLines(err error) (lines []string) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var whole []string
		for _, part := range joined.Unwrap() {
			lines = append(lines, errorLines(part)...)
			whole = append(whole, part.Error())
		}
		if strings.Join(whole, "\n") == err.Error() {
			return lines
		}
	}
	return []string{err.Error()}
}
