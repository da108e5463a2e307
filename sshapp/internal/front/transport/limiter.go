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

// Failure is a way in which a connection can fail. Its value appears in the log and in the metrics.
type Failure string

// The ways in which a connection can fail.
const (
	Refused     Failure = "refused"         // turned away before the handshake
	NoSession   Failure = "without_session" // closed without having opened a session
	AcceptError Failure = "accept_errors"   // the listener could not accept it
	Flooding    Failure = "flooding"        // disconnected for sending too much
)

// Failures lists every Failure.
var Failures = []Failure{Refused, NoSession, AcceptError, Flooding}

const (
	tallyInterval = time.Minute
	// An address may open arrivalRate connections a second after a first burst, and as many sessions. The burst lets a classroom behind one
	// address connect together, several times over.
	arrivalRate  = 10
	arrivalBurst = 4 // a multiple of Limits.PerAddress
)

// connLimiter enforces the limits on connections and sessions, in all and for each address, and counts failed connections. It judges a
// connection before the handshake, which is the costly part.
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

// usage is what one address has open, and how fast it may open more.
type usage struct {
	connections, sessions int
	arrivals, openings    *rate.Limiter // limit the rate of new connections and of new sessions
}

func newConnLimiter(limits Limits, log *slog.Logger) *connLimiter {
	return &connLimiter{limits: limits, log: log, addresses: map[netip.Prefix]*usage{}, recent: map[Failure]int{}, total: map[Failure]int{}}
}

// admitConnection counts a new connection, or reports false if that would exceed a limit. After true, call releaseConnection.
func (l *connLimiter) admitConnection(address netip.Addr) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	// More connections than sessions are allowed, since some are still in their handshake and some must be told that the arcade is full.
	if l.open >= 2*l.limits.Sessions+1000 {
		return false
	}
	if most := l.limits.PerAddress; most > 0 {
		from := limit.Network(address)
		if l.addresses[from] == nil {
			l.addresses[from] = &usage{
				arrivals: rate.NewLimiter(arrivalRate, arrivalBurst*max(most, 16)), openings: rate.NewLimiter(arrivalRate, arrivalBurst*max(most, 16)),
			}
			l.scheduleSweep()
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
		l.scheduleSweep()
	}
}

// admitSession counts a new session, or returns an error for the visitor if that would exceed a limit. An admin gets in even when the
// arcade is full. After a nil error, call releaseSession.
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
		l.scheduleSweep()
	}
}

// countFailure counts a failed connection. Failures are logged as one summary a minute, so that port scanners cannot fill the log.
func (l *connLimiter) countFailure(f Failure) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.recent[f]++
	l.total[f]++
	l.scheduleSweep()
}

func (l *connLimiter) failures(f Failure) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.total[f]
}

// scheduleSweep schedules a sweep, unless one is scheduled already. The caller holds the lock.
func (l *connLimiter) scheduleSweep() {
	if l.timer == nil {
		l.timer = time.AfterFunc(tallyInterval, l.sweep)
	}
}

// sweep forgets the addresses that have nothing open, and logs the failures since the last sweep.
func (l *connLimiter) sweep() {
	l.mu.Lock()
	recent := l.recent
	l.recent, l.timer = map[Failure]int{}, nil
	inUse := map[netip.Prefix]*usage{} // a new map, since deleting from a Go map does not free its memory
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
