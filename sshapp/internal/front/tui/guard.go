package tui

import (
	"time"

	"github.com/arcade/arcade/sshapp/internal/front/widget"
)

// resultGuard keeps keys that were still on their way from starting another run.
type resultGuard struct{ until time.Time }

const (
	guardTime   = 700 * time.Millisecond // longer than a held key takes to repeat
	guardRepeat = 150 * time.Millisecond
)

func (g *resultGuard) raise(now time.Time) {
	if g.until.IsZero() {
		g.until = now.Add(guardTime)
	}
}

// blocks is asked for each key. A held key keeps the guard up.
func (g *resultGuard) blocks(now time.Time) bool {
	g.raise(now)
	if !now.Before(g.until) {
		return false
	}
	if held := now.Add(guardRepeat); held.After(g.until) {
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
