package web

import (
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/arcade/arcade/sshapp/internal/limit"
)

// These keep the site from taking the descriptors and the memory that players need.
const maxConnections, connectionsPerAddress = 1000, 32

// NewServer returns a server for the site, with timeouts and a bound on its connections.
func NewServer(o Options) *http.Server {
	c := &connections{o: o, open: map[net.Conn]*connection{}}
	return &http.Server{
		Handler: New(o), ConnState: c.track, ErrorLog: slog.NewLogLogger(o.Log.Handler(), slog.LevelError),
		ReadTimeout: 5 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 30 * time.Second, MaxHeaderBytes: 16 << 10,
	}
}

// connections makes room for a new one by closing the one that has been idle for longest.
type connections struct {
	o Options

	mu    sync.Mutex
	open  map[net.Conn]*connection
	clock int // counts the times that any became idle
}

type connection struct {
	from      netip.Prefix
	idleSince int // 0 while it is being answered
}

func (c *connections) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clock++
	switch known := c.open[conn]; {
	case state == http.StateNew:
		c.admit(conn)
	case known == nil: // it has been closed to make room
	case state == http.StateActive:
		known.idleSince = 0
	case state == http.StateIdle:
		known.idleSince = c.clock
	default:
		delete(c.open, conn)
	}
}

// admit closes the new connection itself if no other is idle.
func (c *connections) admit(conn net.Conn) {
	address := peer(conn.RemoteAddr().String())
	from := limit.Network(address)
	c.open[conn] = &connection{from: from, idleSince: c.clock}
	if c.o.Rationed && !c.o.isRelay(address) {
		c.trim(connectionsPerAddress, func(other *connection) bool { return other.from == from })
	}
	c.trim(maxConnections, func(*connection) bool { return true })
}

func (c *connections) trim(most int, counts func(*connection) bool) {
	var longest net.Conn
	n := 0
	for conn, state := range c.open {
		if !counts(state) {
			continue
		}
		n++
		if state.idleSince != 0 && (longest == nil || state.idleSince < c.open[longest].idleSince) {
			longest = conn
		}
	}
	if n > most {
		delete(c.open, longest)
		_ = longest.Close() // the client may have closed it
	}
}
