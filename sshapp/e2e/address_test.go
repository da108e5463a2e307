package e2e

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/arcade/arcade/sshapp"
)

// arrivingAt returns a client behind a relay. Its PROXY header gives the client's address, and the address and port that the client
// connected to.
func (a *arcade) arrivingAt(client, reached string, port int) user {
	u := a.guest()
	u.dial = func() net.Conn {
		conn := a.dialDirectly()
		must(fmt.Fprintf(conn, "PROXY TCP4 %s %s 4000 %d\r\n", client, reached, port))
		return conn
	}
	return u
}

func TestPlayersAreToldTheAddressAtWhichTheyArrived(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay, func(c *sshapp.Config) { c.ProxyRequired = false })
	contains(t, a.arrivingAt("192.0.2.1", "198.51.100.7", 22).ok("help"), "To play: ssh -t 198.51.100.7\n")
	contains(t, a.arrivingAt("10.0.0.5", "10.1.0.1", 2222).ok("help"), "To play: ssh -t -p 2222 10.1.0.1\n")
	a.arrivingAt("192.0.2.1", "198.51.100.7", 22).open("race hanoi").see("ssh -t 198.51.100.7 join")
	lacks(t, a.log.String(), "--public-host")

	contains(t, a.arrivingAt("192.0.2.1", "172.17.0.2", 2222).ok("help"), "To play: ssh -t HOST\n")
	contains(t, a.headerless().ok("help"), "To play: ssh -t HOST\n")
	equal(t, "warnings", strings.Count(a.log.String(), "set --public-host"), 1)

	named := start(t, behindRelay, func(c *sshapp.Config) { c.PublicHost = "arcade.test" })
	contains(t, named.arrivingAt("192.0.2.1", "198.51.100.7", 22).ok("help"), "To play: ssh -t arcade.test\n")
}

func TestAContainersOwnAddressIsNotShared(t *testing.T) {
	a := start(t)
	contains(t, a.guest().ok("help"), " localhost\n")
	t.Setenv("container", "oci")
	contains(t, a.guest().ok("help"), "To play: ssh -t HOST\n")
}

func TestTheSiteNamesTheHostThatWasAskedFor(t *testing.T) {
	t.Parallel()
	a := start(t)
	_, port, _ := net.SplitHostPort(a.address)
	for _, c := range []struct{ host, forwardedFor, want string }{
		{"arcade.test:8080", "", "ssh -p " + port + " arcade.test"},
		{"127.0.0.1:8080", "192.0.2.1", "ssh HOST"},
		{"a;b", "", "ssh HOST"},
	} {
		request, page := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set("X-Forwarded-For", c.forwardedFor)
		a.server.WebHandler().ServeHTTP(page, request)
		contains(t, page.Body.String(), "<code>"+c.want+"</code>")
	}
}
