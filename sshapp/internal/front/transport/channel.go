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

// channel stands between a session channel and the SSH library. It answers the
// requests that the library would not bound, and lives no longer than the
// channel does, where the library's context is the whole connection's.
type channel struct {
	gossh.NewChannel
	connection *connection
	ctx        context.Context
	cancel     context.CancelCauseFunc

	raw      gossh.Channel
	requests <-chan *gossh.Request
	input    *input
	terminal bool // fixed, like termName, before the session starts
	termName string
	window   atomic.Pointer[games.Size]
	client   atomic.Pointer[live.Client] // which hears of resizes, once there is a screen
}

// channelContext carries a channel through the library to the middleware.
type channelContext struct {
	ssh.Context
	channel *channel
}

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

	ssh.DefaultSessionHandler(server, conn, c, channelContext{ctx, c}) // which starts the session, and returns
	for r := range c.requests {
		_ = r.Reply(c.resize(r), nil) // if the connection is gone, so are the requests
	}
}

// Accept gives the library only the requests that pass the filter, up to the one that starts the session.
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

func (c *channel) filter(passed chan<- *gossh.Request) {
	defer close(passed)
	variables, bytes := 0, 0
	for r := range c.requests {
		var terminal terminalRequest
		switch size := len(r.Payload) - 8; { // a variable has two lengths before its text
		case r.Type == "shell" || r.Type == "exec":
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

// resize reports whether the request is for one, and makes it.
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

// discard reads to the end. It does what io.Copy would, with a buffer that costs an idle session next to nothing.
func discard(r io.Reader) {
	for buffer, err := make([]byte, readSize), error(nil); err == nil; {
		_, err = r.Read(buffer)
	}
}
