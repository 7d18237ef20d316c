// Package driver defines what a sound driver implements. A driver only talks to its device: package backend adds the
// timeouts, the recovery from loss and jitter, and the guard against a panic, for all drivers alike.
package driver

import (
	"errors"
	"time"
)

// The one format in which sound is pulled: interleaved float32.
const (
	Rate     = 44100
	Channels = 2
)

// ErrFinal marks, for errors.Is, a failure after which the driver must not be reopened unasked.
var ErrFinal = errors.New("it will not be reopened")

// Driver opens streams on one kind of sound device. It must allow several at once.
type Driver interface {
	// Name is a short lower-case word, such as "oto".
	Name() string

	// Open starts a stream whose delay is near latency; 0 means the driver's default. From then on, and from any
	// thread, the stream calls pull with any number of whole frames as the device needs them. Pull fills them all.
	// Open may block, and may be called again after an error.
	Open(latency time.Duration, pull func(stereo []float32)) (Stream, error)
}

// Info describes a Stream.
type Info struct {
	// Device names the device, for people.
	Device string

	// Latency estimates the delay from pull to the device.
	Latency time.Duration

	// Margin is how late a pull may be before the device runs dry. With 0, no underruns are counted.
	Margin time.Duration
}

// Stream is an open device. Its methods are called one at a time, and none after Close.
type Stream interface {
	// Info is asked for once, as the stream opens.
	Info() Info

	// Err is polled, and returns the cause once the device is known to be gone. A stream that cannot tell returns
	// nil and just stops pulling.
	Err() error

	// Close releases the device. It may block.
	Close() error
}

// Suspender is a Stream that can stop pulling while there is nothing to play, and keep the device open. Calls of
// Suspend and Resume alternate, and Close may follow either.
type Suspender interface {
	// Suspend stops the pulls, though a few more may still come. The stream has pulled only silence for a while.
	Suspend()

	// Resume starts the pulls again, with no more delay than before. An error counts as the loss of the device.
	Resume() error
}

// Rester is the former name of Suspender, with the former names of its methods.
type Rester interface {
	Rest()
	Wake() error
}

// Frames returns the number of whole frames that last d.
func Frames(d time.Duration) int {
	return int(d/time.Second*Rate + d%time.Second*Rate/time.Second)
}

// Duration returns how long that many frames last.
func Duration(frames int) time.Duration {
	return time.Duration(frames) * time.Second / Rate
}
