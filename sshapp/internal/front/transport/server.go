// Package transport is the arcade's SSH server. It is built on Wish, and hands each session that it lets in to Options.Handle. It knows
// keys and addresses, but nothing of players or games.
//
// A client passes through four stages, each in a file of its own. In connection.go, its TCP connection is checked against the limits before
// the handshake. In server.go, Wish shakes hands and authenticates it, with or without a key. In channel.go, it opens a session channel and
// asks for a terminal and a command. In middleware.go, the session passes through a chain of Wish middleware, whose last step calls
// Options.Handle with a Session.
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

// shutdownGrace is how long a connection that is being closed stays open, so that its sessions can say goodbye.
const shutdownGrace = 1500 * time.Millisecond

// Options configure a Server.
type Options struct {
	HostKeys      []gossh.Signer
	Access        *Access
	ProxyFrom     []netip.Prefix // the relays whose PROXY protocol headers are trusted
	ProxyRequired bool           // refuse a relay's connection that has no header
	Limits        Limits
	Now           func() time.Time // the time by which a key's expiry is judged
	Log           *slog.Logger
	Ledger        *limit.Ledger  // limits what each address adds to the log
	Budgets       *limit.Budgets // is charged for the time spent on each address's packets
	// Handle serves a session that has been let in, and returns its exit status.
	Handle func(*Session) int
}

// Limits bound what one client, or all of them, can take.
type Limits struct {
	Sessions   int
	PerAddress int // connections, and sessions; 0 is no limit
	Channels   int // on one connection
	InputRate  int // bytes a second that one session may send

	Handshake time.Duration // time allowed for the handshake, and for a connection to go without a session
	Stall     time.Duration // time allowed for a blocked write, or for the answer to a keepalive
}

// Server accepts SSH connections and runs their sessions. It is safe for concurrent use.
type Server struct {
	o       Options
	ssh     *ssh.Server
	limiter *connLimiter
	// headerless limits the warning about a relay that sends no PROXY header to one a minute.
	headerless rate.Sometimes
	refusing   atomic.Int64 // how many refused connections are still being told the reason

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

// Serve accepts connections until the listener is closed. It returns nil if Close was called first, and the listener's error otherwise.
//
// It takes the place of the library's own accept loop, so that a connection can be refused before its handshake.
func (s *Server) Serve(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed) && s.closing.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		case err != nil: // most likely the process is out of file descriptors for the moment
			s.limiter.countFailure(AcceptError)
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

// addClient adds a connection or a session to those that Close waits for. It reports false if Close has already begun.
func (s *Server) addClient() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing.Err() != nil {
		return false
	}
	s.clients.Add(1)
	return true
}

// admit checks a session against the key lists, and adds it to s.sessions. It does both under one lock, so that SetAccess cannot miss a
// session that the old lists let in.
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

// SetAccess replaces the rules for who may connect, and ends the sessions that the new rules do not allow.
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

// Access returns the current rules for who may connect.
func (s *Server) Access() *Access { return s.access.Load() }

// ErrClosing is the cause with which Close ends a session's context.
var ErrClosing = errors.New("the server is closing")

// Sessions returns the number of open sessions.
func (s *Server) Sessions() int { return s.limiter.openSessions() }

// Failures returns how many connections have failed in the given way since the server started.
func (s *Server) Failures(f Failure) int { return s.limiter.failures(f) }

// Close ends every session, refuses new ones, and waits up to three seconds for the connections to close. The caller closes the listener
// afterwards.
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
	case <-time.After(2 * shutdownGrace): // closeSoon cuts each connection off after half of this
	}
	s.limiter.close()
}

// newSSHServer configures Wish. Authentication accepts every key, and clients without a key too, because a failed authentication gives the
// client no reason. The checkAccess middleware decides who may stay.
func (s *Server) newSSHServer() (*ssh.Server, error) {
	return wish.NewServer(
		// This handler also runs for keys that the client offers but never proves, so it must not record who the client is. The proven key
		// is read later, from ssh.Session.PublicKey.
		wish.WithPublicKeyAuth(func(ctx ssh.Context, _ ssh.PublicKey) bool {
			if p := ctx.Permissions(); p.Extensions == nil {
				p.Extensions = map[string]string{}
			}
			ctx.Permissions().Extensions["no-touch-required"] = "" // accept a hardware key that was not touched
			return true
		}),
		// A guest gets in by an empty password or by keyboard-interactive with no questions, since some clients know only one of the two. A
		// real password can only have been meant for another server, and is refused.
		wish.WithPasswordAuth(func(_ ssh.Context, password string) bool { return password == "" }),
		wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }),
		s.withMiddleware(),
		// An ssh.Option is a plain function, so the settings for which Wish has no helper are made directly on the server.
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
			// These replace the library's default handlers, so port forwarding and subsystems are refused.
			server.ChannelHandlers = map[string]ssh.ChannelHandler{"session": s.handleChannel}
			server.RequestHandlers = map[string]ssh.RequestHandler{}
			server.SubsystemHandlers = map[string]ssh.SubsystemHandler{}
			return nil
		},
	)
}
