// Package driver defines what a sound driver implements. A driver only talks to its device. Package backend adds
// timeouts, recovery from a lost device and from underruns, and a guard against panics, for all drivers alike.
package driver

import (
	"errors"
	"time"
)

// All sound is pulled as interleaved float32 samples, at this rate and with this many channels.
const (
	Rate     = 44100
	Channels = 2
)

// A driver wraps these errors in its own, so that package backend knows what to try next.
var (
	ErrNoAnswer = errors.New("no answer")               // The sound system hangs.
	ErrNoDevice = errors.New("no playback device")      // The sound system works, but has nothing to play on.
	ErrFinal    = errors.New("it will not be reopened") // The stream must stay closed until the program opens a new output.
)

// Driver opens streams on one kind of sound device. It must allow several at once.
type Driver interface {
	// Name is a short lower-case word, such as "oto".
	Name() string

	// Open starts a stream whose delay is near latency; 0 means the driver's default. From then on, and from any
	// thread, the stream calls pull with any number of whole frames as the device needs them. Pull fills them all.
	// What the device asks for at once is best pulled at once, because a burst of pulls looks like a program that is late.
	// Open may block, and may be called again after an error.
	Open(latency time.Duration, pull func(stereo []float32)) (Stream, error)
}

// Lister lists devices. A Stream may implement it too, if it can do that at less cost than its Driver.
type Lister interface {
	// Devices lists the devices that are there now, by the names that the system's own settings show. It may block.
	Devices() ([]string, error)
}

// Chooser is a Driver that can play on other devices than the default one.
type Chooser interface {
	Lister

	// OpenDevice is like Open, but plays on a device that Devices has listed.
	OpenDevice(device string, latency time.Duration, pull func(stereo []float32)) (Stream, error)
}

// Info describes a Stream.
type Info struct {
	// Driver names the driver that plays. It may be left empty, unless one driver opens its streams through another.
	Driver string

	// Device is a name for the device that can be shown to the user. A Chooser gives the name that it lists.
	Device string

	// Latency estimates the delay from pull to the device.
	Latency time.Duration

	// Margin is how late a pull may be before the device runs out of sound. With 0, no underruns are
	// inferred, and the buffer does not grow.
	Margin time.Duration

	// Underruns is the sound system's own count for this stream, if CountsUnderruns is set. Otherwise underruns are
	// inferred from the times of the pulls.
	Underruns       int
	CountsUnderruns bool

	// Passive is set if the program decides when to pull, and no device does. Such a stream may pull seconds of sound
	// in advance, and it is not reopened when it stops pulling.
	Passive bool
}

// Stream is an open device. Its methods are called one at a time, and none after Close.
type Stream interface {
	// Info describes the stream as it is now. It is polled, and must not block.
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

// Frames returns the number of whole frames that last d.
func Frames(d time.Duration) int {
	return int(d/time.Second*Rate + d%time.Second*Rate/time.Second)
}

// Duration returns how long that many frames last.
func Duration(frames int) time.Duration {
	return time.Duration(frames) * time.Second / Rate
}
