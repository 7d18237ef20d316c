//go:build !android

package probe

import (
	"context"
	"errors"
	"fmt"

	"github.com/jfreymuth/pulse/proto"
)

var (
	errNoServer = errors.New("no PulseAudio server")
	errNoAnswer = errors.New("the PulseAudio server does not answer")
	errNoSink   = errors.New("the PulseAudio server has no sink")
)

// Device returns nil if there seems to be a device to play on, and otherwise says why not.
func Device() error {
	err := askPulse()
	// ALSA's default device usually leads to the server too, and would hang on one that does not answer.
	if err == nil || errors.Is(err, errNoAnswer) {
		return err
	}
	if alsaErr := askALSA(); alsaErr != nil {
		return fmt.Errorf("%w, and %w", err, alsaErr)
	}
	return nil
}

// PulseFault returns an error if a PulseAudio server is there but cannot play. Having no server is no fault.
func PulseFault() error {
	if err := askPulse(); !errors.Is(err, errNoServer) {
		return err
	}
	return nil
}

// askPulse waits a second at most for each of its two requests.
func askPulse() error {
	var server proto.GetServerInfoReply
	client, conn, err := proto.Connect("")
	if err == nil && conn == nil { // every address is for another host
		return errNoServer
	}
	if err == nil {
		defer conn.Close()
		err = client.Request(&proto.GetServerInfo{}, &server)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return errNoAnswer
	case err != nil:
		return fmt.Errorf("%w (%w)", errNoServer, err)
	case server.DefaultSinkName == "":
		return errNoSink
	}
	return nil
}
