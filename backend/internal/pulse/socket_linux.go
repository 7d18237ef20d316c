package pulse

import (
	"errors"
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"
)

// socket is a connection to the server that costs less CPU time than a net.Conn. Every ordinary system call wakes the
// Go runtime's monitor thread, which then polls for a while, and that costs more than mixing the sound does. The
// socket never blocks in a system call, so it can use raw ones, which the runtime does not see.
type socket struct {
	io.Closer
	raw syscall.RawConn
}

// takeSocket moves the connection into a socket, and closes conn.
func takeSocket(conn net.Conn) (*socket, error) {
	defer conn.Close()
	file, err := conn.(interface{ File() (*os.File, error) }).File() // Unix and TCP connections both have this method.
	if err != nil {
		return nil, err
	}
	raw, err := file.SyscallConn()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &socket{file, raw}, nil
}

// Read gives io.EOF for every failure, because that is the only one that the protocol library passes on.
func (s *socket) Read(p []byte) (int, error) {
	n, err := transfer(s.raw.Read, syscall.SYS_READ, p)
	if n == 0 || err != nil {
		return 0, io.EOF
	}
	return n, nil
}

func (s *socket) Write(p []byte) (written int, err error) {
	for written < len(p) && err == nil {
		var n int
		n, err = transfer(s.raw.Write, syscall.SYS_WRITE, p[written:])
		written += n
	}
	return written, err
}

// transfer makes one read or write system call. It uses whenReady to wait until the socket is ready for it.
func transfer(whenReady func(func(fd uintptr) bool) error, call uintptr, p []byte) (int, error) {
	var n uintptr
	var errno syscall.Errno
	err := whenReady(func(fd uintptr) (done bool) {
		n, _, errno = syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)))
		return errno != syscall.EAGAIN
	})
	if err != nil {
		return 0, err
	}
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
