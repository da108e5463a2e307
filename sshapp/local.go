package sshapp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	xterm "golang.org/x/term"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/tui"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// PlayLocal plays in a terminal of this machine until the player leaves or ctx
// ends, with a store of its own in c.Data. An empty mode opens the lobby.
func PlayLocal(ctx context.Context, c Config, mode string, in, out *os.File) error {
	var destination tui.Destination
	if mode != "" {
		var err error
		if destination.Mode, err = c.modes().Mode(mode); err != nil {
			return words.UsageError{Message: err.Error()}
		}
	}
	if !xterm.IsTerminal(int(in.Fd())) || !xterm.IsTerminal(int(out.Fd())) {
		return errors.New("play needs a terminal for its input and its output")
	}
	return c.withBackend(folder(c.Data).createStore, func(l *backend.Backend) error {
		if err := l.Start(); err != nil {
			return err
		}
		visitor, err := l.Accounts.Arrive(accounts.Arrival{Fingerprint: "local", Dismiss: func(string) {}})
		if err != nil {
			return err
		}
		defer l.Leave(visitor)
		return runInTerminal(ctx, in, out, tui.Options{Backend: l, Visitor: visitor, Destination: destination, Title: c.Title, InputRate: c.Limits.InputRate})
	})
}

func runInTerminal(ctx context.Context, in, out *os.File, o tui.Options) error {
	cooked, err := xterm.MakeRaw(int(in.Fd()))
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	o.Input, o.Output, o.Abilities = in, out, term.Detect(os.Environ())
	o.Ready = func() bool { return true }
	go onResize(ctx, o.Visitor.Client.Signal.Notify)
	o.Window = func() games.Size {
		width, height, _ := xterm.GetSize(int(out.Fd())) // an unknown size counts as 80×24
		return term.Clamp(width, height)
	}
	exit := tui.Run(ctx, o)
	if err = xterm.Restore(int(in.Fd()), cooked); exit.Panic != "" {
		return fmt.Errorf("something broke: %s", exit.Panic)
	}
	return err
}

func onResize(ctx context.Context, do func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGWINCH)
	defer signal.Stop(signals)
	for {
		select {
		case <-signals:
			do()
		case <-ctx.Done():
			return
		}
	}
}
