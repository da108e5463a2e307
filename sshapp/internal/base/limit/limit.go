// Package limit rations things by player or by address, across connections.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"golang.org/x/time/rate"
)

// Network returns the addresses that count as one: an IPv4 address or an IPv6 /64.
func Network(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	prefix, _ := address.Prefix(min(64, address.BitLen())) // the length fits
	return prefix
}

// Rate keeps a token bucket for each key, and forgets those that are full.
type Rate[Key comparable] struct {
	every time.Duration
	burst int

	mu      sync.Mutex
	buckets map[Key]*rate.Limiter
	swept   time.Time
	kept    int // buckets, by that sweep
}

// fewBuckets are not worth an early sweep.
const fewBuckets = 100

// NewRate allows each key a burst, and then one token at every interval.
func NewRate[Key comparable](every time.Duration, burst int) *Rate[Key] {
	return &Rate[Key]{every: every, burst: burst, buckets: map[Key]*rate.Limiter{}}
}

// Take spends a token, if the key has one.
func (r *Rate[Key]) Take(key Key, now time.Time) bool { return r.TakeN(key, now, 1) }

// TakeN spends all of so many tokens, or none.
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

// Sweep forgets the full buckets, as Take does each minute, and whenever their number has doubled.
func (r *Rate[Key]) Sweep(now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sweep(now)
}

// sweep makes a new map, since an old one never shrinks.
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
