package transport

import (
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"unsafe"
)

// directSocket makes its system calls without telling Go's scheduler, which hands a thread's work
// to another whenever a call seems slow, in case it blocks. A socket's calls never do, and on
// a full server those hand-overs cost a twentieth of the CPU.
type directSocket struct {
	net.Conn
	in, out transfer
}

// direct wraps a TCP socket, and leaves any other as it is.
func direct(socket net.Conn) net.Conn {
	tcp, is := socket.(*net.TCPConn)
	if !is {
		return socket
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return socket
	}
	s := &directSocket{Conn: socket}
	s.in = transfer{name: "read", call: syscall.SYS_READ, whenReady: raw.Read, attempt: s.in.try}
	s.out = transfer{name: "write", call: syscall.SYS_WRITE, whenReady: raw.Write, attempt: s.out.try}
	return s
}

func (s *directSocket) Read(p []byte) (int, error) {
	s.in.mu.Lock()
	defer s.in.mu.Unlock()
	n, err := s.in.move(p)
	if n == 0 && err == nil && len(p) > 0 {
		return 0, io.EOF
	}
	return n, err
}

func (s *directSocket) Write(p []byte) (written int, err error) {
	s.out.mu.Lock()
	defer s.out.mu.Unlock()
	for written < len(p) && err == nil {
		var n int
		n, err = s.out.move(p[written:])
		written += n
	}
	return written, err
}

// transfer is one direction of a socket.
type transfer struct {
	name      string
	call      uintptr
	whenReady func(attempt func(fd uintptr) (done bool)) error // which keeps deadlines, and ends with a Close
	attempt   func(fd uintptr) (done bool)                     // try, bound once so that a call makes no garbage

	mu    sync.Mutex
	data  []byte
	moved uintptr
	errno syscall.Errno
}

// move waits until some of p has gone through.
func (t *transfer) move(p []byte) (int, error) {
	t.data = p
	err := t.whenReady(t.attempt)
	t.data = nil
	switch {
	case err != nil:
		return 0, err
	case t.errno != 0:
		return 0, os.NewSyscallError(t.name, t.errno)
	default:
		return int(t.moved), nil
	}
}

func (t *transfer) try(fd uintptr) (done bool) {
	for {
		t.moved, _, t.errno = syscall.RawSyscall(t.call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(t.data))), uintptr(len(t.data)))
		if t.errno != syscall.EINTR {
			return t.errno != syscall.EAGAIN
		}
	}
}
