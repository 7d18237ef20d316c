// Package backend plays rendered sound on a device, and keeps it playing. Whatever the driver, an Output calls its
// render function in real time even while the device is gone, reopens the device where that is possible, and trades
// delay for steadiness when the device keeps running dry.
//
// The default driver is oto. The build tag ail_sdl makes it SDL3, and ail_null makes it null.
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

// Driver is one kind of sound device: oto.Driver{}, sdl.Driver{}, null.Driver{} or your own.
type Driver = driver.Driver

// Default returns the driver that the build tags chose.
func Default() Driver { return defaultDriver{} }

// Config says how to open an Output. The zero Config is right for a game.
type Config struct {
	// Driver is the kind of device; nil means Default().
	Driver Driver

	// Latency is the delay to aim for, clamped to MinLatency..MaxLatency; 0 or less means the driver's default.
	Latency time.Duration

	// Report, if not nil, is given an error once for each loss of the device and nil when sound is back. It is also
	// given the first panic in render. It runs on the output's own goroutine, never on the render path, and the
	// device is not reopened or released until it returns.
	Report func(err error)

	// Idle, if not nil, reports that render would give only silence, and needs no time to pass. After a second of
	// that, render may not be called until [Output.Wake]. Idle runs on the output's own goroutine.
	Idle func() bool
}

// Status is a snapshot of an Output.
type Status struct {
	Driver, Device string
	Latency        time.Duration // the present estimate, which grows after repeated underruns
	Underruns      int           // how often sound was asked for so late that the device will have run dry
	Lost           bool          // the device is gone, and render runs on the clock
}

// Output is an open sound device. It is safe for concurrent use.
type Output struct {
	config Config
	feed   *feed

	woken atomic.Bool   // whether Wake was called since the supervisor last cleared it
	wakes chan struct{} // tells the supervisor that a rest is over

	stop     chan struct{} // closed by Close
	stopOnce sync.Once
	released chan struct{} // closed when the device is released and nothing runs any more
	closeErr error         // set before released is closed

	mu     sync.Mutex // guards status; never held during a call to a driver, render or Report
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
	if cfg.Report == nil {
		cfg.Report = func(error) {}
	}
	if cfg.Latency = max(cfg.Latency, 0); cfg.Latency > 0 {
		cfg.Latency = min(max(cfg.Latency, MinLatency), MaxLatency)
	}
	o := &Output{
		config:   cfg,
		feed:     newFeed(render),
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
		err = fmt.Errorf("no answer in %v", openTimeout)
	}
	if err != nil {
		o.halt() // should the device open after all, run closes it
		return nil, o.fault("cannot open the sound device", err)
	}
	return o, nil
}

// Status returns the present state.
func (o *Output) Status() Status {
	o.mu.Lock()
	defer o.mu.Unlock()
	status := o.status
	status.Underruns = int(o.feed.underruns.Load())
	return status
}

// Close releases the device. After it returns, render is not called again. It waits a second at most for the device
// and for a running call of render or Report; past that it returns an error, and the device is released once they
// end. Closing again is harmless.
func (o *Output) Close() error {
	o.halt()
	select {
	case <-o.released:
		return o.closeErr
	case <-time.After(closeTimeout):
		return o.fault("cannot close the sound device", fmt.Errorf("no answer in %v", closeTimeout))
	}
}

func (o *Output) halt() {
	o.feed.ended.Store(true)
	o.stopOnce.Do(func() { close(o.stop) })
}

// run is the life of the Output. Only this goroutine calls the driver, so only it can be held up by a device.
func (o *Output) run(opened chan<- error) {
	defer close(o.released)
	defer o.feed.wait()

	s := supervisor{Output: o, ticks: make(chan time.Duration, 1)}
	err := s.open(o.config.Latency)
	opened <- err
	if err != nil {
		return
	}
	var clock sync.WaitGroup
	defer clock.Wait()
	clock.Go(func() { o.feed.keepTime(s.ticks, o.stop) })
	o.closeErr = s.run()
}

func (o *Output) fault(what string, cause error) error {
	return oneLine{fmt.Errorf("%s (%s): %w", what, o.config.Driver.Name(), cause)}
}

// oneLine keeps a driver's error fit for a log.
type oneLine struct{ error }

func (e oneLine) Error() string { return strings.ReplaceAll(e.error.Error(), "\n", "; ") }
func (e oneLine) Unwrap() error { return e.error }
