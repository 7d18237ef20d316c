package pulse

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/jfreymuth/pulse/proto"
)

// Check returns ErrNoSink if a server answers that it has no sink at all. In every other case it returns nil: a server
// that is missing, slow or unwilling to answer this client may still work for the caller.
func Check() error {
	client, conn, err := connect()
	if err != nil {
		return nil
	}
	defer conn.Close()
	var sinks proto.GetSinkInfoListReply
	if err := client.Request(&proto.GetSinkInfoList{}, &sinks); err == nil && len(sinks) == 0 {
		return ErrNoSink
	}
	return nil
}

// connect opens a connection and names the client, which PipeWire requires before any other request.
func connect() (*proto.Client, net.Conn, error) {
	client, conn, err := proto.Connect("")
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, nil, ErrNoAnswer
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w (%w)", ErrNoServer, err)
	}
	if conn == nil { // Every address in PULSE_SERVER is for another host.
		return nil, nil, ErrNoServer
	}
	if err := client.Request(&proto.SetClientName{Props: names()}, &proto.SetClientNameReply{}); err != nil {
		return nil, nil, errors.Join(err, conn.Close())
	}
	return client, conn, nil
}

// names returns the names under which the desktop's volume control shows this program and its stream.
func names() proto.PropList {
	program := proto.PropListString(filepath.Base(os.Args[0]))
	return proto.PropList{"application.name": program, "media.name": program}
}
