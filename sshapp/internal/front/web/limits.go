package web

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

const (
	requestGap, requestBurst = 50 * time.Millisecond, 100 // for one address
	maxWaiting               = 256
	longestWait              = 5 * time.Second
	maxURL                   = 2048
)

// limits keep a flood of requests from taking the processor away from the games.
type limits struct {
	rate    *limit.Rate[netip.Prefix]
	waiting chan struct{}
	// These are semaphores. At most half the cores render pages. Replays take long, so they are rendered one at a time and apart from
	// pages.
	pageTurns, frameTurns chan struct{}
}

func newLimits() limits {
	return limits{
		rate: limit.NewRate[netip.Prefix](requestGap, requestBurst), waiting: make(chan struct{}, maxWaiting),
		pageTurns: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)), frameTurns: make(chan struct{}, 1),
	}
}

var (
	errBusy     = failure{http.StatusServiceUnavailable, "The site is busy. Try again in a moment."}
	errTooOften = failure{http.StatusTooManyRequests, "Too many requests from your address. Try again in a moment."}
)

// withLimits calls do once the request has passed the rate limits and a core is free for it. Otherwise it returns a failure that says why
// the request is refused.
func (s *site) withLimits(r *http.Request, do func()) error {
	turns, cost := s.pageTurns, 1
	if strings.HasPrefix(r.Pattern, "GET /run/") {
		turns, cost = s.frameTurns, 10
	}
	if s.Rationed && !s.rate.TakeN(limit.Network(s.client(r)), s.Clock.Now(), cost) {
		return errTooOften
	}
	if len(r.RequestURI) > maxURL {
		return failure{http.StatusRequestURITooLong, "That address is too long."}
	}
	ctx, cancel := context.WithTimeout(r.Context(), longestWait)
	defer cancel()
	work, err := s.budget(r).Work(ctx)
	defer work.End()
	if err != nil {
		return errTooOften
	}
	select {
	case s.waiting <- struct{}{}:
		defer func() { <-s.waiting }()
	default:
		return errBusy
	}
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
	case <-ctx.Done():
		return errBusy
	}
	runtime.Gosched() // let the games' timers run first
	work.Restart()
	do()
	return nil
}

func (s *site) budget(r *http.Request) limit.Budget {
	return s.Budgets.Of(s.client(r)).At(limit.Request)
}

// viewer returns a request's sender as a guest, whose address is charged for the replays that they open.
func (s *site) viewer(r *http.Request) scores.Viewer { return scores.Viewer{Budget: s.budget(r)} }

func peer(remote string) netip.Addr {
	address, _ := netip.ParseAddrPort(remote)
	return address.Addr().Unmap().WithZone("")
}

func (o Options) isRelay(address netip.Addr) bool {
	return slices.ContainsFunc(o.ProxyFrom, func(relay netip.Prefix) bool { return relay.Contains(address) })
}

// client returns the address of a request's sender. It follows X-Forwarded-For back from its last entry, but only for as long as each entry
// was added by a trusted proxy.
func (s *site) client(r *http.Request) netip.Addr {
	address, forwarded := peer(r.RemoteAddr), strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	if forwarded != "" && !s.isRelay(address) {
		s.unlisted.Do(func() {
			s.Log.Warn("X-Forwarded-For came from an address that --web-proxy-from does not list; "+
				"if that is your proxy, all its visitors share one limit", "address", address.String())
		})
	}
	for _, entry := range slices.Backward(strings.Split(forwarded, ",")) {
		entry = strings.TrimSpace(entry)
		bare, _ := netip.ParseAddr(strings.Trim(entry, "[]"))
		next := cmp.Or(bare.Unmap().WithZone(""), peer(entry))
		if !s.isRelay(address) || !next.IsValid() {
			break
		}
		address = next
	}
	return address
}
