package transport

import (
	"cmp"
	"context"
	"io"
	"sync/atomic"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/live"
)

const (
	maxVariables   = 32
	maxEnvironment = 4096
	maxTermName    = 256
)

// sftpRequest is the payload of a request for the SFTP subsystem. A request to run the command "sftp" has the same one.
const sftpRequest = "\x00\x00\x00\x04sftp"

// channel wraps an SSH session channel before the SSH library sees it, for two reasons. The library would accept any number of environment
// variables and any window size, so channel filters those requests. And the library's context lasts as long as the whole connection, so
// channel has a context of its own, which ends when the channel closes.
type channel struct {
	gossh.NewChannel
	connection *connection
	ctx        context.Context
	cancel     context.CancelCauseFunc

	raw      gossh.Channel
	requests <-chan *gossh.Request
	input    *input
	terminal bool // the client asked for a terminal; this and termName are set before the session starts
	termName string
	window   atomic.Pointer[games.Size]
	client   atomic.Pointer[live.Client] // is notified of resizes; nil until Session.Device is called
}

// channelContext is the ssh.Context that the library passes on to the middleware, where newSession takes the channel out of it.
type channelContext struct {
	ssh.Context
	channel *channel
}

// handleChannel is the ssh.ChannelHandler for session channels. It lets the library's own handler start the middleware chain, and then
// answers the client's resize requests until the channel closes.
func (s *Server) handleChannel(server *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	defer panics.Contain(s.o.Log)
	c := &channel{NewChannel: offer, connection: ctx.Value(connectionKey{}).(*connection)}
	if !c.connection.countChannel(+1, s.o.Limits.Channels) {
		_ = offer.Reject(gossh.ResourceShortage, "too many channels on one connection")
		return
	}
	defer c.connection.countChannel(-1, s.o.Limits.Channels)
	c.ctx, c.cancel = context.WithCancelCause(c.connection.ctx)
	defer c.cancel(nil)
	var err error
	if c.raw, c.requests, err = offer.Accept(); err != nil {
		return
	}
	c.input = newInput(c.connection)
	defer c.input.close()
	go c.input.fill(c.raw)
	go discard(c.raw.Stderr())

	// This returns as soon as the session has started, because filter then closes the library's stream of requests.
	ssh.DefaultSessionHandler(server, conn, c, channelContext{ctx, c})
	for r := range c.requests {
		_ = r.Reply(c.resize(r), nil) // a reply fails only if the connection is gone, which also ends this loop
	}
}

// Accept implements gossh.NewChannel for the library's session handler. It returns the channel, which handleChannel has already accepted,
// and only those requests that filter passes on.
func (c *channel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	passed := make(chan *gossh.Request)
	go c.filter(passed)
	return c.raw, passed, nil
}

type (
	terminalRequest struct {
		Name                      string
		Width, Height, PixW, PixH uint32
		Modes                     string
	}
	windowRequest struct{ Width, Height, PixW, PixH uint32 }
)

// filter reads the requests that come before the session starts. It passes on a bounded number of environment variables and the final
// "shell" or "exec", and answers all other requests itself.
func (c *channel) filter(passed chan<- *gossh.Request) {
	defer close(passed)
	variables, bytes := 0, 0
	for r := range c.requests {
		var terminal terminalRequest
		switch size := len(r.Payload) - 8; { // an "env" payload is two strings, each after a four-byte length
		case r.Type == "shell" || r.Type == "exec":
			passed <- r
			return
		case r.Type == "subsystem" && string(r.Payload) == sftpRequest:
			// The clients of scp and sftp show no reason for a refusal. As a command, which does not exist, the request gets one in words.
			r.Type = "exec"
			passed <- r
			return
		case r.Type == "env" && variables < maxVariables && bytes+size <= maxEnvironment:
			variables, bytes = variables+1, bytes+max(0, size)
			passed <- r
		case r.Type == "pty-req" && !c.terminal && gossh.Unmarshal(r.Payload, &terminal) == nil:
			c.terminal, c.termName = true, string([]byte(terminal.Name[:min(len(terminal.Name), maxTermName)]))
			c.setWindow(terminal.Width, terminal.Height)
			_ = r.Reply(true, nil)
		default:
			_ = r.Reply(c.resize(r), nil)
		}
	}
}

// resize applies a "window-change" request, and reports whether r was a valid one.
func (c *channel) resize(r *gossh.Request) bool {
	var window windowRequest
	if r.Type != "window-change" || gossh.Unmarshal(r.Payload, &window) != nil {
		return false
	}
	c.setWindow(window.Width, window.Height)
	return true
}

func (c *channel) setWindow(width, height uint32) {
	if old := c.window.Load(); old != nil { // in a resize, zero means no change
		width, height = cmp.Or(width, uint32(old.W)), cmp.Or(height, uint32(old.H))
	}
	size := term.Clamp(int(min(width, 1<<16)), int(min(height, 1<<16)))
	c.window.Store(&size)
	if client := c.client.Load(); client != nil {
		client.Resized.Notify()
	}
}

// discard reads r to its end. io.Copy would do the same, but would hold a large buffer for as long as the session lasts.
func discard(r io.Reader) {
	for buffer, err := make([]byte, readSize), error(nil); err == nil; {
		_, err = r.Read(buffer)
	}
}
