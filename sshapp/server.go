package sshapp

import (
	"cmp"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/datadir"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/metrics"
	"github.com/arcade/arcade/sshapp/internal/front/transport"
	"github.com/arcade/arcade/sshapp/internal/front/web"
	"github.com/arcade/arcade/sshapp/internal/front/webhook"
)

// choresGrace is how long Close waits for a backup or an admin command that is still running.
const choresGrace = 1500 * time.Millisecond

// webhookGrace is how long, counted from its start, Close waits for a post to the webhook.
const webhookGrace = 3 * time.Second

// Server serves an arcade over SSH on a listener. It also provides the handlers for the web site and the metrics.
type Server struct {
	config   Config
	address  words.Address
	listener net.Listener
	hostKeys []gossh.Signer

	store     *persist.Store
	backend   *backend.Backend
	transport *transport.Server
	metrics   *metrics.Metrics
	socket    *datadir.AdminSocket
	backups   *clock.Repeater
	webhook   *webhook.Poster
	closing   sync.Once

	warnedOfAddress sync.Once

	reloading sync.Mutex
	lists     lists // the operator's files as they are now applied
}

// NewServer opens the data folder and starts the arcade. Call Serve to accept connections. If NewServer succeeds, the Server owns the
// listener and Close closes it. Errors are worded for an operator.
func NewServer(c Config, listener net.Listener) (*Server, error) {
	c.Title = words.Printable(c.Title)
	s := &Server{config: c, listener: listener, metrics: metrics.New()}
	s.address = words.Address{
		Connect: words.Printable(c.connectCommand(listener.Addr())), Site: words.Printable(strings.TrimRight(c.PublicURL, "/")),
		Private: c.AllowKeys != "" && !c.WebPublic,
	}
	modes, lists, err := c.read(listener.Addr())
	if err != nil {
		return nil, err
	}
	s.store, s.hostKeys, err = c.dir().OpenForServer(c.Log)
	if err != nil {
		return nil, err
	}
	if err := s.start(modes, lists); err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	return s, nil
}

func (s *Server) start(modes *catalogue.Catalogue, lists lists) (err error) {
	c, limits := s.config, s.config.Limits
	backups := &datadir.Backups{Dir: c.dir(), Clock: c.Clock, Kept: cmp.Or(c.KeepBackups, DefaultConfig().KeepBackups)}
	options := c.backendOptions(s.store, modes, backups)
	options.Observer = s.metrics
	options.Zone, _ = c.zone() // Config.read has checked it
	s.webhook = webhook.New(webhook.Options{Address: c.Webhook, Link: s.address.Link, Store: s.store, Clock: c.Clock, Log: c.Log})
	if c.Webhook != "" {
		options.Post = s.webhook.Post
	}
	s.backend, err = backend.Open(options)
	if err != nil {
		return c.dir().Unreadable(err)
	}
	s.transport, err = transport.NewServer(transport.Options{
		HostKeys: s.hostKeys, Access: &lists.access, ProxyFrom: c.ProxyFrom, ProxyRequired: c.ProxyRequired,
		Now: s.backend.Clock.Latest, Log: c.Log, Ledger: options.Ledger, Budgets: s.backend.Budgets, Handle: s.serve,
		Limits: transport.Limits{
			Sessions: limits.Sessions, PerAddress: limits.PerAddress, Channels: limits.Channels, InputRate: limits.InputRate,
			Handshake: limits.Handshake, Stall: limits.Stall,
		},
	})
	if err != nil {
		return errors.Join(err, s.backend.Close())
	}
	backups.Clock = s.backend.Clock // this clock waits before it trusts a jump in the machine's time, so no backup is misdated
	if err := s.backend.Start(); err != nil {
		return errors.Join(c.dir().Unreadable(err), s.backend.Close())
	}
	s.apply(lists)
	s.webhook.Resume()
	s.metrics.Follow(s.backend, s.transport)
	s.socket = c.dir().ListenForAdmin(datadir.AdminOptions{Run: s.runAdmin, Store: s.backend, Log: c.Log})
	s.backups = backups.Schedule(s.backend.Clock.WaitForDate(clock.UTCDate), s.backend.Backup, s.backend.Watch.Steady, c.Log)
	return nil
}

// ConnectCommand returns the ssh command that a player types to reach the arcade. Unless Config.PublicHost or Config.PublicURL is set, the
// command may work only on this machine.
func (s *Server) ConnectCommand() string { return s.address.Connect }

// Access says in a few words who may get in.
func (s *Server) Access() string { return s.transport.Access().String() }

// Days says in a sentence when the arcade's days begin.
func (s *Server) Days() string { return "A day begins at " + s.backend.Calendar.DayBegins() + "." }

// HostKeys returns the public host keys, the preferred one first.
func (s *Server) HostKeys() (keys []gossh.PublicKey) {
	for _, signer := range s.hostKeys {
		keys = append(keys, signer.PublicKey())
	}
	return keys
}

// MetricsHandler serves /metrics and /healthz. It also serves Go's profiles under /debug/pprof/, but only to requests from loopback.
func (s *Server) MetricsHandler() http.Handler { return s.metrics.Handler() }

// WebHandler serves the arcade's read-only web site. Unless Config.WebPublic is set, a private arcade's site names no player outside the
// clubs' secret pages. The caller should set timeouts on the http.Server, or use WebServer.
func (s *Server) WebHandler() http.Handler { return web.New(s.webOptions()) }

// WebServer returns an http.Server for WebHandler that has timeouts and a limit on connections.
func (s *Server) WebServer() *http.Server { return web.NewServer(s.webOptions()) }

func (s *Server) webOptions() web.Options {
	c := s.config
	return web.Options{
		Backend: s.backend, Log: c.Log, Title: c.Title, Address: s.address, AddressFor: s.addressForPage,
		HostKey: gossh.FingerprintSHA256(s.HostKeys()[0]),
		Contact: words.Printable(c.Contact), Count: s.metrics.CountRequests,
		ProxyFrom: c.WebProxyFrom, Rationed: c.Limits.PerAddress > 0,
	}
}

// Serve accepts connections until Close is called, or until one of the listeners fails.
func (s *Server) Serve() error {
	listeners := s.listeners()
	stopped := make(chan error, len(listeners))
	for _, listener := range listeners {
		go func() { stopped <- s.transport.Serve(listener) }()
	}
	return <-stopped
}

func (s *Server) listeners() []net.Listener {
	return append([]net.Listener{s.listener}, s.config.OtherListeners...)
}

// Close stops the arcade. It tells the players, restores their terminals, and keeps their unfinished runs for the next start. It returns
// within five seconds.
func (s *Server) Close() (err error) {
	s.closing.Do(func() {
		lastPost := time.Now().Add(webhookGrace)
		chores := []<-chan struct{}{s.backups.Stop(), s.socket.Close()}
		s.backend.Runs.Stopping()
		s.transport.Close()
		for _, listener := range s.listeners() {
			_ = listener.Close()
		}
		err = errors.Join(s.backend.Close(), s.webhook.Close(lastPost)) // in this order, since the last saves may make news
		// Every change has been committed by now, so if a backup takes long it is safe to return without closing the store.
		late := time.After(choresGrace)
		for _, done := range chores {
			select {
			case <-done:
			case <-late:
				return
			}
		}
		err = errors.Join(err, s.store.Close())
	})
	return err
}

// WebRoutes returns the URL patterns that WebHandler serves for a public arcade, as http.ServeMux spells them.
func WebRoutes() []string { return web.Routes() }
