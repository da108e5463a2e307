package web

import (
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

// These limits on connections keep the site from taking the file descriptors and the memory that players need.
const (
	maxConnections, connectionsPerAddress = 1000, 32
	// busyPerAddress is the limit beyond which even connections that have yet to send a request are closed. It is higher, since each
	// request of a burst may open its own.
	busyPerAddress = 128
)

// NewServer returns a server for the site, with timeouts and a bound on its connections.
func NewServer(o Options) *http.Server {
	c := &connections{o: o, open: map[net.Conn]*connection{}}
	return &http.Server{
		Handler: New(o), ConnState: c.track, ErrorLog: slog.NewLogLogger(o.Log.Handler(), slog.LevelError),
		ReadTimeout: 5 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 30 * time.Second, MaxHeaderBytes: 16 << 10,
	}
}

// connections tracks the site's open connections. When there are too many, it closes the one that has been idle for longest.
type connections struct {
	o Options

	mu    sync.Mutex
	open  map[net.Conn]*connection
	clock int // counts the changes of state, to put them in order
}

type connection struct {
	from  netip.Prefix
	state http.ConnState
	since int
}

func (c *connections) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	address := peer(conn.RemoteAddr().String())
	// A connection that is not in the map was closed by trim.
	if state == http.StateClosed || state != http.StateNew && c.open[conn] == nil {
		delete(c.open, conn)
		return
	}
	c.clock++
	from := limit.Network(address)
	c.open[conn] = &connection{from, state, c.clock}
	if c.o.Rationed && !c.o.isRelay(address) && state != http.StateActive {
		c.trim(from, connectionsPerAddress, http.StateIdle)
		c.trim(from, busyPerAddress, http.StateNew)
	}
	if len(c.open) > maxConnections {
		c.trim(netip.Prefix{}, maxConnections, http.StateIdle)
		c.trim(netip.Prefix{}, maxConnections, http.StateNew)
	}
}

// trim closes one connection if a network has more than most: the one that has been in the given state for longest. The zero network stands
// for all networks.
func (c *connections) trim(from netip.Prefix, most int, state http.ConnState) {
	var longest net.Conn
	n := 0
	for conn, other := range c.open {
		if from.IsValid() && other.from != from {
			continue
		}
		n++
		if other.state == state && (longest == nil || other.since < c.open[longest].since) {
			longest = conn
		}
	}
	if n > most && longest != nil {
		delete(c.open, longest)
		_ = longest.Close() // the client may have closed it already
	}
}
