package ail

import (
	"log/slog"
	"strconv"
	"strings"
)

// NewLineLogger returns a logger that hands write the contract's lines, with no newline:
//
//	[MUSIC] PlayStream name=music/TADPCM1.WAV source=music/track1.ogg
//
// Values are quoted where they need it, so a line stays one line whatever a name holds.
// Write must not call the System.
func NewLineLogger(write func(line string)) *slog.Logger {
	return slog.New(slog.NewTextHandler(lineWriter(write), &slog.HandlerOptions{ReplaceAttr: dropTimeAndLevel}))
}

func dropTimeAndLevel(_ []string, attr slog.Attr) slog.Attr {
	if attr.Key == slog.TimeKey || attr.Key == slog.LevelKey {
		return slog.Attr{}
	}
	return attr
}

// A lineWriter takes one record of a [slog.TextHandler] at a time, and bares its message.
type lineWriter func(line string)

func (write lineWriter) Write(record []byte) (int, error) {
	line := strings.TrimSuffix(strings.TrimPrefix(string(record), slog.MessageKey+"="), "\n")
	if message, err := strconv.QuotedPrefix(line); err == nil {
		line = message[1:len(message)-1] + line[len(message):]
	}
	write(line)
	return len(record), nil
}
