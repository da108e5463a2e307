package sshapp

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/command"
	"github.com/arcade/arcade/sshapp/internal/front/text"
	"github.com/arcade/arcade/sshapp/internal/front/ui"
)

// PlayLocal runs the arcade in a terminal of this machine, with no server, until the player leaves or ctx ends. It keeps its store in
// c.Data. Mode names the game mode to start, or is empty to open the lobby.
func PlayLocal(ctx context.Context, c Config, mode string, in, out *os.File) error {
	first, err := c.modeNamed(mode)
	if err != nil {
		return err
	}
	if !term.IsTerminal(in) || !term.IsTerminal(out) {
		return errors.New("play needs a terminal for its input and its output, or --text")
	}
	return c.withLocalPlayer(func(b *backend.Backend, visitor *accounts.Visitor) error {
		if term.WantsText(os.Environ()) || visitor.Settings().Text {
			return c.runText(ctx, b, visitor, first, in, out)
		}
		device, restore, err := term.OpenLocal(in, out, visitor.Client.Resized.Notify)
		if err != nil {
			return err
		}
		exit := ui.Run(ctx, ui.Options{
			Backend: b, Visitor: visitor, Device: device, Destination: ui.Destination{Mode: first}, Title: c.Title, InputRate: c.Limits.InputRate,
		})
		err = errors.Join(restore(), exit.Panic)
		if exit.Farewell != "" {
			fmt.Fprintln(out, exit.Farewell)
		}
		return err
	})
}

// PlayText is like PlayLocal, but plays in plain lines of text, and needs no terminal.
func PlayText(ctx context.Context, c Config, mode string, in, out *os.File) error {
	first, err := c.modeNamed(mode)
	if err != nil {
		return err
	}
	return c.withLocalPlayer(func(b *backend.Backend, visitor *accounts.Visitor) error {
		return c.runText(ctx, b, visitor, first, in, out)
	})
}

func (c Config) runText(ctx context.Context, b *backend.Backend, visitor *accounts.Visitor, first *games.Mode, in, out *os.File) error {
	o := text.Options{
		Commands: command.Player{Backend: b, Visitor: visitor, Out: out, Terminal: term.IsTerminal(in), Title: c.Title},
		Input:    in, Destination: ui.Destination{Mode: first},
	}
	if !term.IsTerminal(in) || !term.IsTerminal(out) {
		return text.Run(ctx, o)
	}
	device, restore, err := term.OpenLocal(in, out, func() {})
	if err != nil {
		return err
	}
	o.Echo, o.Width, o.Commands.Out = true, func() int { return device.Window().W }, term.WithReturns(out)
	return errors.Join(text.Run(ctx, o), restore())
}

// modeNamed returns the game mode with the given name, or nil if the name is empty.
func (c Config) modeNamed(name string) (*games.Mode, error) {
	modes, err := catalogue.New(c.Games)
	if err != nil || name == "" {
		return nil, err
	}
	mode, err := modes.Mode(name)
	if err != nil {
		return nil, words.UsageError{Message: err.Error()}
	}
	return mode, nil
}

func (c Config) withLocalPlayer(play func(*backend.Backend, *accounts.Visitor) error) error {
	return c.withBackend(c.dir().CreateStore, func(b *backend.Backend) error {
		b.Clock.TrustMachine()
		if err := b.Start(); err != nil {
			return err
		}
		visitor, err := b.Arrive(accounts.Arrival{Fingerprint: "local", Dismiss: func(string) {}})
		if err != nil {
			return err
		}
		defer b.Leave(visitor)
		return play(b, visitor)
	})
}
