package transport

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

// Failure is how a connection came to nothing.
type Failure string

// The failures.
const (
	Refused     Failure = "refused"
	NoSession   Failure = "without_session"
	AcceptError Failure = "accept_errors"
	Flooding    Failure = "flooding"
)

// Failures lists them all.
var Failures = []Failure{Refused, NoSession, AcceptError, Flooding}

const (
	tallyInterval = time.Minute
	// arrivalRate and arrivalBurst let a classroom arrive together, several times over.
	arrivalRate  = 10
	arrivalBurst = 4 // times the limit on an address
)

// connLimiter counts connections by address, before their handshakes cost anything.
type connLimiter struct {
	limits Limits
	log    *slog.Logger

	mu        sync.Mutex
	open      int // connections
	sessions  int
	addresses map[netip.Prefix]*usage
	recent    map[Failure]int // since the last line in the log
	total     map[Failure]int
	timer     *time.Timer // runs only while there is something to report or forget
}

type usage struct {
	connections, sessions int
	arrivals, openings    *rate.Limiter // of connections, and of sessions
}

func newConnLimiter(limits Limits, log *slog.Logger) *connLimiter {
	return &connLimiter{limits: limits, log: log, addresses: map[netip.Prefix]*usage{}, recent: map[Failure]int{}, total: map[Failure]int{}}
}

// admitConnection must be paired with releaseConnection when it succeeds.
func (l *connLimiter) admitConnection(address netip.Addr) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	// The room beyond the sessions is for handshakes, and for saying that the arcade is full.
	if l.open >= 2*l.limits.Sessions+1000 {
		return false
	}
	if most := l.limits.PerAddress; most > 0 {
		from := limit.Network(address)
		if l.addresses[from] == nil {
			l.addresses[from] = &usage{
				arrivals: rate.NewLimiter(arrivalRate, arrivalBurst*max(most, 16)), openings: rate.NewLimiter(arrivalRate, arrivalBurst*max(most, 16)),
			}
			l.plan()
		}
		u := l.addresses[from]
		if u.connections >= most || !u.arrivals.Allow() {
			return false
		}
		u.connections++
	}
	l.open++
	return true
}

func (l *connLimiter) releaseConnection(address netip.Addr) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open--
	if u := l.addresses[limit.Network(address)]; u != nil {
		u.connections--
		l.plan()
	}
}

// admitSession must be paired with releaseSession when it succeeds. An admin gets into a full arcade.
func (l *connLimiter) admitSession(address netip.Addr, admin bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.addresses[limit.Network(address)]
	switch {
	case l.sessions >= l.limits.Sessions && !admin:
		return errors.New("the arcade is full; try again in a few minutes")
	case u == nil: // addresses are not limited
	case u.sessions >= l.limits.PerAddress:
		return errors.New("there are too many sessions from your address; close one first")
	case !u.openings.Allow():
		return errors.New("your address is opening too many sessions; wait a moment")
	default:
		u.sessions++
	}
	l.sessions++
	return nil
}

func (l *connLimiter) openSessions() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.sessions
}

func (l *connLimiter) releaseSession(address netip.Addr) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sessions--
	if u := l.addresses[limit.Network(address)]; u != nil {
		u.sessions--
		l.plan()
	}
}

// tally counts for one line a minute, so that scanners cannot fill the log.
func (l *connLimiter) tally(f Failure) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.recent[f]++
	l.total[f]++
	l.plan()
}

func (l *connLimiter) count(f Failure) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.total[f]
}

func (l *connLimiter) plan() {
	if l.timer == nil {
		l.timer = time.AfterFunc(tallyInterval, l.sweep)
	}
}

func (l *connLimiter) sweep() {
	l.mu.Lock()
	recent := l.recent
	l.recent, l.timer = map[Failure]int{}, nil
	inUse := map[netip.Prefix]*usage{} // a new map, since an old one never shrinks
	for from, u := range l.addresses {
		if u.connections > 0 || u.sessions > 0 {
			inUse[from] = u
		}
	}
	l.addresses = inUse
	l.mu.Unlock()
	if len(recent) > 0 {
		var counts []slog.Attr
		for _, f := range Failures {
			counts = append(counts, slog.Int(string(f), recent[f]))
		}
		l.log.LogAttrs(context.Background(), slog.LevelInfo, "failed connections", counts...)
	}
}

func (l *connLimiter) close() {
	l.mu.Lock()
	if l.timer != nil {
		l.timer.Stop()
	}
	l.mu.Unlock()
	l.sweep()
}
