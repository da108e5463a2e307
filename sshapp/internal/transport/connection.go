package transport

import (
	"context"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/pires/go-proxyproto"
)

const proxyHeaderWait = 5 * time.Second

type connectionKey struct{}

// connection is a client's socket, with what it has open.
type connection struct {
	net.Conn
	address  netip.Addr
	patience time.Duration
	hangUp   func()

	mu       sync.Mutex
	channels int
	sessions int
	ended    bool
	used     bool        // it has had a session
	unused   *time.Timer // closes it while it has none
}

func addressOf(conn net.Conn) netip.Addr {
	if tcp, ok := conn.RemoteAddr().(*net.TCPAddr); ok {
		return tcp.AddrPort().Addr().Unmap().WithZone("")
	}
	return netip.IPv4Unspecified()
}

func (s *Server) handleConnection(socket net.Conn) {
	c := &connection{Conn: socket, address: addressOf(socket), patience: s.o.Limits.Handshake}
	c.hangUp = func() { _ = socket.Close() }
	defer context.AfterFunc(s.closing, c.closeSoon)()
	if slices.ContainsFunc(s.o.ProxyFrom, func(relay netip.Prefix) bool { return relay.Contains(c.address) }) {
		c.Conn = proxyproto.NewConn(socket, proxyproto.SetReadHeaderTimeout(proxyHeaderWait), proxyproto.WithPolicy(proxyproto.USE))
		c.address = addressOf(c.Conn)
	}
	if !s.limiter.admitConnection(c.address) {
		s.limiter.tally(Refused)
		_, _ = io.WriteString(socket, "arcade: too many connections; try again in a moment\r\n")
		return
	}
	defer s.limiter.releaseConnection(c.address)

	c.unused = time.AfterFunc(c.patience, c.hangUp)
	s.ssh.HandleConn(c)

	c.mu.Lock()
	defer c.mu.Unlock()
	c.unused.Stop()
	c.ended = true
	if !c.used {
		s.limiter.tally(NoSession)
	}
}

// closeSoon leaves time for last words, and then closes whatever the client does.
func (c *connection) closeSoon() {
	c.mu.Lock()
	defer c.mu.Unlock()
	wait := shutdownGrace
	if !c.used {
		wait = 0
	}
	time.AfterFunc(wait, c.hangUp)
}

// authenticated gives a client that was slow to unlock its key a fresh wait for its first session.
func (c *connection) authenticated() { c.unused.Reset(c.patience) }

// countChannel adds 1 or -1 to the channels, unless that makes more than most.
func (c *connection) countChannel(change, most int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.channels+change > most {
		return false
	}
	c.channels += change
	return true
}

// sessionBegan reports whether it is the connection's first.
func (c *connection) sessionBegan() (first bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unused.Stop()
	c.sessions++
	first, c.used = !c.used, true
	return first
}

func (c *connection) sessionEnded() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions--
	if c.sessions == 0 && !c.ended {
		c.unused.Reset(c.patience)
	}
}
