package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/arcade/arcade/cmd/arcade/setup"
)

const setupHelp = `Installs the arcade as a service on Debian or Ubuntu, or upgrades it to this binary. It says what it will do first.
A second run changes only what differs.

  sudo ./arcade setup                 install, start, and print the line for your friends
  sudo arcade setup --port 22         move this machine's own sshd aside, in two runs
  sudo arcade setup --backup COMMAND  pipe a checked backup to a command each day
  sudo arcade setup --check           examine the service`

func setupCommand() *cobra.Command {
	var o setup.Options
	var check, undo bool
	c := &cobra.Command{
		Use: "setup [flags]", Short: "install the arcade as a service on this machine", Long: setupHelp, Args: atMost(0),
		RunE: func(c *cobra.Command, _ []string) error {
			if err := checkSetupFlags(c.Flags(), o); err != nil {
				return err
			}
			machine, err := setup.Local(strings.Fields(describeVersion())[1])
			if err != nil {
				return err
			}
			// A dropped login must not kill setup halfway, since it has steps to undo.
			ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGPIPE)
			defer stop()
			if !check && !o.DryRun {
				lock, err := machine.Lock(ctx)
				if err != nil {
					return err
				}
				defer func() { _ = lock.Close() }() // the file holds nothing
			}
			switch {
			case check:
				return machine.Check(ctx)
			case undo:
				return machine.Undo(ctx, o)
			case o.Port != 0:
				return machine.TakePort22(ctx, o)
			default:
				return machine.Install(ctx, o)
			}
		},
	}
	flags := c.Flags()
	flags.StringVar(&o.Host, "host", "", "the `NAME` that players type")
	flags.StringVar(&o.TimeZone, "timezone", "", "the `AREA/CITY` in which days begin")
	flags.StringVar(&o.AdminKeys, "admin-keys", "", "a `FILE` of the public keys that may run admin over SSH; it is copied")
	flags.StringVar(&o.Backup, "backup", "", "a shell `COMMAND` that gets a backup on its standard input each day")
	flags.IntVar(&o.Port, "port", 0, "give the arcade this `PORT`, which must be 22")
	flags.IntVar(&o.SSHDPort, "sshd-port", 0, "the `PORT` to which sshd moves (default 2200)")
	flags.BoolVar(&undo, "undo", false, "give port 22 back to sshd")
	flags.BoolVar(&check, "check", false, "examine the service, and say how to mend what is wrong")
	flags.BoolVar(&o.Yes, "yes", false, "ask nothing, and take the usual answers")
	flags.BoolVar(&o.DryRun, "dry-run", false, "say what would be done, and change nothing")
	return c
}

// checkSetupFlags refuses flags that belong to different jobs, and values that mean nothing.
func checkSetupFlags(flags *pflag.FlagSet, o setup.Options) (err error) {
	jobs := map[string]string{
		"host": "install", "timezone": "install", "admin-keys": "install", "backup": "install",
		"port": "port", "sshd-port": "port", "undo": "undo", "check": "check",
	}
	var first string
	flags.Visit(func(f *pflag.Flag) {
		switch job := jobs[f.Name]; {
		case job == "":
		case strings.TrimSpace(f.Value.String()) == "":
			err = usageError("--" + f.Name + " is empty; give it a value, or leave it out")
		case first == "":
			first = f.Name
		case job != jobs[first]:
			err = usageError(fmt.Sprintf("--%s and --%s are separate steps; run setup once for each", first, f.Name))
		}
	})
	switch {
	case err != nil:
		return err
	case jobs[first] == "port" && o.Port != 22:
		return usageError("setup moves the arcade only with --port 22; for other ports, set ARCADE_LISTEN in /etc/arcade/arcade.env")
	case flags.Changed("sshd-port") && (o.SSHDPort < 1 || o.SSHDPort > 65535 || o.SSHDPort == 22):
		return usageError("--sshd-port takes a port from 1 to 65535, other than 22")
	default:
		return nil
	}
}
