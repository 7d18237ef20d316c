package ail

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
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
	prefix  string
	enabled *atomic.Bool
	logger  *slog.Logger
}

// newLogChannels returns the three logs, switched off. The music and CD logs share one switch.
func newLogChannels(logger *slog.Logger) (sfx, music, cd logChannel) {
	if logger == nil {
		logger = NewLineLogger(func(line string) { fmt.Fprintln(os.Stderr, line) })
	}
	sfx = logChannel{"[SFX] ", new(atomic.Bool), logger}
	music = logChannel{"[MUSIC] ", new(atomic.Bool), logger}
	return sfx, music, logChannel{"[CD] ", music.enabled, logger}
}

// command logs a call, if the log is on.
func (c *logChannel) command(name string, args ...slog.Attr) {
	if c.enabled.Load() {
		c.notice(name, args...)
	}
}

// notice logs an event, even if the log is off.
func (c *logChannel) notice(event string, args ...slog.Attr) {
	c.logger.LogAttrs(context.Background(), slog.LevelInfo, c.prefix+event, args...)
}

// fault logs an error, even if the log is off.
func (c *logChannel) fault(name string, err error, args ...slog.Attr) {
	c.logger.LogAttrs(context.Background(), slog.LevelWarn, c.prefix+name, append(args, slog.Any("error", err))...)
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
