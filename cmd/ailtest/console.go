package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"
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
	library, err := source.NewLibrary(".", c.Game, c.Disc)
	if err != nil {
		return err
	}
	options := c.options(a, c.Latency)
	options.Chatty = true
	session := script.NewSession(library, options)
	con := &console{app: a, session: session, parser: lang.Parser{Commands: session.Commands()}}
	defer con.session.Close()
	if err := c.openOrSilent(a, con.session); err != nil {
		return err
	}
	in, isTerminal := terminal(a.in)
	if out, ok := terminal(a.out); ok && isTerminal {
		err = con.readTerminal(in, out)
	} else {
		err = con.readPipe()
	}
	if err != nil {
		return err
	}
	return con.session.Drain()
}

type console struct {
	*app
	session *script.Session
	parser  lang.Parser
}

func (c *console) execute(ctx context.Context, place, line string) error {
	step, err := c.parser.Line(place, line)
	if step == nil {
		return err
	}
	steps := lang.Script{step}.All()
	if _, err := c.session.Check(ctx, steps); err != nil {
		return err
	}
	return c.session.Run(ctx, steps)
}

// readPipe runs each line of the input. It goes on after a command fails, and fails itself at the end.
func (c *console) readPipe() error {
	lines, failures := bufio.NewScanner(lang.Decode(c.in)), 0
	for n := 1; ; n++ {
		more, err := untilWithIdle(c.ctx, func() (bool, error) { return lines.Scan(), lines.Err() }, c.session.Idle)
		if err != nil {
			return fmt.Errorf("stdin:%d: %w", n, err)
		}
		if !more {
			break
		}
		err = c.execute(c.ctx, fmt.Sprint("stdin:", n), lines.Text())
		if errors.Is(err, script.ErrQuit) {
			break
		}
		if errors.Is(err, context.Canceled) {
			return err
		} else if err != nil {
			c.complain(err)
			failures++
		}
	}
	if failures > 0 {
		return errors.Join(c.parser.Finish(), errors.New(text.Count(failures, "command")+" failed"))
	}
	return c.parser.Finish()
}

// readTerminal runs the lines that the user types. The terminal is in raw mode only at the prompt,
// so that Ctrl-C interrupts a command that is running.
func (c *console) readTerminal(in, out int) error {
	defer enableEscapes(out)()
	t := term.NewTerminal(keyboard{c.in, c.out}, "")
	t.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		start, completions := c.session.Complete(line[:at])
		if len(completions) > 1 && len(start) <= at {
			fmt.Fprintln(t, strings.Join(completions, "  "))
		}
		return start + line[at:], len(start), true
	}
	// Printing through t keeps the prompt below any line that is logged while the user types.
	plain := c.redirect(t)
	defer c.redirect(plain)

	c.println("Type help for the commands, or try: playmusic @theme. Tab completes, and Ctrl-D leaves.")
	for {
		line, err := c.prompt(t, in, out)
		if errors.Is(err, io.EOF) {
			fmt.Fprintln(plain)
			return nil
		} else if err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(c.life, os.Interrupt)
		err = c.execute(ctx, "", line)
		stop()
		switch {
		case errors.Is(err, script.ErrQuit):
			return nil
		case errors.Is(err, context.Canceled):
			c.println("")
		case err != nil:
			for _, line := range errorLines(err) {
				c.println("error: " + line)
			}
		}
	}
}

// A keyboard turns Ctrl-C into Ctrl-U, which clears the line as a shell does. Package term would end the console.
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

func (c *console) prompt(t *term.Terminal, in, out int) (string, error) {
	saved, err := term.MakeRaw(in)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(in, saved) }()
	if columns, rows, err := term.GetSize(out); err == nil && columns > 0 {
		_ = t.SetSize(columns, rows) // If the terminal is gone, the read below reports it.
	}
	t.SetPrompt("ail> ")
	if c.parser.InRepeat() {
		t.SetPrompt("...> ")
	}
	return untilWithIdle(c.life, t.ReadLine, c.session.Idle)
}

// until calls read on a goroutine of its own, because a read of standard input cannot be
// cancelled, and stops waiting for it when ctx ends.
func until[T any](ctx context.Context, read func() (T, error)) (T, error) {
	return untilWithIdle(ctx, read, func() {})
}

// untilWithIdle is like until, and calls idle 20 times a second while it waits.
func untilWithIdle[T any](ctx context.Context, read func() (T, error), idle func()) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	ticker := time.NewTicker(50 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			return value, err
		case <-ctx.Done():
			return none, ctx.Err()
		case <-ticker.C:
			idle()
		}
	}
}
