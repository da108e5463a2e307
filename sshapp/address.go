package sshapp

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/transport"
)

// unknownHost takes the place of the host name in the texts that players share, when the arcade cannot tell how it is reached.
const unknownHost = "HOST"

func sshCommand(host, port string) string {
	if host == "127.0.0.1" {
		host = "localhost"
	}
	if port == "22" {
		return "ssh " + host
	}
	return "ssh -p " + port + " " + host
}

// connectCommand returns the ssh command that reaches the arcade, judging only by the Config and the listener's address.
func (c Config) connectCommand(listening net.Addr) string {
	host, port, err := net.SplitHostPort(c.PublicHost)
	if c.PublicHost == "" {
		host, port, _ = net.SplitHostPort(listening.String())
		if address, err := netip.ParseAddr(host); err != nil || address.IsUnspecified() {
			host = "localhost"
		}
		if site, err := url.Parse(c.PublicURL); err == nil && site.Hostname() != "" {
			host = site.Hostname()
		}
	} else if err != nil {
		host, port = strings.Trim(c.PublicHost, "[]"), "22"
	}
	return sshCommand(host, port)
}

// hasPublicAddress reports whether the operator has given the arcade a public host or URL.
func (c Config) hasPublicAddress() bool { return c.PublicHost != "" || c.PublicURL != "" }

// addressFor returns the address that a player is told to share. That is the address that the operator has set, or else the one to which
// the player connected, unless a router or a container seems to hide the real one.
func (s *Server) addressFor(session *transport.Session) words.Address {
	address, reached := s.address, session.Reached
	if len(s.config.OtherListeners) > 0 && !session.Relayed {
		reached = s.onFirstListener(reached)
	}
	switch {
	case s.config.hasPublicAddress():
	case !reached.IsValid(),
		reachOf(reached.Addr()) < reachOf(session.Address), // a router has translated the address on the way
		reachOf(reached.Addr()) < internet && inContainer() && !session.Relayed:
		address.Connect = s.unknownAddress()
	default:
		address.Connect = sshCommand(reached.Addr().String(), strconv.Itoa(int(reached.Port())))
	}
	return address
}

// onFirstListener returns the address at which a player would have reached the first listener, given the one that they did reach.
func (s *Server) onFirstListener(reached netip.AddrPort) netip.AddrPort {
	first, _ := netip.ParseAddrPort(s.listener.Addr().String()) // The caller treats an invalid address as unknown.
	if first.Addr().IsUnspecified() {
		return netip.AddrPortFrom(reached.Addr(), first.Port())
	}
	return first
}

var hostName = regexp.MustCompile(`^\w[\w.-]*$|^[[:xdigit:]:]+$`)

// addressForPage is like addressFor, for a visitor to the web site. It assumes that the SSH server is on the host that the request names.
func (s *Server) addressForPage(r *http.Request) words.Address {
	address, host := s.address, (&url.URL{Host: r.Host}).Hostname()
	asked, _ := netip.ParseAddr(host)
	renamed := (host == "localhost" || asked.IsLoopback()) && r.Header.Get("X-Forwarded-For") != "" // a proxy has replaced the Host header
	switch _, port, _ := net.SplitHostPort(s.listener.Addr().String()); {
	case s.config.hasPublicAddress():
	case renamed, !hostName.MatchString(host), inContainer(), len(s.config.ProxyFrom) > 0:
		address.Connect = s.unknownAddress()
	default:
		address.Connect = sshCommand(host, port)
	}
	return address
}

func (s *Server) unknownAddress() string {
	s.warnedOfAddress.Do(func() {
		s.config.Log.Warn("a container, relay or router hides the address at which players arrive, so the lines that they share say " +
			unknownHost + "; set --public-host to what they type")
	})
	return "ssh " + unknownHost
}

// inContainer reports whether the server seems to run in a container, where its own address and port are not those that players use. The
// arcade's Docker image sets the variable "container".
func inContainer() bool { return os.Getenv("container") != "" || os.Getpid() == 1 }

// reach says from how far away an address can be used.
type reach int

const (
	thisMachine reach = iota
	privateNetwork
	internet
)

// sharedRange is the range reserved for carrier-grade NAT (RFC 6598). Some private networks, such as Tailscale, use it too.
var sharedRange = netip.MustParsePrefix("100.64.0.0/10")

func reachOf(address netip.Addr) reach {
	switch {
	case address.IsLoopback():
		return thisMachine
	case address.IsPrivate(), address.IsLinkLocalUnicast(), sharedRange.Contains(address):
		return privateNetwork
	default:
		return internet
	}
}
