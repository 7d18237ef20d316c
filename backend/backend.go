// Package backend plays sound on a device, and keeps it playing. With every driver, an Output goes on calling its
// render function in real time while the device is gone, reopens the device when it is back, and enlarges the buffer
// after repeated underruns.
//
// [Default] says which driver plays when none is named.
package backend

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/backend/driver"
)

// The limits of Config.Latency. MaxLatency also bounds the growth of the buffer.
const (
	MinLatency = 2 * time.Millisecond
	MaxLatency = 250 * time.Millisecond
)

const (
	openTimeout  = 2500 * time.Millisecond
	closeTimeout = time.Second
)

// Driver is one kind of sound device: pulse.Driver{}, oto.Driver{}, sdl.Driver{}, null.Driver{}, pull.New() or your own.
type Driver = driver.Driver

// Config says how to open an Output. The zero Config is right for a game.
type Config struct {
	// Driver is the kind of device; nil means Default().
	Driver Driver

	// Device is one of the names that [Devices] gives, in any letter case; "" means the system's default device. While
	// that device is not there, the default one plays.
	Device string

	// Latency is the delay to aim for, clamped to MinLatency..MaxLatency; 0 or less means the driver's default.
	Latency time.Duration

	// Report, if not nil, is given an error once for each loss of the device and nil when sound is back. It is also
	// given the first panic in render. It runs on the output's own goroutine, never on the render path, and the
	// device is not reopened or released until it returns.
	Report func(err error)

	// Notice, if not nil, is given a line for each event that is no fault: the buffer grows or shrinks, or the chosen
	// device is missing or back. It runs as Report does.
	Notice func(event string)

	// Idle, if not nil, reports whether render has nothing to play and nothing to count down. After a second of that
	// the Output may stop calling render until [Output.Wake] is called. Idle runs on the output's own goroutine.
	Idle func() bool
}

// Status is a snapshot of an Output.
type Status struct {
	// Driver and Device name the driver that plays and its device.
	Driver, Device string

	// Latency is the estimated delay from render to the device. It grows after repeated underruns, and comes down
	// again during silence.
	Latency time.Duration

	// Underruns counts the times that the device ran out of sound. It is brought up to date twice a second.
	Underruns int

	// Lost is set while the device is gone. A timer then drives render, so that sounds still end on time.
	Lost bool
}

// Output is an open sound device. It is safe for concurrent use.
type Output struct {
	config   Config
	renderer *renderer

	woken atomic.Bool   // Wake has been called since the supervisor last cleared this.
	wakes chan struct{} // Wake asks the supervisor to resume the stream through this channel.

	stop     chan struct{} // Close closes this channel.
	stopOnce sync.Once
	released chan struct{} // This is closed once the device is released and the Output's goroutines have ended.
	closeErr error         // This is set before released is closed.

	// mu guards status. It is never held during a call of a driver, render or Report.
	mu     sync.Mutex
	status Status
}

// Open starts calling render in real time for interleaved stereo at 44.1 kHz, any number of frames at a time. The
// calls never overlap, and the first may come before Open returns. Render must fill the slice and not keep it; if it
// panics, that block is silent.
//
// With no device, or one that does not answer, Open returns a one-line error within 3 s and may be tried again.
func Open(cfg Config, render func(stereo []float32)) (*Output, error) {
	if render == nil {
		return nil, errors.New("backend.Open needs a render function")
	}
	if cfg.Driver == nil {
		cfg.Driver = Default()
	}
	if cfg.Latency > 0 {
		cfg.Latency = min(max(cfg.Latency, MinLatency), MaxLatency)
	} else {
		cfg.Latency = 0
	}
	o := &Output{
		config:   cfg,
		renderer: newRenderer(render),
		wakes:    make(chan struct{}, 1),
		stop:     make(chan struct{}),
		released: make(chan struct{}),
		status:   Status{Driver: cfg.Driver.Name()},
	}

	opened := make(chan error, 1)
	go o.run(opened)
	var err error
	select {
	case err = <-opened:
	case <-time.After(openTimeout):
		err = fmt.Errorf("%w in %v", driver.ErrNoAnswer, openTimeout)
	}
	if err != nil {
		o.requestStop() // If the device opens after all, run closes it.
		return nil, o.wrapError("cannot open the sound device", err)
	}
	return o, nil
}

// Status returns the present state.
func (o *Output) Status() Status {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.status
}

func (o *Output) setStatus(change func(*Status)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	change(&o.status)
}

// Close releases the device. After it returns, render is not called again. It waits a second at most for the device
// and for a running call of render or Report; past that it returns an error, and the device is released once they
// end. Closing again is harmless.
func (o *Output) Close() error {
	o.requestStop()
	select {
	case <-o.released:
		return o.closeErr
	case <-time.After(closeTimeout):
		return o.wrapError("cannot close the sound device", fmt.Errorf("%w in %v", driver.ErrNoAnswer, closeTimeout))
	}
}

func (o *Output) requestStop() {
	o.renderer.closed.Store(true)
	o.stopOnce.Do(func() { close(o.stop) })
}

// run opens the stream and supervises it until Close. It has a goroutine of its own, so that a driver that hangs
// blocks neither the program nor the timer.
func (o *Output) run(opened chan<- error) {
	defer close(o.released)
	defer o.renderer.awaitRender()

	s := supervisor{Output: o, latency: o.config.Latency}
	err := s.openStream()
	s.firstMargin = s.info.Margin
	opened <- err
	if err != nil {
		return
	}
	stalls := make(chan time.Duration, 1)
	var timer sync.WaitGroup
	defer timer.Wait()
	timer.Go(func() { o.renderer.runTimer(stalls, o.stop) })
	o.closeErr = s.run(stalls)
}

func (o *Output) wrapError(what string, cause error) error {
	return oneLine{fmt.Errorf("%s (%s): %w", what, o.Status().Driver, cause)}
}

// oneLine joins the lines of a driver's error, so that it takes one line in a log.
type oneLine struct{ error }

func (e oneLine) Error() string { return strings.ReplaceAll(e.error.Error(), "\n", "; ") }
func (e oneLine) Unwrap() error { return e.error }
