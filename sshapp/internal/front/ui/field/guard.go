package field

import (
	"time"

	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// Guard ignores keys for a moment after a run ends. Keys that the player meant for the game would otherwise start another run.
type Guard struct{ until time.Time }

// These times decide how long a Guard stays up.
const (
	GuardTime = 700 * time.Millisecond // longer than a held key takes to repeat
	QuietTime = 500 * time.Millisecond // longer than the gaps between taps of a key
)

// Up reports whether the guard still holds keys back.
func (g *Guard) Up(now time.Time) bool { return now.Before(g.until) }

// Raise puts the guard up, unless the guard has been raised before.
func (g *Guard) Raise(now time.Time) {
	if g.until.IsZero() {
		g.until = now.Add(GuardTime)
	}
}

// Blocks reports whether to ignore a key that is pressed now. A key that is held or tapped keeps the guard up.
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

// Down reports whether the guard has come down, so that keys count again. While the guard is up, Down makes the
// frame expire when the guard will come down.
func (g *Guard) Down(p *widget.Page, now time.Time) bool {
	if now.Before(g.until) {
		p.ExpireAt(g.until)
	}
	return !g.until.IsZero() && !now.Before(g.until)
}
