// Package limit limits what one player or one address can use, however many connections it has: the rate of an action (Rate), an amount in
// a day (Daily and Ledger), and processor time and memory (Budgets).
package limit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"golang.org/x/time/rate"
)

// Network returns the range that the limits treat as a single address: an IPv4 address by itself, or the /64 around an IPv6 address.
func Network(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	prefix, _ := address.Prefix(min(64, address.BitLen())) // the length fits
	return prefix
}

// Rate limits how often something may happen for each key, with a token bucket for each. It forgets the buckets that have filled up again,
// and is safe for concurrent use.
type Rate[Key comparable] struct {
	every time.Duration
	burst int

	mu      sync.Mutex
	buckets map[Key]*rate.Limiter
	swept   time.Time
	kept    int // how many buckets the last sweep kept
}

// fewBuckets keeps a small map from being swept each time that it doubles.
const fewBuckets = 100

// NewRate returns a Rate that gives each key burst tokens at first, and one more each time that every has passed.
func NewRate[Key comparable](every time.Duration, burst int) *Rate[Key] {
	return &Rate[Key]{every: every, burst: burst, buckets: map[Key]*rate.Limiter{}}
}

// Take spends one of the key's tokens, and reports whether there was one.
func (r *Rate[Key]) Take(key Key, now time.Time) bool { return r.TakeN(key, now, 1) }

// TakeN spends n of the key's tokens and reports true, or spends none if the key has fewer.
func (r *Rate[Key]) TakeN(key Key, now time.Time, n int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Sub(r.swept).Abs() >= time.Minute || len(r.buckets) > 2*r.kept+fewBuckets {
		r.sweep(now)
	}
	if r.buckets[key] == nil {
		r.buckets[key] = rate.NewLimiter(rate.Every(r.every), r.burst)
	}
	return r.buckets[key].AllowN(now, n)
}

// Exhausted reports whether Take would fail.
func (r *Rate[Key]) Exhausted(key Key, now time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.buckets[key] != nil && r.buckets[key].TokensAt(now) < 1
}

// Sweep forgets the full buckets. Take does the same once a minute, and whenever the number of buckets has doubled.
func (r *Rate[Key]) Sweep(now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sweep(now)
}

// sweep copies the buckets that are not full to a new map, since deleting from a Go map does not free its memory.
func (r *Rate[Key]) sweep(now time.Time) {
	kept := map[Key]*rate.Limiter{}
	for key, bucket := range r.buckets {
		if bucket.TokensAt(now) < float64(r.burst) {
			kept[key] = bucket
		}
	}
	r.buckets, r.swept, r.kept = kept, now, len(kept)
}

// Daily counts what each network has used in a UTC day. The zero value has no limit.
type Daily struct {
	Most int

	mu   sync.Mutex
	day  date.Date
	used map[netip.Prefix]int
}

// Add counts an amount against an address.
func (d *Daily) Add(address netip.Addr, amount int, now time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if today := clock.UTCDate(now); today != d.day {
		d.day, d.used = today, map[netip.Prefix]int{}
	}
	if d.Most > 0 {
		d.used[Network(address)] += amount
	}
}

// Spent reports whether the address has had all that it may today.
func (d *Daily) Spent(address netip.Addr, now time.Time) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.Most > 0 && clock.UTCDate(now) == d.day && d.used[Network(address)] >= d.Most
}
