package sshapp

import (
	"log/slog"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/arcade/arcade/sshapp/internal/limit"
)

// outcome is how a connection came to nothing.
type outcome string

const (
	outcomeRefused    outcome = "refused"
	outcomeNoSession  outcome = "without_session"
	outcomeUnaccepted outcome = "accept_errors"

	tallyInterval = time.Minute
	// arrivalRate and arrivalBurst let a classroom arrive together, several times over.
	arrivalRate  = 10
	arrivalBurst = 4 // times the limit on an address
)

// gate counts connections by address, before their handshakes cost anything.
type gate struct {
	limits Limits
	log    *slog.Logger

	mu        sync.Mutex
	open      int
	addresses map[netip.Prefix]*usage
	recent    map[outcome]int // since the last line in the log
	total     map[outcome]int
	timer     *time.Timer // runs only while there is something to report or forget
}

type usage struct {
	connections, sessions int
	arrivals              *rate.Limiter
}

func newGate(limits Limits, log *slog.Logger) *gate {
	return &gate{limits: limits, log: log, addresses: map[netip.Prefix]*usage{}, recent: map[outcome]int{}, total: map[outcome]int{}}
}

// admitConnection must be paired with releaseConnection when it succeeds.
func (g *gate) admitConnection(address netip.Addr) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	// The room beyond the sessions is for handshakes, and for saying that the arcade is full.
	if g.open >= 2*g.limits.Sessions+1000 {
		return false
	}
	if most := g.limits.PerAddress; most > 0 {
		from := limit.Network(address)
		if g.addresses[from] == nil {
			g.addresses[from] = &usage{arrivals: rate.NewLimiter(arrivalRate, arrivalBurst*max(most, 16))}
			g.plan()
		}
		u := g.addresses[from]
		if u.connections >= most || !u.arrivals.Allow() {
			return false
		}
		u.connections++
	}
	g.open++
	return true
}

func (g *gate) releaseConnection(address netip.Addr) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.open--
	if u := g.addresses[limit.Network(address)]; u != nil {
		u.connections--
		g.plan()
	}
}

// countSession adds 1 or -1 to an address's sessions, unless that makes too many.
func (g *gate) countSession(address netip.Addr, change int) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	u := g.addresses[limit.Network(address)]
	if u != nil && u.sessions+change <= g.limits.PerAddress {
		u.sessions += change
		return true
	}
	return u == nil
}

// tally counts for one line a minute, so that scanners cannot fill the log.
func (g *gate) tally(o outcome) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.recent[o]++
	g.total[o]++
	g.plan()
}

func (g *gate) count(o outcome) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.total[o]
}

func (g *gate) plan() {
	if g.timer == nil {
		g.timer = time.AfterFunc(tallyInterval, g.sweep)
	}
}

func (g *gate) sweep() {
	g.mu.Lock()
	recent := g.recent
	g.recent, g.timer = map[outcome]int{}, nil
	maps.DeleteFunc(g.addresses, func(_ netip.Prefix, u *usage) bool { return u.connections == 0 && u.sessions == 0 })
	g.mu.Unlock()
	if len(recent) > 0 {
		g.log.Info("failed connections", string(outcomeRefused), recent[outcomeRefused],
			string(outcomeNoSession), recent[outcomeNoSession], string(outcomeUnaccepted), recent[outcomeUnaccepted])
	}
}

func (g *gate) close() {
	g.mu.Lock()
	if g.timer != nil {
		g.timer.Stop()
	}
	g.mu.Unlock()
	g.sweep()
}
