package pulse

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/jfreymuth/pulse/proto"
)

// requestTimeout leaves time for a sink that has to wake up.
const requestTimeout = 2 * time.Second

func hasNoSink(client *proto.Client) bool {
	var sinks proto.GetSinkInfoListReply
	err := client.Request(&proto.GetSinkInfoList{}, &sinks)
	return err == nil && len(sinks) == 0
}

// connect opens a connection on which receive is given the server's messages. It names the client, which PipeWire
// requires before any other request.
func connect(receive func(message any)) (*proto.Client, *socket, error) {
	// The library finds the server and logs in. A second client then takes over the connection, on our own socket.
	login, conn, err := proto.Connect("")
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, nil, ErrNoAnswer
	case err != nil:
		return nil, nil, fmt.Errorf("%w (%w)", ErrNoServer, err)
	case conn == nil: // Every address in PULSE_SERVER is for another host.
		return nil, nil, ErrNoServer
	}
	socket, err := takeSocket(conn)
	if err != nil {
		return nil, nil, err
	}
	client := &proto.Client{Callback: receive}
	client.Open(socket)
	client.SetVersion(login.Version())
	client.SetTimeout(requestTimeout)
	if err := client.Request(&proto.SetClientName{Props: names()}, &proto.SetClientNameReply{}); err != nil {
		return nil, nil, errors.Join(describe(err), socket.Close())
	}
	return client, socket, nil
}

// describe explains the error of a request.
func describe(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return ErrNoAnswer
	}
	return fmt.Errorf("the PulseAudio server refuses to play: %w", err)
}

// names returns the names under which the desktop's volume control shows this program and its stream.
func names() proto.PropList {
	program := proto.PropListString(filepath.Base(os.Args[0]))
	return proto.PropList{"application.name": program, "media.name": program}
}
