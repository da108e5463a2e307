package sshapp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// shutdownGrace is how long each stage of closing may wait for those who are slow.
const shutdownGrace = 1500 * time.Millisecond

// Server is an arcade on a listener.
type Server struct {
	config   Config
	connect  string
	listener net.Listener
	control  net.Listener // the admin socket, or nil
	store    *persist.Store
	lobby    *backend.Backend
	ssh      *ssh.Server
	gate     *gate
	metrics  *metrics
	access   atomic.Pointer[access]

	closing context.Context
	close   context.CancelCauseFunc
	clients sync.WaitGroup // connections and their sessions
	chores  sync.WaitGroup // backups and admin commands

	mu       sync.Mutex
	sessions map[*session]struct{}
	backups  Timer
	once     sync.Once
}

// NewServer opens the data folder, and takes over the listener if it succeeds.
// Its errors are worded for an operator.
func NewServer(c Config, listener net.Listener) (_ *Server, err error) {
	c.Title = words.Printable(c.Title)
	s := &Server{config: c, connect: words.Printable(c.connectCommand(listener.Addr())), listener: listener, sessions: map[*session]struct{}{}}
	if err := s.Reload(); err != nil {
		return nil, err
	}
	data := folder(c.Data)
	_, missing := os.Stat(data.database())
	if s.store, err = data.createStore(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.closeStore())
		}
	}()
	signers, made, err := data.loadHostKeys()
	if err != nil {
		return nil, err
	}
	if made && missing == nil {
		c.Log.Warn("there is a database but a host key was missing, so a new one was made; returning players will get a warning", "folder", data.hostKeys())
	}
	if s.ssh, err = s.newSSHServer(signers); err != nil {
		return nil, err
	}
	s.metrics = newMetrics(s)
	if s.lobby, err = c.openBackend(s.store, c.modes(), s.metrics); err == nil {
		err = s.lobby.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; bring a backup back with arcade admin restore FILE", data.database(), err)
	}
	s.closing, s.close = context.WithCancelCause(context.Background())
	s.gate = newGate(c.Limits, c.Log)
	s.listenForAdmin()
	s.planBackup(firstBackupDelay)
	return s, nil
}

func (s *Server) newSSHServer(signers []gossh.Signer) (*ssh.Server, error) {
	return wish.NewServer(
		// Both handlers let everyone in, and have no effects: the first runs on unproven offers too.
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }),
		wish.WithMiddleware(s.arcade),
		func(server *ssh.Server) error {
			for _, signer := range signers {
				server.AddHostKey(signer)
			}
			server.Version = "arcade"
			server.HandshakeTimeout = s.config.Limits.Handshake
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

// ConnectCommand returns what a player types to reach the arcade.
func (s *Server) ConnectCommand() string { return s.connect }

// HostKeys returns the public host keys, the preferred one first.
func (s *Server) HostKeys() (keys []gossh.PublicKey) {
	for _, signer := range s.ssh.HostSigners {
		keys = append(keys, signer.PublicKey())
	}
	return keys
}

// Serve accepts connections until Close is called.
func (s *Server) Serve() error {
	return s.accept(s.listener, &s.clients, s.handleConnection)
}

func (s *Server) accept(listener net.Listener, group *sync.WaitGroup, handle func(net.Conn)) error {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed) && s.closing.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		case err != nil: // most likely out of descriptors, which passes
			s.gate.tally(outcomeUnaccepted)
			time.Sleep(100 * time.Millisecond)
		case !s.enlist(group):
			_ = conn.Close()
		default:
			go func() {
				defer group.Done()
				defer s.contain()
				defer conn.Close()
				handle(conn)
			}()
		}
	}
}

// enlist adds one to a group that Close waits for, unless it is too late.
func (s *Server) enlist(group *sync.WaitGroup) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing.Err() != nil {
		return false
	}
	group.Add(1)
	return true
}

// contain is deferred by every goroutine that a client can cause.
func (s *Server) contain() {
	if cause := recover(); cause != nil {
		s.config.Log.Error("panic", "cause", fmt.Sprintf("%v\n%s", cause, debug.Stack()))
	}
}

// Reload reads the key files again, and ends the sessions that they no longer
// allow. If either cannot be read, both lists stay as they were.
func (s *Server) Reload() error {
	a, err := readAccess(s.config)
	if err != nil {
		return err
	}
	s.access.Store(a)
	s.mu.Lock()
	defer s.mu.Unlock()
	for session := range s.sessions {
		if a.check(session.fingerprint) != nil {
			session.dismiss("Your key is no longer on this arcade's list.")
		}
	}
	return nil
}

// Close tells the players, restores their terminals, keeps their runs for the
// next start, and returns within five seconds.
func (s *Server) Close() (err error) {
	s.once.Do(func() {
		s.mu.Lock()
		s.close(farewell{text: "The arcade is closing for a moment. Unfinished runs are kept."})
		s.backups.Stop()
		s.mu.Unlock()
		_ = s.listener.Close()
		if s.control != nil {
			_ = s.control.Close()
			_ = os.Remove(folder(s.config.Data).path(socketName))
		}
		finishes(&s.clients, 2*shutdownGrace) // each connection cuts itself off after one
		s.gate.close()
		err = s.lobby.Close()
		// All is committed, so a long backup need not hold up the exit.
		if finishes(&s.chores, shutdownGrace) {
			err = errors.Join(err, s.store.Close())
		}
	})
	return err
}

func (s *Server) closeStore() (err error) {
	if s.lobby != nil {
		err = s.lobby.Close()
	}
	return errors.Join(err, s.store.Close())
}

func finishes(group *sync.WaitGroup, within time.Duration) bool {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select {
	case <-done:
		return true
	case <-time.After(within):
		return false
	}
}
