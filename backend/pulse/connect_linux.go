package pulse

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/jfreymuth/pulse/proto"

	"github.com/goail/goail/backend/driver"
)

const (
	// dialTimeout leaves time to try something else when a server on the network is down.
	dialTimeout = time.Second

	// requestTimeout leaves time for a sink that has to wake up.
	requestTimeout = 2 * time.Second
)

// connection is a client that has logged in to the server.
type connection struct {
	client proto.Client
	socket *socket
}

// connect logs in to the first server that allows it. The server's messages go to receive, which may be nil.
func connect(s settings, receive func(message any)) (*connection, error) {
	err := errNoServer
	for _, server := range s.servers() {
		conn, dialErr := net.DialTimeout(server.network, server.place, dialTimeout)
		if dialErr != nil {
			err = fmt.Errorf("%w (%w)", err, dialErr)
			continue
		}
		c := &connection{client: proto.Client{Callback: receive}}
		if err = c.logIn(conn, s.cookie()); err == nil {
			return c, nil
		}
	}
	return nil, err
}

// logIn takes over conn. It also names the client, which PipeWire requires before any other request.
func (c *connection) logIn(conn net.Conn, cookie []byte) (err error) {
	if c.socket, err = takeSocket(conn); err != nil {
		return err
	}
	c.client.SetTimeout(requestTimeout)
	c.client.Open(c.socket)
	var reply proto.AuthReply
	if err = c.request(&proto.Auth{Version: c.client.Version(), Cookie: cookie}, &reply); err == nil {
		c.client.SetVersion(reply.Version)
		err = c.request(&proto.SetClientName{Props: properties()}, &proto.SetClientNameReply{})
	}
	if err != nil {
		return errors.Join(err, c.socket.Close())
	}
	return nil
}

// request waits for the server's reply, so it must not be called by the function that receives the server's messages.
func (c *connection) request(request proto.RequestArgs, reply proto.Reply) error {
	switch err := c.client.Request(request, reply); {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("the PulseAudio server gives %w", driver.ErrNoAnswer)
	case err != nil:
		return fmt.Errorf("the PulseAudio server refuses: %w", err)
	}
	return nil
}

// sinks returns the server's sinks, or an error if it has none.
func (c *connection) sinks() (sinks proto.GetSinkInfoListReply, err error) {
	if err := c.request(&proto.GetSinkInfoList{}, &sinks); err != nil {
		return nil, err
	}
	if len(sinks) == 0 {
		return nil, fmt.Errorf("the PulseAudio server has %w", driver.ErrNoDevice)
	}
	return sinks, nil
}

// Devices returns the descriptions of the sinks.
func (c *connection) Devices() (names []string, err error) {
	sinks, err := c.sinks()
	for _, sink := range sinks {
		names = append(names, sink.Device)
	}
	return names, err
}

// Devices returns the descriptions of the server's sinks, which is what the system's settings show.
func (Driver) Devices() ([]string, error) {
	c, err := connect(readSettings(), nil)
	if err != nil {
		return nil, err
	}
	defer c.socket.Close()
	return c.Devices()
}

// properties returns what the system's mixer shows about this program and its stream.
func properties() proto.PropList {
	path, _ := os.Executable() // Without /proc, the name is ".".
	program := proto.PropListString(filepath.Base(path))
	return proto.PropList{
		"application.name": program, "application.process.binary": program, "media.name": program,
		"application.process.id": proto.PropListString(strconv.Itoa(os.Getpid())),
	}
}
