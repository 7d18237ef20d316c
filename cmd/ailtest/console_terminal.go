package main

import (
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
)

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
	parser := lang.Parser{Commands: c.session.Commands()}
	for {
		t.SetPrompt("ail> ")
		if parser.InRepeat() {
			t.SetPrompt("...> ")
		}
		line, err := c.prompt(t, in, out)
		if errors.Is(err, io.EOF) {
			fmt.Fprintln(plain)
			return nil
		} else if err != nil {
			return err
		}
		step, err := parser.Line("", line)
		if step != nil {
			ctx, stop := signal.NotifyContext(c.processCtx, os.Interrupt)
			err = c.execute(ctx, step)
			stop()
		}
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
func (c *console) prompt(t *term.Terminal, in, out int) (string, error) {
	saved, err := term.MakeRaw(in)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(in, saved) }()
	if columns, rows, err := term.GetSize(out); err == nil && columns > 0 {
		_ = t.SetSize(columns, rows) // If the terminal is gone, the read below reports it.
	}
	return interruptibleWithIdle(c.processCtx, t.ReadLine, c.session.Idle)
}
