// Package pulse talks to a PulseAudio server, or to PipeWire's replacement for one. It speaks the server's protocol
// itself, so it needs no C library. It finds servers on Linux only.
package pulse

import "errors"

// The reasons why a server cannot play.
var (
	ErrNoServer = errors.New("no PulseAudio server")
	ErrNoAnswer = errors.New("the PulseAudio server does not answer")
	ErrNoSink   = errors.New("the PulseAudio server has no sink")
)
