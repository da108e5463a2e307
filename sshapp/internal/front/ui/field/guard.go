package field

import (
	"time"

	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// Guard keeps keys that were still on their way from starting another run.
type Guard struct{ until time.Time }

// These times decide how long a Guard stays up.
const (
	GuardTime = 700 * time.Millisecond // longer than a held key takes to repeat
	QuietTime = 500 * time.Millisecond // longer than someone who taps leaves between keys
)

// Up reports whether the guard still holds keys back.
func (g *Guard) Up(now time.Time) bool { return now.Before(g.until) }

// Raise puts the guard up, unless the guard has been raised before.
func (g *Guard) Raise(now time.Time) {
	if g.until.IsZero() {
		g.until = now.Add(GuardTime)
	}
}

// Blocks is asked for each key. A key that is held or tapped keeps the guard up.
func (g *Guard) Blocks(now time.Time) bool {
	g.Raise(now)
	if !now.Before(g.until) {
		return false
	}
	if held := now.Add(QuietTime); held.After(g.until) {
		g.until = held
	}
	return true
}

// Down reports whether keys count again, and has the frame expire when they do.
func (g *Guard) Down(p *widget.Page, now time.Time) bool {
	if now.Before(g.until) {
		p.ExpireAt(g.until)
	}
	return !g.until.IsZero() && !now.Before(g.until)
}
