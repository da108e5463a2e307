package sshapp

import (
	"fmt"
	"io"
	"net"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/command"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// Admin runs one of the operator's commands on c.Data: through the server if
// one is running there, and else on the store itself.
func Admin(c Config, args []string, out io.Writer) error {
	return command.Admin{
		Out:    out,
		Prefix: adminPrefix,
		Elsewhere: func() error {
			return c.reach(request{Args: args}, out, func(io.Reader) error { return nil }, func(l *backend.Backend) error {
				return command.Admin{Backend: l, Out: out, Prefix: adminPrefix}.Run(args)
			})
		},
		Backup:  func(file string) error { return c.backup(file, out) },
		Restore: func(file string) error { return c.restore(file, out) },
	}.Run(args)
}

// reach makes a request of the server and hands on its attachment, or without a server opens a lobby.
func (c Config) reach(r request, out io.Writer, served func(attachment io.Reader) error, alone func(*backend.Backend) error) error {
	var conn net.Conn
	err := folder(c.Data).withSocketPath(func(path string) (err error) {
		conn, err = net.Dial("unix", path)
		return err
	})
	if err == nil {
		defer conn.Close()
		attachment, err := ask(conn, r, out)
		if err != nil {
			return err
		}
		return served(attachment)
	}
	return c.withBackend(folder(c.Data).openStore, alone)
}

func (c Config) backup(file string, out io.Writer) error {
	err := c.reach(request{Backup: true}, out,
		func(backup io.Reader) error {
			return persist.CopyBackup(backup, file, c.modes().Verify)
		},
		func(l *backend.Backend) error { return folder(c.Data).backup(l, file) })
	if err != nil {
		return fmt.Errorf("no backup was written to %s: %w", file, words.Cause(err))
	}
	_, err = fmt.Fprintln(out, "Backed up to", file+". It holds the host keys, so keep it private.")
	return err
}
