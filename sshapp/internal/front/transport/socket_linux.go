package transport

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

// directSocket makes its system calls without telling Go's scheduler, which hands a thread's work
// to another whenever a call seems slow, in case it blocks. A socket's calls never do, and on
// a full server those hand-overs cost a twentieth of the CPU. It takes one writer at a time.
type directSocket struct {
	net.Conn

	mu            sync.Mutex // keeps the descriptor from being closed, and given to another file, under a write
	fd            uintptr
	closed, timed bool

	in reader
}

// direct wraps a TCP socket, which must be closed through the wrapper from then on. It leaves any other as it is.
func direct(socket net.Conn) net.Conn {
	tcp, is := socket.(*net.TCPConn)
	if !is {
		return socket
	}
	s := &directSocket{Conn: socket}
	raw, err := tcp.SyscallConn()
	if err != nil || raw.Control(func(fd uintptr) { s.fd = fd }) != nil {
		return socket
	}
	s.in = reader{socket: raw, attempt: s.in.try}
	return s
}

// Write leaves it to package net to wait for room, to keep a deadline and to report a failure.
func (s *directSocket) Write(p []byte) (int, error) {
	written := s.writeAtOnce(p)
	if written == len(p) {
		return written, nil
	}
	rest, err := s.Conn.Write(p[written:])
	return written + rest, err
}

func (s *directSocket) writeAtOnce(p []byte) (written int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed && !s.timed {
		written, _ = rawCall(unix.SYS_SENDTO, s.fd, p)
	}
	return written
}

func (s *directSocket) Close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	return s.Conn.Close()
}

func (s *directSocket) SetDeadline(t time.Time) error {
	return errors.Join(s.SetReadDeadline(t), s.SetWriteDeadline(t))
}

func (s *directSocket) SetWriteDeadline(t time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.timed = !t.IsZero()
	return s.Conn.SetWriteDeadline(t)
}

func (s *directSocket) Read(p []byte) (int, error) { return s.in.Read(p) }

// reader has package net wait for bytes, which keeps deadlines and ends with a Close.
type reader struct {
	socket  syscall.RawConn
	attempt func(fd uintptr) (done bool) // try, bound once so that a read makes no garbage

	mu    sync.Mutex
	room  []byte
	got   int
	errno syscall.Errno
}

func (r *reader) Read(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.room = p
	err := r.socket.Read(r.attempt)
	r.room = nil
	switch {
	case err != nil:
		return 0, err
	case r.errno != 0:
		return 0, os.NewSyscallError("read", r.errno)
	case r.got == 0 && len(p) > 0:
		return 0, io.EOF
	default:
		return r.got, nil
	}
}

func (r *reader) try(fd uintptr) (done bool) {
	r.got, r.errno = rawCall(unix.SYS_READ, fd, r.room)
	return r.errno != syscall.EAGAIN
}

// rawCall reads or sends, and returns how many bytes went through. A send skips the checks that a write makes of a file.
func rawCall(call, fd uintptr, p []byte) (int, syscall.Errno) {
	for {
		switch n, _, errno := syscall.RawSyscall6(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), 0, 0, 0); errno {
		case 0:
			return int(n), 0
		case syscall.EINTR:
		default:
			return 0, errno
		}
	}
}
