// Package driver defines what a sound driver implements.
package driver

import "time"

// The one format in which sound is pulled: interleaved float32.
const (
	Rate     = 44100
	Channels = 2
)

// Driver opens streams on one kind of sound device.
type Driver interface {
	// Name is a short lower-case word, such as "oto".
	Name() string
	// Open starts a stream that calls pull whenever the device wants sound.
	Open(latency time.Duration, pull func(stereo []float32)) (Stream, error)
}

// Stream is an open device.
type Stream interface {
	// Close releases the device.
	Close() error
}
