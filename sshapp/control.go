package sshapp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/arcade/arcade/sshapp/internal/command"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const (
	socketName    = "admin.sock"
	maxSocketPath = 100
	adminPrefix   = "arcade admin"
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
func (f folder) withSocketPath(use func(path string) error) error {
	path, err := filepath.Abs(f.path(socketName))
	if err != nil {
		return err
	}
	if len(path) <= maxSocketPath {
		return use(path)
	}
	dir, err := os.Open(string(f))
	if err != nil {
		return err
	}
	defer dir.Close()
	return use(fmt.Sprintf("/proc/self/fd/%d/%s", dir.Fd(), socketName))
}

// listenForAdmin may remove a stale socket, because this server holds the database's lock.
func (s *Server) listenForAdmin() {
	// Linux gives the socket's file the mode that the socket had before it was bound.
	private := net.ListenConfig{Control: func(_, _ string, c syscall.RawConn) error {
		return c.Control(func(fd uintptr) { _ = syscall.Fchmod(int(fd), 0o600) })
	}}
	err := folder(s.config.Data).withSocketPath(func(path string) error {
		_ = os.Remove(path)
		listener, err := private.Listen(context.Background(), "unix", path)
		if err != nil {
			return err
		}
		listener.(*net.UnixListener).SetUnlinkOnClose(false)
		if err := os.Chmod(path, 0o600); err != nil {
			return errors.Join(err, listener.Close())
		}
		s.control = listener
		return nil
	})
	if err != nil {
		s.config.Log.Warn("no admin socket: arcade admin will work only while the server is stopped", "error", err)
		return
	}
	go func() { _ = s.accept(s.control, &s.chores, s.answer) }()
}

func (s *Server) answer(conn net.Conn) {
	var r request
	_ = conn.SetReadDeadline(time.Now().Add(s.config.Limits.Stall))
	if json.NewDecoder(io.LimitReader(conn, 1<<20)).Decode(&r) != nil {
		return
	}
	var output strings.Builder
	var attachment io.Reader = new(bytes.Reader)
	var err error
	if r.Backup {
		var file *os.File
		if file, err = s.snapshot(); err == nil {
			defer file.Close()
			attachment = file
		}
	} else {
		err = command.Admin{Backend: s.lobby, Out: &output, Prefix: adminPrefix, Running: true}.Run(r.Args)
	}
	reply := response{Output: output.String(), Usage: command.Status(err) == 2}
	if err != nil {
		reply.Error = err.Error()
	}
	if head, err := json.Marshal(reply); err == nil {
		_, _ = io.Copy(conn, io.MultiReader(bytes.NewReader(head), attachment)) // the client notices
	}
}

// snapshot returns a backup that has no name.
func (s *Server) snapshot() (*os.File, error) {
	dir, err := os.MkdirTemp(s.config.Data, ".snapshot-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "arcade.db")
	if err := folder(s.config.Data).backup(s.lobby, path); err != nil {
		return nil, err
	}
	return os.Open(path)
}

// ask sends a request to a running server, and returns what follows its response.
func ask(conn net.Conn, r request, out io.Writer) (attachment io.Reader, err error) {
	var reply response
	decoder := json.NewDecoder(conn)
	if err := errors.Join(json.NewEncoder(conn).Encode(r), decoder.Decode(&reply)); err != nil {
		return nil, fmt.Errorf("the server did not answer: %w", err)
	}
	_, err = io.WriteString(out, reply.Output)
	switch {
	case reply.Usage:
		err = words.UsageError{Message: reply.Error}
	case reply.Error != "":
		err = errors.New(reply.Error)
	}
	return io.MultiReader(decoder.Buffered(), conn), err
}
