package ail

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/goail/goail/backend"
)

// SfxLogEnable implements [sample.Interface]. It switches all three logs: [SFX], [MUSIC] and [CD].
func (s *System) SfxLogEnable(enable bool) {
	s.samples.SfxLogEnable(enable)
	s.music.MusicLogEnable(enable)
	s.sfxLog.command("SfxLogEnable", slog.Bool("enable", enable))
}

// SfxLogIsEnabled implements [sample.Interface].
func (s *System) SfxLogIsEnabled() bool { return s.samples.SfxLogIsEnabled() }

// MusicLogEnable implements [stream.Interface].
func (s *System) MusicLogEnable(enable bool) {
	s.music.MusicLogEnable(enable)
	s.musicLog.command("MusicLogEnable", slog.Bool("enable", enable))
}

// MusicLogIsEnabled implements [stream.Interface].
func (s *System) MusicLogIsEnabled() bool { return s.music.MusicLogIsEnabled() }

// A logChannel is one of the three logs. Nothing may log while it holds a player's lock,
// because the logger may be slow.
type logChannel struct {
	*logOutput
	prefix  string
	enabled func() bool
}

// A logOutput is where the lines of all three logs go.
type logOutput struct {
	logger *slog.Logger
	system *System     // Its recorder keeps faults and notices as comments.
	begun  atomic.Bool // A line has been written.
}

// openLogs makes the three logs. The music and CD logs share one switch.
func (s *System) openLogs(logger *slog.Logger) {
	if logger == nil {
		logger = NewLineLogger(func(line string) { fmt.Fprintln(os.Stderr, line) })
	}
	output := &logOutput{logger: logger, system: s}
	s.sfxLog = logChannel{output, "[SFX] ", s.SfxLogIsEnabled}
	s.musicLog = logChannel{output, "[MUSIC] ", s.MusicLogIsEnabled}
	s.cdLog = logChannel{output, "[CD] ", s.MusicLogIsEnabled}
}

func (s *System) backendName() string {
	if s.feeder.Offline() {
		return "offline"
	}
	if output := s.output.Load(); output != nil {
		return output.Status().Driver
	}
	if driver := s.config.Load().Backend; driver != nil {
		return driver.Name()
	}
	return backend.Default().Name()
}

// command logs a call, if the log is on.
func (c *logChannel) command(name string, args ...slog.Attr) {
	if c.enabled() {
		c.write(slog.LevelInfo, name, args)
	}
}

// notice logs an event, even if the log is off.
func (c *logChannel) notice(event string) {
	c.system.recorder.Load().Note(event)
	c.write(slog.LevelInfo, event, nil)
}

// fault logs an error, even if the log is off.
func (c *logChannel) fault(name string, err error, args ...slog.Attr) {
	args = append(args, slog.Any("error", err))
	c.system.recorder.Load().Note(name, args...)
	c.write(slog.LevelWarn, name, args)
}

// outcome logs a call as a fault if it failed, and otherwise as a command.
func (c *logChannel) outcome(name string, err error, args ...slog.Attr) {
	if err != nil {
		c.fault(name, err, args...)
	} else {
		c.command(name, args...)
	}
}

// write logs one line. To the first line it adds the version and the backend, which every bug report needs.
func (c *logChannel) write(level slog.Level, message string, args []slog.Attr) {
	isFirst := c.begun.CompareAndSwap(false, true)
	if isFirst {
		args = append(slices.Clip(args), slog.String("version", Version()), slog.String("backend", c.system.backendName()))
	}
	c.logger.LogAttrs(context.Background(), level, c.prefix+message, args...)
}

// NewLineLogger returns a logger for [Config] that calls write with each line, which has no newline:
//
//	[MUSIC] PlayStream name=music/TADPCM1.WAV source=music/track1.ogg
//
// Values are quoted where they need it, so a line stays one line whatever a name holds.
// The function must not call the System.
func NewLineLogger(write func(line string)) *slog.Logger {
	return slog.New(slog.NewTextHandler(lineWriter(write), &slog.HandlerOptions{ReplaceAttr: dropTimeAndLevel}))
}

func dropTimeAndLevel(_ []string, attr slog.Attr) slog.Attr {
	if attr.Key == slog.TimeKey || attr.Key == slog.LevelKey {
		return slog.Attr{}
	}
	return attr
}

// A lineWriter receives the records of a [slog.TextHandler], one in each Write. It removes the
// key and the quotes that the handler puts around the message, so that the line starts with the message itself.
type lineWriter func(line string)

func (write lineWriter) Write(record []byte) (int, error) {
	line := strings.TrimSuffix(strings.TrimPrefix(string(record), slog.MessageKey+"="), "\n")
	if message, err := strconv.QuotedPrefix(line); err == nil {
		line = message[1:len(message)-1] + line[len(message):]
	}
	write(line)
	return len(record), nil
}
