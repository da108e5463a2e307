package sshapp

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/datadir"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/command"
)

// Admin runs one of the operator's commands, as "arcade admin" does, on the data folder c.Data, and writes its output to out. If a server
// is running on that folder, the command goes through the server. Otherwise Admin opens the store itself.
func Admin(c Config, args []string, out io.Writer) error {
	return AdminIn(func() (string, error) { return c.Data, nil }, c, args, out)
}

// AdminIn is like Admin, but uses the data folder that findData returns. It calls findData only for a command that needs a store, so that
// help and checking a backup still work when no folder can be chosen.
func AdminIn(findData func() (string, error), c Config, args []string, out io.Writer) error {
	datadir.RemoveAbandonedCopies() // a service cannot do this when it starts, since it has another user and its own /tmp
	inFolder := func(run func() error) (err error) {
		if c.Data, err = findData(); err != nil {
			return err
		}
		return run()
	}
	console := datadir.Console{Out: out, Confirm: c.Confirm, Progress: c.Progress}
	admin := adminOn(nil, console)
	admin.Elsewhere = func() error { return inFolder(func() error { return c.forward(args, console) }) }
	admin.Backup = func(file string) error { return inFolder(func() error { return c.backup(file, out) }) }
	admin.SendBackup = func(to string) error { return inFolder(func() error { return c.sendBackup(to, out) }) }
	admin.Restore = func(file string, actor audit.Actor) error {
		return inFolder(func() error { return c.restore(file, actor, out) })
	}
	admin.CheckBackup = func(file string) error { return c.checkBackup(file, out) }
	return admin.Run(args)
}

// Running reports whether a server is running on a data folder, and answers the operator's commands.
func Running(data string) bool { return datadir.Dir(data).Served() }

func adminOn(b *backend.Backend, c datadir.Console) command.Admin {
	return command.Admin{Backend: b, Out: c.Out, Confirm: c.Confirm, Progress: c.Progress, Prefix: "arcade admin", By: audit.Host}
}

// forward sends an admin command to the running server. If there is no server, it opens a back end and runs the command itself.
func (c Config) forward(args []string, console datadir.Console) error {
	server, err := c.dir().DialAdmin()
	if err != nil && command.NeedsServer(args[0]) {
		return fmt.Errorf("no server answers on %s: %w", c.Data, err)
	}
	if err != nil {
		return c.withBackend(c.dir().OpenStore, func(b *backend.Backend) error { return adminOn(b, console).Run(args) })
	}
	defer server.Close()
	return server.Run(args, console)
}

// runAdmin runs, in the server, an admin command that forward has sent through the admin socket.
func (s *Server) runAdmin(args []string, console datadir.Console) error {
	admin := adminOn(s.backend, console)
	admin.Running, admin.Reload = true, func() (string, error) {
		err := s.Reload()
		return s.Access(), err
	}
	return admin.Run(args)
}

func (c Config) pass() (persist.Pass, error) {
	modes, err := catalogue.New(c.Games)
	return backend.NewPass(modes, words.Progress(c.Progress)), err
}

func (c Config) backup(file string, out io.Writer) error {
	pass, err := c.pass()
	if err != nil {
		return err
	}
	if datadir.IsStream(file) {
		counts, err := c.dir().BackupTo(out, pass)
		if err == nil && c.Notice != nil {
			c.Notice("backed up " + c.contents(counts))
		}
		return err
	}
	counts, err := c.dir().Backup(file, pass)
	if err != nil {
		return fmt.Errorf("no backup was written to %s: %w", file, words.Cause(err))
	}
	_, err = fmt.Fprintf(out, "Backed up to %s: %s. It holds the host keys, so keep it private.\n", file, c.contents(counts))
	return err
}

// sendBackup pipes a backup to a shell command, which writes to out and to this process's standard error.
func (c Config) sendBackup(to string, out io.Writer) error {
	pass, err := c.pass()
	if err != nil {
		return err
	}
	shell := exec.Command("/bin/sh", "-c", to)
	shell.Stdout, shell.Stderr = out, os.Stderr
	counts, err := c.dir().SendBackup(shell, pass, c.Clock, func() error {
		if c.Progress == nil {
			return nil
		}
		return c.Progress("")
	})
	if err == nil {
		_, err = fmt.Fprintf(out, "Sent a backup: %s.\n", c.contents(counts))
	}
	return err
}

func (c Config) contents(counts persist.Counts) string {
	return fmt.Sprintf("%s and %s of %s", words.Count(counts.Players, "players"), words.Count(counts.Runs, "runs"), c.dir().StorePath())
}

func (c Config) restore(file string, actor audit.Actor, out io.Writer) error {
	pass, err := c.pass()
	if err != nil {
		return err
	}
	backup, err := datadir.OpenBackup(file, c.input(), pass)
	if err != nil {
		return err
	}
	defer backup.Close()
	if err := c.dir().Restore(backup, pass, c.Clock.Now(), out); err != nil {
		return err
	}
	return c.withBackend(c.dir().OpenStore, func(b *backend.Backend) error {
		b.Moderation.Restored(actor, backup.Name)
		return nil
	})
}

func (c Config) input() io.Reader { return cmp.Or[io.Reader](c.Input, strings.NewReader("")) }

func (c Config) checkBackup(file string, out io.Writer) error {
	pass, err := c.pass()
	if err != nil {
		return err
	}
	backup, err := datadir.OpenBackup(file, c.input(), pass)
	if err != nil {
		return err
	}
	defer backup.Close()
	counts, keys, err := backup.Check(pass)
	if err != nil {
		return fmt.Errorf("%s failed the check: %w", backup.Name, err)
	}
	_, err = fmt.Fprintf(out, "ok: %s can be restored, and has %s, %s and %s\n", backup.Name,
		words.Count(counts.Players, "players"), words.Count(counts.Runs, "runs"), words.Count(keys, "host keys"))
	return err
}
