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

type connectionKey struct{}

// connection is a client's socket, with what it has open.
type connection struct {
	net.Conn
	address  netip.Addr
	reached  netip.AddrPort // see Session
	relayed  bool
	patience time.Duration
	hangUp   func()
	ctx      context.Context // ends its sessions
	flooded  func()          // disconnects a client that sends far too much, and tells it so
	unread   atomic.Int64    // bytes of input that wait on its channels

	mu       sync.Mutex
	channels int
	sessions int
	ended    bool
	used     bool        // it has had a session
	unused   *time.Timer // closes it while it has none
}

func addressOf(conn net.Conn) netip.Addr {
	return cmp.Or(endOf(conn.RemoteAddr()).Addr(), netip.IPv4Unspecified())
}

// endOf returns one end of a connection, or the zero value if that is not TCP.
func endOf(address net.Addr) netip.AddrPort {
	if tcp, ok := address.(*net.TCPAddr); ok {
		return netip.AddrPortFrom(tcp.AddrPort().Addr().Unmap().WithZone(""), tcp.AddrPort().Port())
	}
	return netip.AddrPort{}
}

func (s *Server) handleConnection(socket net.Conn) {
	c := &connection{Conn: socket, address: addressOf(socket), reached: endOf(socket.LocalAddr()), patience: s.o.Limits.Handshake}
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
			c.reached = endOf(header.DestinationAddr)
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
		s.limiter.tally(Flooding)
		cancel(Farewell{Text: "Disconnected, since your client sent far more than anyone can type. Any unfinished run is kept.", Status: 1})
		c.closeSoon()
	})
	c.Conn = newMeter(s.closing, c.Conn, s.o.Budgets.Of(c.address).At(limit.Connection), c.flooded)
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

func (s *Server) allowsHeaderless(relay netip.Addr) bool {
	s.headerless.Do(func() {
		s.o.Log.Warn("a trusted relay sent no PROXY header, so its players would all count as one address",
			"relay", relay.String(), "refused", s.o.ProxyRequired)
	})
	return !s.o.ProxyRequired
}

const (
	refusalWait  = time.Second
	mostRefusing = 200
)

// refuse says why without the cost of a handshake. Clients show no text from
// before the version, but they do show a disconnect message (RFC 4253, 11.1).
func (s *Server) refuse(socket net.Conn, reason string) {
	const disconnect, tooManyConnections, block = 1, 12, 8
	s.limiter.tally(Refused)
	reason = "arcade: " + reason
	payload := append([]byte{disconnect}, gossh.Marshal(struct {
		Code           uint32
		Text, Language string
	}{Code: tooManyConnections, Text: reason})...)
	padding := 2*block - (5+len(payload))%block
	packet := binary.BigEndian.AppendUint32([]byte(reason+"\r\nSSH-2.0-arcade\r\n"), uint32(1+len(payload)+padding))
	_ = socket.SetDeadline(time.Now().Add(refusalWait))
	_, _ = socket.Write(slices.Concat(packet, []byte{byte(padding)}, payload, make([]byte, padding)))
	// Closing on unread bytes would reset the connection before the client has read that.
	defer s.refusing.Add(-1)
	if s.refusing.Add(1) <= mostRefusing {
		_, _ = io.CopyN(io.Discard, socket, 64<<10)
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
