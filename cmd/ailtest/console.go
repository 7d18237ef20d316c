package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"golang.org/x/term"

	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

type consoleCmd struct {
	Game string `arg:"" optional:"" name:"game-dir" help:"The game's folder, for its samples and music. By default, this one."`
	discFlag
	deviceFlags
	mixerFlags
}

func (consoleCmd) Help() string {
	return `Type help for the commands. Tab completes, the arrows bring back earlier lines, Ctrl-C stops a wait, and Ctrl-D leaves. It also reads commands from a pipe.

Examples:

	ailtest console ~/games/lba2
	echo "help audio music" | ailtest console

At the prompt:

	playmusic 0
	playsample 13 0x1000 0 0 80 20
	playsample 13 repeat 0 volume 80 pan 20
	audio music pause fade 1
	audio global status`
}

func (c consoleCmd) Run(a *app) error {
	if err := (gameFlags{c.Game, c.discFlag}).openLibrary(a, "."); err != nil {
		return err
	}
	options := c.options(a, c.deviceFlags)
	options.Interactive = true
	a.newSession(options)
	if err := c.openOrSilent(a); err != nil {
		return err
	}
	in, inIsTerminal := terminal(a.in)
	out, outIsTerminal := terminal(a.out)
	if inIsTerminal && outIsTerminal {
		return cmp.Or(a.readTerminal(in, out), a.session.Drain())
	}
	return cmp.Or(a.readPipe(), a.session.Drain())
}

// execute checks and runs one step.
func (a *app) execute(ctx context.Context, step *lang.Step) error {
	steps := func(yield func(*lang.Step, error) bool) { yield(step, nil) }
	if err := a.session.Check(ctx, steps); err != nil {
		return err
	}
	return a.session.Run(ctx, steps)
}

// readPipe runs each line of the input. It goes on after a command fails, and fails itself at the end.
func (a *app) readPipe() error {
	failures := 0
	for step, err := range lang.Read(a.session.Commands(), "stdin", a) {
		if err == nil {
			err = a.execute(a.ctx, step)
		}
		if errors.Is(err, script.ErrQuit) {
			break
		}
		if errors.Is(err, context.Canceled) {
			return err
		} else if err != nil {
			a.printError(err)
			failures++
		}
	}
	if failures > 0 {
		return errors.New(text.Count(failures, "command") + " failed")
	}
	return nil
}

// readTerminal runs the lines that the user types. The terminal is in raw mode only at the prompt,
// so that Ctrl-C interrupts a command that is running.
func (a *app) readTerminal(in, out int) error {
	defer enableEscapes(out)()
	t := term.NewTerminal(keyboard{a.in, a.out}, "")
	t.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		start, completions := a.session.Complete(line[:at])
		if len(completions) > 1 && len(start) <= at {
			fmt.Fprintln(t, strings.Join(completions, "  "))
		}
		return start + line[at:], len(start), true
	}
	// Printing through t keeps the prompt below any line that is logged while the user types.
	plain := a.redirect(t)
	defer a.redirect(plain)

	a.println("Type help for the commands, or try: playmusic @theme. Tab completes, and Ctrl-D leaves.")
	parser := lang.Parser{Commands: a.session.Commands()}
	for {
		t.SetPrompt("ail> ")
		if parser.InRepeat() {
			t.SetPrompt("...> ")
		}
		line, err := a.prompt(t, in, out)
		if errors.Is(err, io.EOF) {
			fmt.Fprintln(plain)
			return nil
		} else if err != nil {
			return err
		}
		step, err := parser.Line("", line)
		if step != nil {
			ctx, stop := signal.NotifyContext(a.processCtx, os.Interrupt)
			err = a.execute(ctx, step)
			stop()
		}
		switch {
		case errors.Is(err, script.ErrQuit):
			return nil
		case errors.Is(err, context.Canceled):
			a.println("")
		case err != nil:
			for _, line := range errorLines(err) {
				a.println("error: " + line)
			}
		}
	}
}

// A keyboard turns Ctrl-C into Ctrl-U, which clears the line as a shell does. Package term would take Ctrl-C for the end of the input.
type keyboard struct {
	in io.Reader
	io.Writer
}

func (k keyboard) Read(keys []byte) (int, error) {
	const ctrlC, ctrlU = "\x03", "\x15"
	n, err := k.in.Read(keys)
	copy(keys, strings.ReplaceAll(string(keys[:n]), ctrlC, ctrlU))
	return n, err
}

// prompt reads a line, with the terminal in raw mode.
func (a *app) prompt(t *term.Terminal, in, out int) (string, error) {
	saved, err := term.MakeRaw(in)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(in, saved) }()
	if columns, rows, err := term.GetSize(out); err == nil && columns > 0 {
		_ = t.SetSize(columns, rows) // If the terminal is gone, the read below reports it.
	}
	return interruptible(a.processCtx, a, t.ReadLine)
}
