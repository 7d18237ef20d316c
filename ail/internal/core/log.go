package core

import (
	"context"
	"log/slog"
	"sync/atomic"
)

// A Channel is one of the logs: [SFX], [MUSIC] or [CD]. Nothing logs while it holds
// a lock, since a handler may be slow, or call back.
type Channel struct {
	prefix  string
	enabled *atomic.Bool
	logger  *slog.Logger
}

// Enable switches the logging of commands.
func (c *Channel) Enable(on bool) { c.enabled.Store(on) }

// Enabled reports whether commands are logged.
func (c *Channel) Enabled() bool { return c.enabled.Load() }

// Command logs a call, if the channel is on.
func (c *Channel) Command(name string, args ...slog.Attr) {
	if c.Enabled() {
		c.Notice(name, args...)
	}
}

// Notice logs an event even if the channel is off.
func (c *Channel) Notice(event string, args ...slog.Attr) {
	c.logger.LogAttrs(context.Background(), slog.LevelInfo, c.prefix+event, args...)
}

// Fault logs an error even if the channel is off.
func (c *Channel) Fault(name string, err error, args ...slog.Attr) {
	c.logger.LogAttrs(context.Background(), slog.LevelWarn, c.prefix+name, append(args, slog.Any("error", err))...)
}
