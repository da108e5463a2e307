package sshapp

import (
	"context"
	"errors"
	"os"

	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/base/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/tui"
)

// PlayLocal plays in a terminal of this machine until the player leaves or ctx
// ends, with a store of its own in c.Data. An empty mode opens the lobby.
func PlayLocal(ctx context.Context, c Config, mode string, in, out *os.File) error {
	modes, err := catalogue.New(c.Games)
	if err != nil {
		return err
	}
	var destination tui.Destination
	if mode != "" {
		destination.Mode, err = modes.Mode(mode)
		if err != nil {
			return words.UsageError{Message: err.Error()}
		}
	}
	if !term.IsTerminal(in) || !term.IsTerminal(out) {
		return errors.New("play needs a terminal for its input and its output")
	}
	return c.withBackend(c.dir().CreateStore, func(b *backend.Backend) error {
		if err := b.Start(); err != nil {
			return err
		}
		visitor, err := b.Arrive(accounts.Arrival{Fingerprint: "local", Dismiss: func(string) {}})
		if err != nil {
			return err
		}
		defer b.Leave(visitor)
		device, restore, err := term.OpenLocal(in, out, visitor.Client.Signal.Notify)
		if err != nil {
			return err
		}
		exit := tui.Run(ctx, tui.Options{
			Backend: b, Visitor: visitor, Device: device, Destination: destination, Title: c.Title, InputRate: c.Limits.InputRate,
		})
		return errors.Join(restore(), exit.Panic)
	})
}
