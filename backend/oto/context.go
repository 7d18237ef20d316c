package oto

import (
	"cmp"
	"errors"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/probe"
)

// drainTime is how long the context runs on after its last stream, beyond its own buffer. Some systems keep what is
// queued at a suspension and would play it at the next use, so only silence may be left by then.
const drainTime = 100 * time.Millisecond

// shared is the one context that oto allows a process, even if it fails or its device goes away.
var shared sharedContext

type sharedContext struct {
	mu      sync.Mutex // guards the rest; context and buffer do not change once set
	context *oto.Context
	ready   <-chan struct{}
	buffer  time.Duration
	deaf    bool // a stream has waited for the device in vain
	streams int
	suspend *time.Timer
}

// acquire makes the context run, and creates it with that size of buffer if this is its first use.
func (c *sharedContext) acquire(buffer time.Duration, deadline <-chan time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.context == nil {
		// A failure would last for the life of the process, so the one attempt waits until a device is there.
		if err := probe.Device(); err != nil {
			return err
		}
		defer probe.Hush()()
		context, ready, err := oto.NewContext(&oto.NewContextOptions{
			SampleRate:   driver.Rate,
			ChannelCount: driver.Channels,
			Format:       oto.FormatFloat32LE,
			BufferSize:   buffer,
		})
		if err != nil {
			return err
		}
		c.context, c.ready, c.buffer = context, ready, buffer
	}

	select {
	case <-c.ready:
	case <-deadline:
		c.deaf = true
		return errors.New("the device does not start")
	}
	if err := cmp.Or(c.context.Err(), c.context.Resume()); err != nil {
		return err
	}
	c.streams++
	return nil
}

// release undoes acquire.
func (c *sharedContext) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.streams--
	if c.suspend != nil {
		c.suspend.Stop()
	}
	c.suspend = time.AfterFunc(c.buffer+drainTime, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.streams == 0 {
			_ = c.context.Suspend() // only a dead context fails, and the next acquire says so
		}
	})
}

// markDeaf records that the device took no sound. A context whose sink has gone shows no error.
func (c *sharedContext) markDeaf() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deaf = true
}
