package transport

import (
	"context"
	"net"
	"time"

	"golang.org/x/time/rate"

	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

const (
	// A connection is read at up to socketRate bytes a second, after a first socketBurst. Quick typing takes a twentieth of that rate.
	socketRate, socketBurst = 64 << 10, 256 << 10
	// floodTimeout is how long a client that exceeds socketRate is slowed down before it is disconnected.
	floodTimeout = 3 * time.Second
	// wakeCost is about what the kernel and the scheduler spend on one read, which the meter cannot time.
	wakeCost = 20 * time.Microsecond
)

// meter wraps a socket to limit its rate, and to charge the client's address for the time that the SSH library spends on its packets. It
// lies beneath the library, so it also counts packets that never reach a session, such as pings and new key exchanges. It needs no lock,
// because the library reads from one goroutine at a time.
type meter struct {
	net.Conn
	ctx     context.Context // cuts short any wait when the server closes
	budget  limit.Budget
	bytes   *rate.Limiter
	flooded func()

	lastRead time.Time
	slowed   time.Duration // how long Read has waited since the client last kept well within the rate
}

func newMeter(ctx context.Context, socket net.Conn, budget limit.Budget, flooded func()) *meter {
	return &meter{Conn: socket, ctx: ctx, budget: budget, bytes: rate.NewLimiter(socketRate, socketBurst), flooded: flooded}
}

// Read charges the client's address for the time since the previous Read, which the library spent on those bytes. If the address has
// overspent its budget, Read waits before it reads more.
func (m *meter) Read(p []byte) (int, error) {
	if !m.lastRead.IsZero() {
		m.budget.Spend(m.ctx, wakeCost+time.Since(m.lastRead))
	}
	n, err := m.Conn.Read(p[:min(len(p), socketRate/2)])
	m.lastRead = time.Now()
	if m.bytes.TokensAt(m.lastRead) > socketBurst/2 {
		m.slowed = 0
	}
	if !m.bytes.AllowN(m.lastRead, n) {
		_ = m.bytes.WaitN(m.ctx, n) // it fails only when the server closes
		m.slowed, m.lastRead = m.slowed+time.Since(m.lastRead), time.Now()
	}
	if m.slowed > floodTimeout {
		m.flooded()
	}
	return n, err
}
