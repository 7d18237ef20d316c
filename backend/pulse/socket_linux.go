package pulse

import (
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// socket is a connection to the server that costs less CPU time than a net.Conn, in two ways.
//
// Every ordinary system call wakes the Go runtime's monitor thread, which then polls for a while. The socket never
// blocks in a system call, so it can use raw ones, which the runtime does not see.
//
// The runtime also wakes a thread whenever a connection gains room for writing, which is each time that the server takes
// some sound. So it is not given the connection to watch, but an epoll instance that reports only the connection's input.
type socket struct {
	fd    int
	epoll *os.File
	// raw is the RawConn of epoll. fd is used only in functions that raw runs, because closing epoll waits for those.
	// So no call can use fd after Close.
	raw syscall.RawConn

	// The functions for raw are made once, and take their arguments from these fields, so that no call allocates.
	reading, writing transfer
	tryRead          func(uintptr) (done bool)
	tryWrite         func(uintptr)
	writeMu          sync.Mutex // This guards the field writing. The field reading needs no lock: only one goroutine reads.
}

// A transfer holds the argument and the results of one read or write system call.
type transfer struct {
	data  []byte
	n     int
	errno syscall.Errno
}

// try makes the system call, which does not block.
func (t *transfer) try(call uintptr, fd int) {
	n, _, errno := syscall.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(t.data))), uintptr(len(t.data)))
	t.n, t.errno = max(int(n), 0), errno
}

// takeSocket moves the connection into a socket, and closes conn.
func takeSocket(conn net.Conn) (*socket, error) {
	defer conn.Close()
	s := new(socket)
	original, err := conn.(syscall.Conn).SyscallConn() // Unix and TCP connections both have this method.
	if err != nil {
		return nil, err
	}
	var dupErr error
	err = original.Control(func(fd uintptr) { s.fd, dupErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err = errors.Join(err, dupErr); err != nil {
		return nil, err
	}
	if s.epoll, err = watchInput(s.fd); err != nil {
		return nil, errors.Join(err, unix.Close(s.fd))
	}
	s.raw, _ = s.epoll.SyscallConn() // This fails only for a nil file.
	s.tryRead = func(uintptr) bool {
		s.reading.try(syscall.SYS_READ, s.fd)
		return s.reading.errno != syscall.EAGAIN
	}
	s.tryWrite = func(uintptr) { s.writing.try(syscall.SYS_WRITE, s.fd) }
	return s, nil
}

// watchInput returns an epoll instance that is readable while fd is.
func watchInput(fd int) (*os.File, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	// The runtime watches a new file only if it is non-blocking.
	err = errors.Join(unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN}), unix.SetNonblock(epoll, true))
	if err != nil {
		return nil, errors.Join(err, unix.Close(epoll))
	}
	return os.NewFile(uintptr(epoll), "epoll"), nil
}

// Read gives io.EOF for every failure, because that is the only one that the protocol library passes on.
func (s *socket) Read(p []byte) (int, error) {
	s.reading.data = p
	if err := s.raw.Read(s.tryRead); err != nil || s.reading.n == 0 {
		return 0, io.EOF
	}
	return s.reading.n, nil
}

func (s *socket) Write(p []byte) (written int, err error) {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	for written < len(p) {
		s.writing.data = p[written:]
		if err := s.raw.Control(s.tryWrite); err != nil {
			return written, err
		}
		switch s.writing.errno {
		case 0:
			written += s.writing.n
		case syscall.EAGAIN: // This is rare, because the server is sent only the sound that it has asked for.
			time.Sleep(time.Millisecond)
		default:
			return written, s.writing.errno
		}
	}
	return written, nil
}

func (s *socket) Close() error {
	if err := s.epoll.Close(); err != nil {
		return err
	}
	return unix.Close(s.fd)
}
