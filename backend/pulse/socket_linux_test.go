package pulse

import (
	"bytes"
	"errors"
	"io"
	"net"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// connectedSocket returns a socket, and the server's end of its connection.
func connectedSocket(t *testing.T) (*socket, net.Conn) {
	t.Chdir(t.TempDir()) // The path of a socket may not be long.
	listener, err := net.Listen("unix", "socket")
	check(t, err)
	defer listener.Close()
	conn, err := net.Dial("unix", "socket")
	check(t, err)
	server, err := listener.Accept()
	check(t, err)
	s, err := takeSocket(conn)
	check(t, err)
	t.Cleanup(func() { _, _ = s.Close(), server.Close() })
	return s, server
}

func TestSocketCarriesMoreThanItsBufferHolds(t *testing.T) {
	s, server := connectedSocket(t)
	go io.Copy(server, server) //nolint:errcheck // It ends with an error when the test closes the connection.
	sent := bytes.Repeat([]byte("0123456"), 300_000)
	written := make(chan error)
	go func() {
		_, err := s.Write(sent)
		written <- err
	}()
	received := make([]byte, len(sent))
	_, err := io.ReadFull(s, received)
	check(t, errors.Join(err, <-written))
	if !bytes.Equal(received, sent) {
		t.Error("the echo differs from what was sent")
	}
}

func TestClosingEitherEndEndsAReadAndAWrite(t *testing.T) {
	for _, end := range []string{"socket", "server"} {
		t.Run(end, func(t *testing.T) {
			s, server := connectedSocket(t)
			ended := make(chan error)
			for _, transfer := range []func([]byte) (int, error){s.Read, s.Write} {
				go func() {
					_, err := transfer(make([]byte, 8<<20))
					ended <- err
				}()
			}
			_, err := server.Read(make([]byte, 1)) // The write is now under way.
			check(t, err)
			check(t, map[string]io.Closer{"socket": s, "server": server}[end].Close())
			for range 2 {
				if <-ended == nil {
					t.Error("a transfer succeeded on a closed connection")
				}
			}
		})
	}
}

func TestSocketDoesNotAllocate(t *testing.T) {
	s, server := connectedSocket(t)
	const runs = 100
	_, err := server.Write(make([]byte, runs+1))
	check(t, err)
	data := make([]byte, 1)
	allocations := testing.AllocsPerRun(runs, func() {
		_, readErr := s.Read(data)
		_, writeErr := s.Write(data)
		check(t, errors.Join(readErr, writeErr))
	})
	if allocations > 0 {
		t.Errorf("a read and a write allocate %v times", allocations)
	}
}
