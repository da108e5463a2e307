package sshapp

import (
	"fmt"
	"io"

	"github.com/arcade/arcade/sshapp/internal/audit"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/catalogue"
	"github.com/arcade/arcade/sshapp/internal/command"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// Admin runs one of the operator's commands on c.Data: through the server if
// one is running there, and else on the store itself.
func Admin(c Config, args []string, out io.Writer) error {
	return command.Admin{
		Out:       out,
		Prefix:    adminPrefix,
		Elsewhere: func() error { return c.forward(args, out) },
		Backup:    func(file string) error { return c.backup(file, out) },
		Restore:   func(file string, actor audit.Actor) error { return c.restore(file, actor, out) },
		By:        audit.Host,
	}.Run(args)
}

const adminPrefix = "arcade admin"

// forward has the server run a command, or without a server opens a back end for it.
func (c Config) forward(args []string, out io.Writer) error {
	server, err := c.dir().DialAdmin()
	if err != nil {
		return c.withBackend(c.dir().OpenStore, func(b *backend.Backend) error {
			return command.Admin{Backend: b, Out: out, Prefix: adminPrefix, By: audit.Host, Confirm: c.Confirm}.Run(args)
		})
	}
	defer server.Close()
	return server.Run(args, out, c.Confirm)
}

// runAdmin is the server's end of forward.
func (s *Server) runAdmin(args []string, out io.Writer, confirm func(string) bool) error {
	return command.Admin{Backend: s.backend, Out: out, Prefix: adminPrefix, By: audit.Host, Confirm: confirm, Running: true}.Run(args)
}

func (c Config) backup(file string, out io.Writer) error {
	modes, err := catalogue.New(c.Games)
	if err != nil {
		return err
	}
	if err := c.dir().Backup(file, modes.Verify); err != nil {
		return fmt.Errorf("no backup was written to %s: %w", file, words.Cause(err))
	}
	_, err = fmt.Fprintln(out, "Backed up to", file+". It holds the host keys, so keep it private.")
	return err
}

func (c Config) restore(file string, actor audit.Actor, out io.Writer) error {
	modes, err := catalogue.New(c.Games)
	if err != nil {
		return err
	}
	if err := c.dir().Restore(file, modes.Verify, c.Clock.Now(), out); err != nil {
		return err
	}
	return c.withBackend(c.dir().OpenStore, func(b *backend.Backend) error {
		b.Moderation.Restored(actor, file)
		return nil
	})
}
