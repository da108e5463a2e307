package sshapp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/command"
	"github.com/arcade/arcade/sshapp/internal/front/text"
	"github.com/arcade/arcade/sshapp/internal/front/transport"
	"github.com/arcade/arcade/sshapp/internal/front/ui"
)

// serve handles an SSH session, and returns its exit status. It announces the visitor to the back end, runs the session's command, and then
// opens the screen that the command asks for, if any.
func (s *Server) serve(session *transport.Session) (status int) {
	visitor, err := s.backend.Arrive(accounts.Arrival{
		Fingerprint: session.Fingerprint, Address: session.Address, HasAdminKey: session.IsAdmin, Dismiss: session.Dismiss,
	})
	if err != nil {
		session.Refuse(words.ForPlayer(err))
		return 1
	}
	defer s.backend.Leave(visitor)
	session.Welcome(visitor.Name())

	player := command.Player{
		Backend: s.backend, Visitor: visitor, Out: session.Out,
		Terminal: session.Terminal, Title: s.config.Title, Address: s.addressFor(session),
	}
	player.ByText = strings.TrimSpace(session.Command) == "" && (session.WantsText() || visitor.Settings().Text)
	if session.Terminal {
		player.Ask, player.Progress = session.Ask, session.Progress
	}
	destination, err := player.Run(session.Context(), session.Command)
	if err != nil && !visitor.Admin() {
		err = words.ForPlayer(err)
	}
	if err != nil {
		words.Complain(session.Errors, err)
	}
	if destination == nil {
		return command.Status(err)
	}
	exit := s.play(session, player, *destination)
	last := transport.Farewell{Text: exit.Farewell}
	if exit.Panic != nil {
		s.config.Log.Error("a session panicked", "cause", exit.Panic)
		last = transport.Farewell{Text: "Sorry: something broke in the arcade. It has been logged.", Status: 1}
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

// play runs the interactive arcade, as lines of text or on a full screen, until the player leaves.
func (s *Server) play(session *transport.Session, p command.Player, to ui.Destination) ui.Exit {
	limits := s.config.Limits
	if p.ByText {
		return ui.Exit{Panic: text.Run(session.Context(), text.Options{
			Commands: p, Input: session.Input(), Echo: session.Terminal, Width: session.Width,
			Destination: to, IdleTimeout: limits.Idle,
		})}
	}
	return ui.Run(session.Context(), ui.Options{
		Backend: s.backend, Visitor: p.Visitor, Device: session.Device(p.Visitor.Client), Destination: to,
		Title: s.config.Title, Address: p.Address, IdleTimeout: limits.Idle, InputRate: limits.InputRate,
	})
}
