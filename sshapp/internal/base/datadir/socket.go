package datadir

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

const (
	socketName    = "admin.sock"
	maxSocketPath = 100
	requestWait   = 15 * time.Second
)

// A client of the admin socket sends one request, and receives one or more responses, all as JSON.
type (
	request struct {
		Args []string
		// Terminal says that the client can put a question to the operator, and will send back true or false.
		Terminal bool
		// Backup asks for the database's bytes to follow the response. The client writes the backup file, since a sandboxed server can
		// write to few places.
		Backup bool
	}
	response struct {
		Output, Error      string
		Usage              bool
		More               bool // another response follows
		Question, Progress string
	}
)

// withSocketPath calls use with a path to the socket. If the real path is longer than the kernel allows for a socket, it passes a short one
// that leads through /proc/self/fd.
func (d Dir) withSocketPath(use func(path string) error) error {
	path, err := filepath.Abs(d.path(socketName))
	if err != nil {
		return err
	}
	if len(path) <= maxSocketPath {
		return use(path)
	}
	dir, err := os.Open(string(d))
	if err != nil {
		return err
	}
	defer dir.Close()
	return use(fmt.Sprintf("/proc/self/fd/%d/%s", dir.Fd(), socketName))
}

// Console is how an admin command talks to the operator. Confirm is nil if there is no terminal to ask on, and Progress may be nil too.
type Console struct {
	Out      io.Writer
	Confirm  func(question string) (yes bool)
	Progress func(text string) error
}

// AdminOptions say how a server answers on its admin socket.
type AdminOptions struct {
	Run   func(args []string, c Console) error
	Store io.WriterTo
	Log   *slog.Logger
}

// AdminSocket is how "arcade admin" reaches a running server.
type AdminSocket struct {
	dir      Dir
	o        AdminOptions
	listener net.Listener // nil if there is no socket
	done     chan struct{}
}

// ListenForAdmin opens the admin socket, and answers requests on it in the background. It removes any stale socket, so the caller must hold
// the database's lock. A server can do without the socket, so a failure is only logged.
func (d Dir) ListenForAdmin(o AdminOptions) *AdminSocket {
	s := &AdminSocket{dir: d, o: o, done: make(chan struct{})}
	if err := d.withSocketPath(s.listen); err != nil {
		o.Log.Warn("no admin socket: arcade admin will work only while the server is stopped", "error", err)
		close(s.done)
		return s
	}
	go s.serve()
	return s
}

func (s *AdminSocket) listen(path string) error {
	// Linux gives the socket's file the mode that the socket had before it was bound.
	private := net.ListenConfig{Control: func(_, _ string, c syscall.RawConn) error {
		return c.Control(func(fd uintptr) { _ = syscall.Fchmod(int(fd), 0o600) })
	}}
	_ = os.Remove(path)
	listener, err := private.Listen(context.Background(), "unix", path)
	if err != nil {
		return err
	}
	listener.(*net.UnixListener).SetUnlinkOnClose(false)
	if err := errors.Join(os.Chmod(path, 0o600), s.dir.giveToOwner()); err != nil {
		return errors.Join(err, listener.Close())
	}
	s.listener = listener
	return nil
}

func (s *AdminSocket) serve() {
	var answering sync.WaitGroup
	defer close(s.done)
	defer answering.Wait()
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // most likely the process is out of file descriptors for the moment
			time.Sleep(100 * time.Millisecond)
		default:
			answering.Go(func() {
				defer panics.Contain(s.o.Log)
				defer conn.Close()
				s.answer(conn)
			})
		}
	}
}

// Close stops accepting requests. It returns a channel that is closed once the current requests have been answered.
func (s *AdminSocket) Close() <-chan struct{} {
	if s.listener != nil {
		_ = s.listener.Close()
		_ = os.Remove(s.dir.path(socketName))
	}
	return s.done
}

func (s *AdminSocket) answer(conn net.Conn) {
	var r request
	c := &conversation{conn: conn, decoder: json.NewDecoder(io.LimitReader(conn, 4<<20))}
	_ = conn.SetReadDeadline(time.Now().Add(requestWait))
	if c.decoder.Decode(&r) != nil {
		return
	}
	if r.Backup {
		if c.end(nil) == nil {
			_, _ = s.o.Store.WriteTo(timeoutWriter{conn}) // the client notices a file that is cut short
		}
		return
	}
	console := Console{Out: c, Progress: func(text string) error { return c.send(response{More: true, Progress: text}) }}
	if r.Terminal {
		console.Confirm = c.confirm
	}
	_ = c.end(s.o.Run(r.Args, console))
}

// timeoutWriter is a writer that fails if a write blocks for a minute. A backup keeps a transaction open, so it must not wait for ever on a
// client that has stopped reading.
type timeoutWriter struct{ conn net.Conn }

func (w timeoutWriter) Write(p []byte) (int, error) {
	_ = w.conn.SetWriteDeadline(time.Now().Add(time.Minute))
	return w.conn.Write(p)
}

// conversation is the server's end of one request. It sends the command's output in pieces, so that the output is never all in memory.
type conversation struct {
	conn    net.Conn
	decoder *json.Decoder
	output  []byte
}

func (c *conversation) Write(p []byte) (int, error) {
	c.output = append(c.output, p...)
	if last, _ := utf8.DecodeLastRune(c.output); len(c.output) < 64<<10 || last == utf8.RuneError {
		return len(p), nil
	}
	return len(p), c.send(response{More: true})
}

func (c *conversation) send(r response) error {
	r.Output, c.output = string(c.output), c.output[:0]
	data, err := json.Marshal(r)
	if err == nil {
		_, err = c.conn.Write(data)
	}
	return err
}

func (c *conversation) confirm(question string) (yes bool) {
	_ = c.conn.SetReadDeadline(time.Time{})
	return c.send(response{More: true, Question: question}) == nil && c.decoder.Decode(&yes) == nil && yes
}

func (c *conversation) end(err error) error {
	if err == nil {
		return c.send(response{})
	}
	return c.send(response{Error: err.Error(), Usage: errors.As(err, new(words.UsageError))})
}
