package ui

import (
	"time"

	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// resultGuard keeps keys that were still on their way from starting another run.
type resultGuard struct{ until time.Time }

const (
	guardTime = 700 * time.Millisecond // longer than a held key takes to repeat
	quietTime = 500 * time.Millisecond // longer than someone who taps leaves between keys
)

func (g *resultGuard) raise(now time.Time) {
	if g.until.IsZero() {
		g.until = now.Add(guardTime)
	}
}

// blocks is asked for each key. A key that is held or tapped keeps the guard up.
func (g *resultGuard) blocks(now time.Time) bool {
	g.raise(now)
	if !now.Before(g.until) {
		return false
	}
	if held := now.Add(quietTime); held.After(g.until) {
		g.until = held
	}
	return true
}

// down reports whether keys count again, and has the frame expire when they do.
func (g *resultGuard) down(p *widget.Page, now time.Time) bool {
	if now.Before(g.until) {
		p.ExpireAt(g.until)
	}
	return !g.until.IsZero() && !now.Before(g.until)
}
