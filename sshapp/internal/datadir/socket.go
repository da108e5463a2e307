package datadir

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/arcade/arcade/sshapp/internal/panics"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const (
	socketName    = "admin.sock"
	maxSocketPath = 100
	requestWait   = 15 * time.Second
)

// The admin socket takes one request and gives one response, as JSON.
type (
	request struct {
		Args []string
		// Backup asks for a backup's bytes after the response. The client
		// writes the file, since a confined server can reach few places.
		Backup bool
	}
	response struct {
		Output, Error string
		Usage         bool
	}
)

// withSocketPath reaches the socket even where its path is too long for the kernel.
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

// AdminOptions say how a server answers on its admin socket.
type AdminOptions struct {
	Run    func(args []string, out io.Writer) error
	Backup BackupFunc
	Log    *slog.Logger
}

// AdminSocket is how "arcade admin" reaches a running server.
type AdminSocket struct {
	dir      Dir
	o        AdminOptions
	listener net.Listener // nil if there is no socket
	done     chan struct{}
}

// ListenForAdmin may remove a stale socket, so the caller must hold the
// database's lock. A server can do without the socket, so a failure is only logged.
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
	if err := os.Chmod(path, 0o600); err != nil {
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
		case err != nil: // most likely out of descriptors, which passes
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

// Close takes no more requests. Its channel is closed once all have been answered.
func (s *AdminSocket) Close() <-chan struct{} {
	if s.listener != nil {
		_ = s.listener.Close()
		_ = os.Remove(s.dir.path(socketName))
	}
	return s.done
}

func (s *AdminSocket) answer(conn net.Conn) {
	var r request
	_ = conn.SetReadDeadline(time.Now().Add(requestWait))
	if json.NewDecoder(io.LimitReader(conn, 1<<20)).Decode(&r) != nil {
		return
	}
	var output strings.Builder
	var attachment io.Reader = new(bytes.Reader)
	var err error
	if r.Backup {
		var file *os.File
		file, err = s.snapshot()
		if err == nil {
			defer file.Close()
			attachment = file
		}
	} else {
		err = s.o.Run(r.Args, &output)
	}
	reply := response{Output: output.String(), Usage: errors.As(err, new(words.UsageError))}
	if err != nil {
		reply.Error = err.Error()
	}
	if head, err := json.Marshal(reply); err == nil {
		_, _ = io.Copy(conn, io.MultiReader(bytes.NewReader(head), attachment)) // the client notices
	}
}

// snapshot returns a backup that has no name.
func (s *AdminSocket) snapshot() (*os.File, error) {
	dir, err := os.MkdirTemp(string(s.dir), ".snapshot-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "arcade.db")
	if err := s.dir.writeBackup(s.o.Backup, path); err != nil {
		return nil, err
	}
	return os.Open(path)
}
