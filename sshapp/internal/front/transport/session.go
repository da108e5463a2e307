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

// Farewell is the cause with which the server ends a session's context.
type Farewell struct {
	Text   string
	Status int
}

func (f Farewell) Error() string { return f.Text }

// Session is a command or a screen on a channel.
type Session struct {
	Fingerprint string // of the key that was proven; empty without one
	Address     netip.Addr
	// Reached is the address and port to which the client connected, as the socket or a relay's header has them.
	// It is not valid if a relay did not say.
	Reached  netip.AddrPort
	Relayed  bool
	Command  string
	Terminal bool
	// Out and Errors take text. On a terminal they end its lines as a driver would.
	Out, Errors io.Writer

	channel *channel
	ssh     ssh.Session
	flow    *flowControl
	server  *Server
	status  int           // the exit status that the client gets
	log     *limit.Ledger // nil unless it is the connection's first session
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
	if key := raw.PublicKey(); key != nil { // the one that was proven, not one that was only offered
		x.Fingerprint = keyfile.Fingerprint(key)
	}
	x.Out, x.Errors = x.flow.guard(c.raw), x.flow.guard(c.raw.Stderr())
	if c.terminal {
		x.Out, x.Errors = withReturns(x.Out), withReturns(x.Errors)
	}
	if first := c.connection.sessionBegan(); first {
		x.log = s.o.Ledger
	}
	return x
}

// keyUse describes a session at this moment, for the options of a key file to judge.
func (x *Session) keyUse() keyfile.Use {
	return keyfile.Use{From: x.Address, At: x.server.o.Now(), Terminal: x.Terminal}
}

// IsAdmin reports whether the session's key is an operator's at this moment. A reload or an expiry can change that.
func (x *Session) IsAdmin() bool { return x.server.Access().isAdmin(x.Fingerprint, x.keyUse()) }

// Welcome logs that a player has come, once for each connection.
func (x *Session) Welcome(name string) { x.logConnection("connection", slog.String("player", name)) }

// Refuse tells the client, and the log, why they cannot come in.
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

// Context ends with the channel, or with a Farewell as its cause.
func (x *Session) Context() context.Context { return x.channel.ctx }

// Dismiss closes the socket too, so that a client that sleeps cannot stay.
func (x *Session) Dismiss(reason string) {
	x.channel.cancel(Farewell{Text: reason, Status: 1})
	x.channel.connection.closeSoon()
}

// Device returns the far terminal. The client hears of resizes, of the round
// trip, and when a frame that had to wait may go.
func (x *Session) Device(client *live.Client) term.Device {
	c := x.channel
	c.client.Store(client)
	x.flow.screen, x.flow.client = c.raw, client
	return term.Device{
		Input: pace(c.ctx, c.input, x.server.o.Limits.InputRate+pointerRate), Output: x.flow,
		Abilities: term.Detect(append(x.ssh.Environ(), "TERM="+c.termName)),
		Window:    func() games.Size { return *c.window.Load() }, Ready: x.flow.ready, Doubt: x.flow.doubt,
	}
}

// Input returns what the client types, for a session that has no Device.
func (x *Session) Input() io.Reader {
	return pace(x.channel.ctx, x.channel.input, x.server.o.Limits.InputRate)
}

// WantsText reports whether the client's variables ask for plain lines.
func (x *Session) WantsText() bool {
	return term.WantsText(append(x.ssh.Environ(), "TERM="+x.channel.termName))
}

// answerWait is how long a question may hold a session.
const answerWait = time.Minute

// Ask puts a question on the session's terminal. It returns "" if no answer comes.
func (x *Session) Ask(question string) (answer string) {
	defer time.AfterFunc(answerWait, x.channel.connection.hangUp).Stop()
	answer, _ = xterm.NewTerminal(struct {
		io.Reader
		io.Writer
	}{io.LimitReader(x.channel.input, 1024), x.flow.guard(x.channel.raw)}, question+" ").ReadLine()
	return strings.TrimSpace(answer)
}

// Progress shows a line on the session's terminal, which the next output covers.
func (x *Session) Progress(text string) error {
	_, err := fmt.Fprintf(x.Errors, "%-20s\r", text)
	return err
}
