package transport

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"strings"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
	xterm "golang.org/x/term"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Farewell is the cause (see context.Cause) with which the server ends a session's context. It holds the text to show the client, and the
// exit status.
type Farewell struct {
	Text   string
	Status int
}

func (f Farewell) Error() string { return f.Text }

// Session is one SSH session that has been let in. It runs either a command or the interactive arcade.
type Session struct {
	Fingerprint string // of the key that the client proved it holds; empty for a guest
	Address     netip.Addr
	// Reached is the address and port to which the client connected, according to the socket or to the relay's PROXY header. It is the zero
	// value if the relay sent no header.
	Reached  netip.AddrPort
	Relayed  bool   // the connection came through a trusted relay
	Command  string // the command line as the client sent it; empty if it asked for a shell
	Terminal bool   // the client asked for a terminal
	// Out and Errors are the client's standard output and standard error. If the session has a terminal, they turn "\n" into "\r\n".
	Out, Errors io.Writer

	channel *channel
	ssh     ssh.Session
	flow    *flowControl
	server  *Server
	status  int           // the exit status that the client gets
	log     *limit.Ledger // nil unless this is the connection's first session, so that a connection is logged once
}

func (s *Server) newSession(raw ssh.Session) *Session {
	ctx := raw.Context().(channelContext)
	c := ctx.channel
	x := &Session{
		Address: c.connection.address, Reached: c.connection.reached, Relayed: c.connection.relayed,
		Command: raw.RawCommand(), Terminal: c.terminal,
		channel: c, ssh: raw, server: s, status: 1,
		flow: newFlowControl(ctx.Value(ssh.ContextKeyConn).(gossh.Conn), s.o.Limits.Stall, c.connection.hangUp),
	}
	if key := raw.PublicKey(); key != nil { // the key that was proven, never one that was only offered
		x.Fingerprint = keyfile.Fingerprint(key)
	}
	x.Out, x.Errors = x.flow.withStallTimeout(c.raw), x.flow.withStallTimeout(c.raw.Stderr())
	if c.terminal {
		x.Out, x.Errors = term.WithReturns(x.Out), term.WithReturns(x.Errors)
	}
	if first := c.connection.sessionBegan(); first {
		x.log = s.o.Ledger
	}
	return x
}

// keyUse describes the session as it is now, to be checked against a key's options such as from= and expiry-time=.
func (x *Session) keyUse() keyfile.Use {
	return keyfile.Use{From: x.Address, At: x.server.o.Now(), Terminal: x.Terminal}
}

// IsAdmin reports whether the session's key is an admin's key now. The answer can change during a session, when the key files are reloaded
// or the key expires.
func (x *Session) IsAdmin() bool { return x.server.Access().isAdmin(x.Fingerprint, x.keyUse()) }

// Welcome logs the connection with the player's name. It does nothing in a connection's later sessions.
func (x *Session) Welcome(name string) { x.logConnection("connection", slog.String("player", name)) }

// Refuse tells the client why it cannot come in, and logs the reason if this is the connection's first session.
func (x *Session) Refuse(reason error) {
	x.logConnection("connection refused", slog.String("reason", reason.Error()))
	words.Complain(x.Errors, reason)
}

func (x *Session) logConnection(message string, detail slog.Attr) {
	if x.log != nil {
		client := strings.Trim(fmt.Sprintf("%+.60q", x.ssh.Context().ClientVersion()), `"`)
		x.log.Info(x.Address, message, slog.String("address", x.Address.String()),
			slog.String("key", x.Fingerprint), slog.String("client", client), detail)
	}
}

// Context returns a context that ends when the session's channel closes. If the server ends the session, the context's cause is a Farewell
// or ErrClosing.
func (x *Session) Context() context.Context { return x.channel.ctx }

// Dismiss ends the session with reason as its Farewell. It also closes the whole connection soon afterwards, so that a client that has
// stopped reading cannot stay.
func (x *Session) Dismiss(reason string) {
	x.channel.cancel(Farewell{Text: reason, Status: 1})
	x.channel.connection.closeSoon()
}

// Device returns the client's terminal, for a full-screen session. From then on, client is told of resizes, of the round-trip time, and
// when frames may be sent again after a delay.
func (x *Session) Device(client *live.Client) term.Device {
	c := x.channel
	c.client.Store(client)
	x.flow.screen, x.flow.client = c.raw, client
	return term.Device{
		Input: pace(c.ctx, c.input, x.server.o.Limits.InputRate+mouseRate), Output: x.flow,
		Abilities: term.Detect(append(x.ssh.Environ(), "TERM="+c.termName)),
		Window:    func() games.Size { return *c.window.Load() }, Ready: x.flow.ready, CheckAlive: x.flow.checkAlive,
	}
}

// Input returns what the client types, for a session that has no Device.
func (x *Session) Input() io.Reader {
	return pace(x.channel.ctx, x.channel.input, x.server.o.Limits.InputRate)
}

// Width returns how many columns the session's terminal has.
func (x *Session) Width() int { return x.channel.window.Load().W }

// WantsText reports whether the client's environment variables ask for plain lines of text instead of a full screen.
func (x *Session) WantsText() bool {
	return term.WantsText(append(x.ssh.Environ(), "TERM="+x.channel.termName))
}

// answerWait is how long Ask waits for an answer before it closes the connection.
const answerWait = time.Minute

// Ask shows a question on the session's terminal, and returns the line that the user types. It returns "" if no answer comes.
func (x *Session) Ask(question string) (answer string) {
	defer time.AfterFunc(answerWait, x.channel.connection.hangUp).Stop()
	answer, _ = xterm.NewTerminal(struct {
		io.Reader
		io.Writer
	}{io.LimitReader(x.channel.input, 1024), x.flow.withStallTimeout(x.channel.raw)}, question+" ").ReadLine()
	return strings.TrimSpace(answer)
}

// Progress shows a short line on the session's terminal, which the next output overwrites.
func (x *Session) Progress(text string) error {
	_, err := fmt.Fprintf(x.Errors, "%-20s\r", text)
	return err
}
