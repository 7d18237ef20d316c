// Package otocontext plays sound through github.com/ebitengine/oto. That library allows a process one context for
// ever, even if the context fails, and the context's buffer cannot be resized. This package shares the context
// between streams, and keeps it alive while there is no device.
package otocontext

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/alsalog"
)

const (
	startTimeout = 2 * time.Second

	// drainTime is how long the context runs on after its last stream, in addition to the length of its queue. Some
	// systems keep what is queued when they are suspended and play it later, so only silence may be left by then.
	drainTime = 100 * time.Millisecond
)

// Context stands for the process's one oto context, which the first call of Open creates.
type Context struct {
	Layout Layout

	// CheckDevice, if not nil, returns an error while the system has no device. On Windows, oto plays into nothing
	// for ever if it starts without a device, and fails for ever if it runs for ten seconds without one.
	CheckDevice func() error

	// create replaces newOtoContext in tests.
	create func(bufferSize time.Duration) (otoContext, <-chan struct{}, error)

	// mu guards the fields below it. The first four do not change once they are set.
	mu            sync.Mutex
	oto           otoContext
	ready         <-chan struct{}
	queue, period time.Duration
	users         int // This many streams are open and not suspended.
	suspendTimer  *time.Timer
}

// otoContext and otoPlayer are the parts of oto's API that this package uses.
type otoContext interface {
	NewPlayer(source io.Reader) otoPlayer
	Suspend() error
	Resume() error
	Err() error
}

type otoPlayer interface {
	Play()
	PauseAndStopReading()
	SetBufferSize(bytes int)
	BufferedSize() int
}

type realContext struct{ *oto.Context }

func (c realContext) NewPlayer(source io.Reader) otoPlayer { return c.Context.NewPlayer(source) }

func newOtoContext(bufferSize time.Duration) (otoContext, <-chan struct{}, error) {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:   driver.Rate,
		ChannelCount: driver.Channels,
		Format:       oto.FormatFloat32LE,
		BufferSize:   bufferSize,
	})
	if err != nil && strings.Contains(err.Error(), "already created") { // Oto exports no value for this error.
		err = fmt.Errorf("%w by another part of the program, such as Ebitengine or beep: "+
			"set Config.Backend to pull.New() from package backend/pull, and give that to its player", err)
	}
	return realContext{context}, ready, err
}

// Open starts a stream, as driver.Driver's method of that name does.
func (c *Context) Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	latency = cmp.Or(latency, c.Layout.defaultLatency)
	if err := c.checkDevice(); err != nil {
		return nil, err
	}
	defer alsalog.Mute()()
	if err := c.createOnce(latency); err != nil {
		return nil, err
	}
	return c.openStream(latency, pull)
}

func (c *Context) checkDevice() error {
	if c.CheckDevice == nil {
		return nil
	}
	return c.CheckDevice()
}

func (c *Context) createOnce(latency time.Duration) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.oto != nil {
		return nil
	}
	create := c.create
	if create == nil {
		create = newOtoContext
	}
	bufferSize, queue, period := c.Layout.split(latency)
	context, ready, err := create(bufferSize)
	if err != nil {
		return err
	}
	c.oto, c.ready, c.queue, c.period = context, ready, queue, period
	return nil
}

// acquire makes the context run until release is called. The context is ready.
func (c *Context) acquire() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := cmp.Or(c.oto.Err(), c.oto.Resume()); err != nil {
		return err
	}
	c.users++
	return nil
}

// release undoes acquire. Soon after the last release the context is suspended. That saves CPU time, and on Windows
// it also stops oto from using up its attempts to find a device.
func (c *Context) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.users--
	if c.suspendTimer != nil {
		c.suspendTimer.Stop()
	}
	c.suspendTimer = time.AfterFunc(c.queue+drainTime, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.users == 0 {
			_ = c.oto.Suspend() // Only a context that has failed returns an error, and the next acquire reports that.
		}
	})
}
