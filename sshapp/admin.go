package sshapp

import (
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/catalogue"
	"github.com/arcade/arcade/sshapp/internal/command"
	"github.com/arcade/arcade/sshapp/internal/lobby"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// Admin runs one of the operator's commands on c.Data: through the server if
// one is running there, and else on the store itself.
func Admin(c Config, args []string, out io.Writer) error {
	return command.Admin{
		Out:    out,
		Prefix: adminPrefix,
		Elsewhere: func() error {
			return c.reach(request{Args: args}, out, func(io.Reader) error { return nil }, func(l *lobby.Lobby) error {
				return command.Admin{Lobby: l, Out: out, Prefix: adminPrefix}.Run(args)
			})
		},
		Backup:  func(file string) error { return c.backup(file, out) },
		Restore: func(file string) error { return c.restore(file, out) },
	}.Run(args)
}

// reach makes a request of the server and hands on its attachment, or without a server opens a lobby.
func (c Config) reach(r request, out io.Writer, served func(attachment io.Reader) error, alone func(*lobby.Lobby) error) error {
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
	return c.withLobby(folder(c.Data).openStore, alone)
}

func (c Config) withLobby(open func() (*persist.Store, error), use func(*lobby.Lobby) error) error {
	store, err := open()
	if err != nil {
		return err
	}
	l, err := c.openLobby(store, lobby.Observer{})
	if err == nil {
		err = errors.Join(use(l), l.Close())
	}
	return errors.Join(err, store.Close())
}

func (c Config) backup(file string, out io.Writer) error {
	err := c.reach(request{Backup: true}, out,
		func(backup io.Reader) error {
			return persist.CopyBackup(backup, file, catalogue.New(c.Games).Verify)
		},
		func(l *lobby.Lobby) error { return folder(c.Data).backup(l, file) })
	if err != nil {
		return fmt.Errorf("no backup was written to %s: %w", file, words.Cause(err))
	}
	_, err = fmt.Fprintln(out, "Backed up to", file+". It holds the host keys, so keep it private.")
	return err
}
