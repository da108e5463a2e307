package transport

import (
	"slices"

	"charm.land/ssh"
	"charm.land/wish/v2"

	"github.com/arcade/arcade/sshapp/internal/base/panics"
)

// withMiddleware sets the steps that every session passes through, from the top down. A wish.Middleware takes the next handler and returns
// a handler that wraps it, as in net/http. Each step either calls the next or turns the session away, and cleans up once the later steps
// have returned.
//
// Two of Wish's own steps are missing on purpose. Its Bubble Tea middleware ties a program to the whole connection and
// trusts the window size that the client claims. Its rate limiter runs only after the handshake, which is the costly part.
func (s *Server) withMiddleware() ssh.Option {
	steps := []wish.Middleware{
		s.delayShutdown,
		s.openSession,
		s.recoverPanics,
		s.checkAccess,
		s.limitSessions,
		s.handOver,
	}
	slices.Reverse(steps) // Wish runs the last one first
	return wish.WithMiddleware(steps...)
}

// delayShutdown makes Close wait for the session, and takes no new session once Close has begun.
func (s *Server) delayShutdown(next ssh.Handler) ssh.Handler {
	return func(raw ssh.Session) {
		if !s.addClient() {
			wish.Fatalln(raw, "arcade: the arcade is closing for a moment")
			return
		}
		defer s.clients.Done()
		next(raw)
	}
}

// openedSession carries the arcade's Session down the chain, which can only pass on an ssh.Session.
type openedSession struct {
	ssh.Session
	arcade *Session
}

func sessionOf(raw ssh.Session) *Session { return raw.(openedSession).arcade }

// openSession gives the later steps a Session, and sends the client its exit status afterwards.
func (s *Server) openSession(next ssh.Handler) ssh.Handler {
	return func(raw ssh.Session) {
		session := s.newSession(raw)
		next(openedSession{raw, session})
		session.channel.connection.sessionEnded()
		session.flow.close()
		_ = raw.Exit(session.status) // the client may be gone
	}
}

// recoverPanics logs a panic, so that it ends one session and not the server.
func (s *Server) recoverPanics(next ssh.Handler) ssh.Handler {
	return func(raw ssh.Session) {
		defer panics.Contain(s.o.Log)
		next(raw)
	}
}

// checkAccess turns away a key that the operator's lists do not allow. It comes after authentication, because only here
// can a refusal give its reason.
func (s *Server) checkAccess(next ssh.Handler) ssh.Handler {
	return func(raw ssh.Session) {
		session := sessionOf(raw)
		if err := s.admit(session); err != nil {
			session.Refuse(err)
			return
		}
		defer s.forget(session)
		next(raw)
	}
}

// limitSessions turns a session away if the arcade is full, or if its address has too many.
func (s *Server) limitSessions(next ssh.Handler) ssh.Handler {
	return func(raw ssh.Session) {
		session := sessionOf(raw)
		if err := s.limiter.admitSession(session.Address, session.IsAdmin()); err != nil {
			session.Refuse(err)
			return
		}
		defer s.limiter.releaseSession(session.Address)
		next(raw)
	}
}

// handOver ends the chain by calling Options.Handle. Any step that needs to know the player belongs there,
// since this package knows only keys.
func (s *Server) handOver(ssh.Handler) ssh.Handler {
	return func(raw ssh.Session) {
		session := sessionOf(raw)
		session.status = s.o.Handle(session)
	}
}
