// Package transport is the SSH side of the arcade: connections, channels,
// limits and flow control. It hands each session on with a proven key.
package transport

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
)

// shutdownGrace is how long a connection that is being closed may take over its last words.
const shutdownGrace = 1500 * time.Millisecond

// Options describe a server.
type Options struct {
	HostKeys      []gossh.Signer
	Access        *Access
	ProxyFrom     []netip.Prefix // the relays whose PROXY headers are believed
	ProxyRequired bool
	Limits        Limits
	Now           func() time.Time // for when keys expire
	Log           *slog.Logger
	Ledger        *limit.Ledger
	Budgets       *limit.Budgets
	// Handle serves a session that has been let in, and returns its exit status.
	Handle func(*Session) int
}

// Limits bound what one client, or all of them, can take.
type Limits struct {
	Sessions   int
	PerAddress int // connections, and sessions; 0 is no limit
	Channels   int // on one connection
	InputRate  int // bytes a second that one session may type

	Handshake time.Duration // also how long a connection may go without a session
	Stall     time.Duration // a blocked write, or an unanswered keepalive
}

// Server is safe for concurrent use.
type Server struct {
	o       Options
	ssh     *ssh.Server
	limiter *connLimiter
	// headerless warns once a minute of a relay that sends no PROXY header.
	headerless rate.Sometimes
	refusing   atomic.Int64 // connections that are being told why

	closing context.Context
	close   context.CancelCauseFunc
	clients sync.WaitGroup // connections and their sessions

	access atomic.Pointer[Access]

	mu       sync.Mutex
	sessions map[*Session]struct{}
}

// NewServer returns a server that has no connections yet.
func NewServer(o Options) (_ *Server, err error) {
	s := &Server{o: o, limiter: newConnLimiter(o.Limits, o.Log), sessions: map[*Session]struct{}{}}
	s.access.Store(o.Access)
	s.headerless.Interval = time.Minute
	s.closing, s.close = context.WithCancelCause(context.Background())
	s.ssh, err = s.newSSHServer()
	return s, err
}

// Serve accepts connections until the listener is closed. After Close that is no error.
func (s *Server) Serve(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed) && s.closing.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		case err != nil: // most likely out of descriptors, which passes
			s.limiter.tally(AcceptError)
			time.Sleep(100 * time.Millisecond)
		case !s.addClient():
			_ = conn.Close()
		default:
			go func() {
				defer s.clients.Done()
				defer panics.Contain(s.o.Log)
				defer conn.Close()
				s.handleConnection(conn)
			}()
		}
	}
}

// addClient counts one more for Close to wait for, unless it is too late.
func (s *Server) addClient() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing.Err() != nil {
		return false
	}
	s.clients.Add(1)
	return true
}

// admit checks a session against the key lists, and remembers it. It does both under one lock, so that SetAccess cannot miss it.
func (s *Server) admit(session *Session) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.Access().check(session.Fingerprint, session.keyUse())
	if err == nil {
		s.sessions[session] = struct{}{}
	}
	return err
}

func (s *Server) forget(session *Session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.sessions, session)
}

// SetAccess changes who may come in, and ends the sessions of those who may no longer.
func (s *Server) SetAccess(a *Access) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.access.Store(a)
	for session := range s.sessions {
		if a.check(session.Fingerprint, session.keyUse()) != nil {
			session.Dismiss("Your key is no longer on this arcade's list.")
		}
	}
}

// Access returns who may come in.
func (s *Server) Access() *Access { return s.access.Load() }

// ErrClosing is the cause with which Close ends a session's context.
var ErrClosing = errors.New("the server is closing")

// Sessions returns how many are open.
func (s *Server) Sessions() int { return s.limiter.openSessions() }

// Failures returns how many connections have come to nothing in one way.
func (s *Server) Failures(f Failure) int { return s.limiter.count(f) }

// Close ends every session, and takes no more. It waits for
// three seconds at most. Close the listener afterwards.
func (s *Server) Close() {
	s.mu.Lock()
	s.close(ErrClosing)
	s.mu.Unlock()
	done := make(chan struct{})
	go func() {
		s.clients.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(2 * shutdownGrace): // each connection cuts itself off after one
	}
	s.limiter.close()
}

func (s *Server) newSSHServer() (*ssh.Server, error) {
	return wish.NewServer(
		// The handlers have no effects on anyone's identity: the first runs on unproven offers too.
		wish.WithPublicKeyAuth(func(ctx ssh.Context, _ ssh.PublicKey) bool {
			if p := ctx.Permissions(); p.Extensions == nil {
				p.Extensions = map[string]string{}
			}
			ctx.Permissions().Extensions["no-touch-required"] = "" // holding a security key is proof enough
			return true
		}),
		// Some clients know no other way in without a key. A real password is someone's mistake, and is refused.
		wish.WithPasswordAuth(func(_ ssh.Context, password string) bool { return password == "" }),
		wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }),
		s.withMiddleware(),
		func(server *ssh.Server) error {
			for _, signer := range s.o.HostKeys {
				server.AddHostKey(signer)
			}
			server.Version = "arcade"
			server.HandshakeTimeout = s.o.Limits.Handshake
			server.ConnCallback = func(ctx ssh.Context, conn net.Conn) net.Conn {
				ctx.SetValue(connectionKey{}, conn)
				return conn
			}
			server.ServerConfigCallback = func(ctx ssh.Context) *gossh.ServerConfig {
				return &gossh.ServerConfig{AuthLogCallback: func(_ gossh.ConnMetadata, _ string, err error) {
					if err == nil {
						ctx.Value(connectionKey{}).(*connection).authenticated()
					}
				}}
			}
			// With these alone, forwarding and subsystems do not exist.
			server.ChannelHandlers = map[string]ssh.ChannelHandler{"session": s.handleChannel}
			server.RequestHandlers = map[string]ssh.RequestHandler{}
			server.SubsystemHandlers = map[string]ssh.SubsystemHandler{}
			return nil
		},
	)
}
