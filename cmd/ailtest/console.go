package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"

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
	con := &console{app: a, session: session, parser: lang.Parser{Commands: session.Commands()}}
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
	parser  lang.Parser
}

// execute checks and runs one line. Lines inside a repeat run when its end comes.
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
		more, err := interruptibleWithIdle(c.ctx, func() (bool, error) { return lines.Scan(), lines.Err() }, c.session.Idle)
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
			c.printError(err)
			failures++
		}
	}
	if failures > 0 {
		return errors.Join(c.parser.Finish(), errors.New(text.Count(failures, "command")+" failed"))
	}
	return c.parser.Finish()
}
