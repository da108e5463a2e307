package sshapp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/command"
	"github.com/arcade/arcade/sshapp/internal/front/transport"
	"github.com/arcade/arcade/sshapp/internal/front/tui"
)

// serve takes an SSH session to the back end, its command, and then its screen.
func (s *Server) serve(session *transport.Session) (status int) {
	visitor, err := s.backend.Arrive(accounts.Arrival{
		Fingerprint: session.Fingerprint, Address: session.Address, Admin: session.Admin, Dismiss: session.Dismiss,
	})
	if err != nil {
		session.Refuse(words.ForPlayer(err))
		return 1
	}
	defer s.backend.Leave(visitor)
	session.Welcome(visitor.Name())

	player := command.Player{
		Backend: s.backend, Visitor: visitor, Out: session.Out,
		Terminal: session.Terminal, Title: s.config.Title, Address: s.address,
	}
	if session.Terminal {
		player.Confirm, player.Progress = session.Confirm, session.Progress
	}
	destination, err := player.Run(session.Context(), session.Command)
	if err != nil && !visitor.Admin {
		err = words.ForPlayer(err)
	}
	if err != nil {
		words.Complain(session.Errors, err)
	}
	if destination == nil {
		return command.Status(err)
	}
	exit := tui.Run(session.Context(), tui.Options{
		Backend: s.backend, Visitor: visitor, Device: session.Device(visitor.Client), Destination: *destination,
		Title: s.config.Title, Address: s.address, IdleTimeout: s.config.Limits.Idle, InputRate: s.config.Limits.InputRate,
	})
	last := transport.Farewell{Text: exit.Farewell}
	if exit.Panic != nil {
		s.config.Log.Error("a session panicked", "cause", exit.Panic)
		last.Status = 1
	}
	if cause := context.Cause(session.Context()); errors.Is(cause, transport.ErrClosing) {
		last.Text = strings.TrimSpace("The arcade is closing for a moment. " + s.backend.Suspend(visitor) + "\n\n" + exit.Room)
	} else {
		errors.As(cause, &last)
	}
	if last.Text != "" {
		_, _ = fmt.Fprintln(session.Out, last.Text) // the connection may be gone
	}
	return last.Status
}
