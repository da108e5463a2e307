package transport

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pires/go-proxyproto"
	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

const proxyHeaderWait = 5 * time.Second

// connectionKey is the key under which an ssh.Context holds its *connection.
type connectionKey struct{}

// connection is a client's TCP connection, with a count of the channels and sessions that are open on it.
type connection struct {
	net.Conn
	address       netip.Addr
	reached       netip.AddrPort // see Session.Reached
	relayed       bool
	unusedTimeout time.Duration // how long the connection may stay open without a session
	hangUp        func()
	ctx           context.Context // the parent of its sessions' contexts
	flooded       func()          // disconnects a client that sends far too much, and tells it so
	unread        atomic.Int64    // bytes of input, on all its channels, that no session has read yet

	mu       sync.Mutex
	channels int
	sessions int
	ended    bool
	used     bool        // it has had a session
	unused   *time.Timer // closes the connection if it goes too long without a session
}

func addressOf(conn net.Conn) netip.Addr {
	return cmp.Or(addrPortOf(conn.RemoteAddr()).Addr(), netip.IPv4Unspecified())
}

// addrPortOf converts the address of one end of a connection. It returns the zero value if the address is not a TCP address.
func addrPortOf(address net.Addr) netip.AddrPort {
	if tcp, ok := address.(*net.TCPAddr); ok {
		return netip.AddrPortFrom(tcp.AddrPort().Addr().Unmap().WithZone(""), tcp.AddrPort().Port())
	}
	return netip.AddrPort{}
}

// handleConnection reads the PROXY header if the socket comes from a trusted relay, applies the limits on connections, and then hands the
// connection to the SSH library. It returns when the connection has closed.
func (s *Server) handleConnection(socket net.Conn) {
	c := &connection{Conn: socket, address: addressOf(socket), reached: addrPortOf(socket.LocalAddr()), unusedTimeout: s.o.Limits.Handshake}
	c.hangUp = func() { _ = socket.Close() }
	defer context.AfterFunc(s.closing, c.closeSoon)()
	if slices.ContainsFunc(s.o.ProxyFrom, func(relay netip.Prefix) bool { return relay.Contains(c.address) }) {
		relayed := proxyproto.NewConn(socket, proxyproto.SetReadHeaderTimeout(proxyHeaderWait), proxyproto.WithPolicy(proxyproto.USE))
		if relayed.ProxyHeader() == nil && !s.allowsHeaderless(c.address) {
			s.refuse(socket, "the relay in front of this arcade sent no PROXY header")
			return
		}
		c.Conn, c.address, c.reached, c.relayed = relayed, addressOf(relayed), netip.AddrPort{}, true
		if header := relayed.ProxyHeader(); header != nil {
			c.reached = addrPortOf(header.DestinationAddr)
		}
	}
	if !s.limiter.admitConnection(c.address) {
		s.refuse(socket, "too many connections from your address, or to this arcade; try again in a moment")
		return
	}
	defer s.limiter.releaseConnection(c.address)

	var cancel context.CancelCauseFunc
	c.ctx, cancel = context.WithCancelCause(s.closing)
	defer cancel(nil)
	c.flooded = sync.OnceFunc(func() {
		s.limiter.countFailure(Flooding)
		cancel(Farewell{Text: "Disconnected, since your client sent far more than anyone can type. Any unfinished run is kept.", Status: 1})
		c.closeSoon()
	})
	c.Conn = newMeter(s.closing, c.Conn, s.o.Budgets.Of(c.address).At(limit.Connection), c.flooded)
	c.unused = time.AfterFunc(c.unusedTimeout, c.hangUp)
	s.ssh.HandleConn(c)

	c.mu.Lock()
	defer c.mu.Unlock()
	c.unused.Stop()
	c.ended = true
	if !c.used {
		s.limiter.countFailure(NoSession)
	}
}

// allowsHeaderless reports whether a relay's connection may go on without a PROXY header, and warns the operator either way.
func (s *Server) allowsHeaderless(relay netip.Addr) bool {
	s.headerless.Do(func() {
		s.o.Log.Warn("a trusted relay sent no PROXY header, so its players would all count as one address",
			"relay", relay.String(), "refused", s.o.ProxyRequired)
	})
	return !s.o.ProxyRequired
}

const (
	refusalWait = time.Second
	maxRefusing = 200 // how many refused connections may be kept open at once to read their reason
)

// refuse tells a client why it is turned away, without the cost of an SSH handshake. Clients do not show text that comes before the
// server's version line, so refuse also sends the reason as an unencrypted disconnect message (RFC 4253, 11.1), which they do show.
func (s *Server) refuse(socket net.Conn, reason string) {
	const disconnect, tooManyConnections, block = 1, 12, 8
	s.limiter.countFailure(Refused)
	reason = "arcade: " + reason
	payload := append([]byte{disconnect}, gossh.Marshal(struct {
		Code           uint32
		Text, Language string
	}{Code: tooManyConnections, Text: reason})...)
	padding := 2*block - (5+len(payload))%block
	packet := binary.BigEndian.AppendUint32([]byte(reason+"\r\nSSH-2.0-arcade\r\n"), uint32(1+len(payload)+padding))
	_ = socket.SetDeadline(time.Now().Add(refusalWait))
	_, _ = socket.Write(slices.Concat(packet, []byte{byte(padding)}, payload, make([]byte, padding)))
	// Read what the client has sent. Closing a socket with unread bytes resets the connection, and the client could lose the reason.
	defer s.refusing.Add(-1)
	if s.refusing.Add(1) <= maxRefusing {
		_, _ = io.CopyN(io.Discard, socket, 64<<10)
	}
}

// closeSoon closes the connection after shutdownGrace, which leaves its sessions time to say goodbye. A connection that never had a session
// is closed at once.
func (c *connection) closeSoon() {
	c.mu.Lock()
	defer c.mu.Unlock()
	wait := shutdownGrace
	if !c.used {
		wait = 0
	}
	time.AfterFunc(wait, c.hangUp)
}

// authenticated restarts the wait for the first session, because the user may have spent most of it unlocking a key.
func (c *connection) authenticated() { c.unused.Reset(c.unusedTimeout) }

// countChannel adds change, which is 1 or -1, to the number of open channels. It reports false, and changes nothing, if the number would
// exceed most.
func (c *connection) countChannel(change, most int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.channels+change > most {
		return false
	}
	c.channels += change
	return true
}

// sessionBegan counts a new session, and reports whether it is the first on this connection.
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
		c.unused.Reset(c.unusedTimeout)
	}
}
