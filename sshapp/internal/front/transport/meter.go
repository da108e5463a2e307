package transport

import (
	"context"
	"net"
	"time"

	"golang.org/x/time/rate"

	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

const (
	// A connection is read at up to this many bytes a second, after a burst. Quick typing takes a twentieth of that.
	socketRate, socketBurst = 64 << 10, 256 << 10
	// floodPatience is how long a client that sends more is slowed down before it is disconnected.
	floodPatience = 3 * time.Second
	// wakeCost is about what the kernel and the scheduler spend on one read, which the meter cannot time.
	wakeCost = 20 * time.Microsecond
)

// meter counts everything that comes in on a socket, before the SSH library decodes it. So no kind of packet
// is free: not a resize, a ping or a new key exchange. The library reads from one goroutine at a time.
type meter struct {
	net.Conn
	ctx     context.Context // ends the waits
	budget  limit.Budget
	bytes   *rate.Limiter
	flooded func()

	lastRead time.Time
	slowed   time.Duration // since the client last kept well within the rate
}

func newMeter(ctx context.Context, socket net.Conn, budget limit.Budget, flooded func()) *meter {
	return &meter{Conn: socket, ctx: ctx, budget: budget, bytes: rate.NewLimiter(socketRate, socketBurst), flooded: flooded}
}

// Read charges the client's address for the time that the library has spent on the previous bytes, and waits if it is in debt.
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
	if m.slowed > floodPatience {
		m.flooded()
	}
	return n, err
}
