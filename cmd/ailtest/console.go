package main

import (
	"context"
	"errors"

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
	options.Interactive = true
	session := script.NewSession(library, options)
	con := &console{app: a, session: session}
	defer session.Close()
	if err := c.openOrSilent(a, session); err != nil {
		return err
	}
	in, inIsTerminal := terminal(a.in)
	out, outIsTerminal := terminal(a.out)
	if inIsTerminal && outIsTerminal {
		err = con.readTerminal(in, out)
	} else {
		err = con.readPipe()
	}
	if err != nil {
		return err
	}
	return session.Drain()
}

// A console runs lines as they come, from a pipe or from a terminal.
type console struct {
	*app
	session *script.Session
}

// execute checks and runs one step.
func (c *console) execute(ctx context.Context, step *lang.Step) error {
	steps := func(yield func(*lang.Step, error) bool) { yield(step, nil) }
	if _, err := c.session.Check(ctx, steps); err != nil {
		return err
	}
	return c.session.Run(ctx, steps)
}

// Read reads the standard input, and keeps the session going while it waits.
func (c *console) Read(p []byte) (int, error) {
	return interruptibleWithIdle(c.ctx, func() (int, error) { return c.in.Read(p) }, c.session.Idle)
}

// readPipe runs each line of the input. It goes on after a command fails, and fails itself at the end.
func (c *console) readPipe() error {
	failures := 0
	for step, err := range lang.Read(c.session.Commands(), "stdin", c) {
		if err == nil {
			err = c.execute(c.ctx, step)
		}
		if errors.Is(err, script.ErrQuit) {
			break
		}
		if errors.Is(err, context.Canceled) {
			return err
		} else if err != nil {
			c.printError(err)
			failures++
		}
	}
	if failures > 0 {
		return errors.New(text.Count(failures, "command") + " failed")
	}
	return nil
}
