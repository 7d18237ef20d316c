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

	"golang.org/x/term"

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
	playsample 13 repeat 0 volume 80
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
	con := &console{app: a, session: script.NewSession(library, options)}
	defer con.session.Close()
	if err := c.openOrSilent(a, con.session); err != nil {
		return err
	}
	in, isTerminal := terminal(a.in)
	if out, ok := terminal(a.out); ok && isTerminal {
		err = con.converse(in, out)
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
	parser  script.Parser
}

func (c *console) execute(ctx context.Context, place, line string) error {
	steps, err := c.parser.Line(place, line)
	if err == nil {
		err = c.session.Check(steps)
	}
	if err == nil {
		err = c.session.Run(ctx, steps)
	}
	return err
}

// readPipe goes on after a failure, as at the prompt, but does not forget it.
func (c *console) readPipe() error {
	lines, failures := bufio.NewScanner(script.Decode(c.in)), 0
	for n := 1; ; n++ {
		if more, err := until(c.ctx, func() (bool, error) { return lines.Scan(), lines.Err() }); err != nil {
			return fmt.Errorf("stdin:%d: %w", n, err)
		} else if !more {
			break
		}
		err := c.execute(c.ctx, fmt.Sprint("stdin:", n), lines.Text())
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

// converse has the terminal raw only at the prompt, so that Ctrl-C reaches a running command.
func (c *console) converse(in, out int) error {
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
	plain := c.redirect(t) // which keeps the prompt below what is logged meanwhile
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

// A keyboard has Ctrl-C clear the line, as in a shell. Left alone, it would end the console.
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
	cooked, err := term.MakeRaw(in)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(in, cooked) }()
	if columns, rows, err := term.GetSize(out); err == nil && columns > 0 {
		_ = t.SetSize(columns, rows) // a terminal that is gone fails the read as well
	}
	if t.SetPrompt("ail> "); c.parser.Open() {
		t.SetPrompt("...> ")
	}
	return until(c.life, t.ReadLine)
}

// until gives up on a read, which nothing else can interrupt, when ctx ends.
func until[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
