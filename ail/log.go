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

	"github.com/goail/goail/ail/internal/recorder"
	"github.com/goail/goail/backend"
)

// SfxLogEnable switches the logging of commands on or off in all three logs: [SFX], [MUSIC] and [CD].
// Faults are logged either way.
func (s *System) SfxLogEnable(enable bool) {
	s.sfxLog.enabled.Store(enable)
	s.musicLog.enabled.Store(enable)
	s.sfxLog.command("SfxLogEnable", slog.Bool("enable", enable))
}

// SfxLogIsEnabled reports whether the [SFX] log is on.
func (s *System) SfxLogIsEnabled() bool { return s.sfxLog.enabled.Load() }

// MusicLogEnable switches only the [MUSIC] and [CD] logs.
func (s *System) MusicLogEnable(enable bool) {
	s.musicLog.enabled.Store(enable)
	s.musicLog.command("MusicLogEnable", slog.Bool("enable", enable))
}

// MusicLogIsEnabled reports whether the [MUSIC] and [CD] logs are on.
func (s *System) MusicLogIsEnabled() bool { return s.musicLog.enabled.Load() }

// A logChannel is one of the three logs. Nothing may log while it holds a player's lock,
// because the logger may be slow.
type logChannel struct {
	*logOutput
	prefix  string
	enabled *atomic.Bool
}

// A logOutput is where the lines of all three logs go.
type logOutput struct {
	logger   *slog.Logger
	recorder *recorder.Recorder // It keeps faults and notices as comments. It may be nil.
	backend  string
	begun    atomic.Bool // A line has been written.
}

// openLogs makes the three logs, switched off. The music and CD logs share one switch.
func (s *System) openLogs() {
	output := &logOutput{logger: s.config.Logger, recorder: s.recorder, backend: s.backendName()}
	if output.logger == nil {
		output.logger = NewLineLogger(func(line string) { fmt.Fprintln(os.Stderr, line) })
	}
	s.sfxLog = logChannel{output, "[SFX] ", new(atomic.Bool)}
	s.musicLog = logChannel{output, "[MUSIC] ", new(atomic.Bool)}
	s.cdLog = logChannel{output, "[CD] ", s.musicLog.enabled}
}

func (s *System) backendName() string {
	switch {
	case s.core.Offline:
		return "offline"
	case s.config.Backend != nil:
		return s.config.Backend.Name()
	}
	return backend.Default().Name()
}

// command logs a call, if the log is on.
func (c *logChannel) command(name string, args ...slog.Attr) {
	if c.enabled.Load() {
		c.write(slog.LevelInfo, name, args)
	}
}

// notice logs an event, even if the log is off.
func (c *logChannel) notice(event string) {
	c.recorder.Note(event)
	c.write(slog.LevelInfo, event, nil)
}

// fault logs an error, even if the log is off.
func (c *logChannel) fault(name string, err error, args ...slog.Attr) {
	args = append(args, slog.Any("error", err))
	c.recorder.Note(name, args...)
	c.write(slog.LevelWarn, name, args)
}

// write logs one line. To the first line it adds the version and the backend, which every bug report needs.
func (c *logChannel) write(level slog.Level, message string, args []slog.Attr) {
	isFirst := c.begun.CompareAndSwap(false, true)
	if isFirst {
		args = append(slices.Clip(args), slog.String("version", Version()), slog.String("backend", c.backend))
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
