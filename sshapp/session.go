package sshapp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/command"
	"github.com/arcade/arcade/sshapp/internal/keyfile"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/tui"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// farewell is the cause with which the server ends a session.
type farewell struct {
	text   string
	status int
}

func (f farewell) Error() string { return f.text }

// session is a command or a screen on a channel.
type session struct {
	*channel
	server      *Server
	line        *line
	fingerprint string
	out, errors io.Writer
}

// arcade is the Wish middleware that serves every session. Wish's own for
// Bubble Tea ties a program to the connection, and trusts the window's size.
func (s *Server) arcade(ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		status := 1
		defer func() { _ = sess.Exit(status) }()
		defer s.contain()
		if !s.enlist(&s.clients) {
			return
		}
		defer s.clients.Done()

		ctx := sess.Context().(channelContext)
		c := ctx.channel
		x := &session{channel: c, server: s, line: newLine(ctx.Value(ssh.ContextKeyConn).(gossh.Conn), s.config.Limits.Stall, c.connection.hangUp)}
		if key := sess.PublicKey(); key != nil { // the one that was proven, not one that was only offered
			x.fingerprint = keyfile.Fingerprint(key)
		}
		x.out, x.errors = x.line.guard(c.raw), x.line.guard(c.raw.Stderr())
		if c.terminal {
			x.out, x.errors = withReturns(x.out), withReturns(x.errors)
		}
		defer x.line.close()
		status = x.run(sess)
	}
}

func (x *session) run(sess ssh.Session) (status int) {
	first := x.connection.sessionBegan()
	defer x.connection.sessionEnded()
	visitor, leave, err := x.admit()
	if first {
		x.log(sess.Context().ClientVersion(), visitor, err)
	}
	if err != nil {
		words.Complain(x.errors, err)
		return 1
	}
	defer leave()

	player := command.Player{Backend: x.server.lobby, Visitor: visitor, Out: x.out, Terminal: x.terminal, Title: x.server.config.Title, Connect: x.server.connect}
	destination, err := player.Run(sess.RawCommand())
	if err != nil {
		words.Complain(x.errors, err)
	}
	if destination == nil {
		return command.Status(err)
	}
	last := x.show(visitor, *destination, append(sess.Environ(), "TERM="+x.termName))
	if last.text != "" {
		_, _ = fmt.Fprintln(x.out, last.text) // the line may be gone
	}
	return last.status
}

func (x *session) log(client string, visitor *accounts.Visitor, refusal error) {
	log := x.server.config.Log.With("address", x.connection.address.String(), "key", x.fingerprint, "client", strings.Trim(fmt.Sprintf("%+.60q", client), `"`))
	if refusal != nil {
		log.Info("connection refused", "reason", refusal.Error())
	} else {
		log.Info("connection", "player", visitor.Name())
	}
}

func (x *session) admit() (visitor *accounts.Visitor, leave func(), err error) {
	s, address := x.server, x.connection.address
	s.mu.Lock()
	access := s.access.Load()
	admin := access.isAdmin(x.fingerprint)
	switch err = access.check(x.fingerprint); {
	case err != nil:
	case len(s.sessions) >= s.config.Limits.Sessions && !admin:
		err = errors.New("the arcade is full; try again in a few minutes")
	case !s.gate.countSession(address, +1):
		err = errors.New("there are too many sessions from your address; close one first")
	default:
		s.sessions[x] = struct{}{}
	}
	s.mu.Unlock()
	if err != nil {
		return nil, nil, err
	}
	release := func() {
		s.gate.countSession(address, -1)
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.sessions, x)
	}
	if visitor, err = s.lobby.Accounts.Arrive(accounts.Arrival{Fingerprint: x.fingerprint, Address: address, Admin: admin, Dismiss: x.dismiss}); err != nil {
		release()
		return nil, nil, err
	}
	return visitor, func() {
		defer release()
		s.lobby.Leave(visitor)
	}, nil
}

// dismiss closes the socket too, so that a client that sleeps cannot stay.
func (x *session) dismiss(reason string) {
	x.end(farewell{text: reason, status: 1})
	x.connection.closeSoon()
}

func (x *session) show(visitor *accounts.Visitor, destination tui.Destination, environ []string) (last farewell) {
	config := x.server.config
	x.screen.Store(visitor.Client)
	x.line.cleared = visitor.Client.Signal.Notify
	exit := tui.Run(x.life, tui.Options{
		Backend: x.server.lobby, Visitor: visitor, Destination: destination,
		Title: config.Title, Connect: x.server.connect, IdleTimeout: config.Limits.Idle, InputRate: config.Limits.InputRate,
		Input: &x.input, Output: x.line.frames(x.raw), Abilities: term.Detect(environ),
		Window: func() games.Size { return *x.window.Load() }, Ready: x.line.ready,
	})
	if errors.As(context.Cause(x.life), &last) {
		return last
	}
	if exit.Panic != "" {
		config.Log.Error("a session panicked", "cause", exit.Panic)
		last.status = 1
	}
	last.text = exit.Farewell
	return last
}
