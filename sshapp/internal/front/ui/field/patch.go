package field

import (
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Patch is a term.Patcher that repaints only a game's field, which is much cheaper than a whole frame. As soon as
// any of the figures that are shown outside the field changes, the patch declines and a whole frame is painted. That
// happens at least once a second, for the clock.
type Patch struct {
	run     *live.Run
	view    games.View
	top     int
	size    games.Size
	figures figures
	own     bool // the game is the player's own
}

// figures are the values that are shown outside the field, which a patch cannot repaint.
type figures struct {
	phase       live.Phase
	client      *live.Client
	score, done int
	seconds     int
	watchers    int // compared here, since a new watcher signals only one of a player's windows
	ping        time.Duration
}

func (p *Patch) figuresOf(s live.Snapshot) figures {
	f := figures{phase: s.Phase, client: s.Client, score: s.Score, done: s.Done, seconds: int(s.Time / time.Second)}
	if p.own && s.Client != nil {
		f.watchers, f.ping = s.Client.Feed.Watchers.Size(), pingOf(s.Client)
	}
	return f
}

func (f Shown) stepping() bool { return f.field.Run.Mode.Stepped() && f.Phase == live.Playing }

// AllowPatches lets the next steps of a game on a timer repaint the field alone, with a whole frame each second for the clock.
func (f Shown) AllowPatches(p *widget.Page) {
	if f.stepping() {
		f.allow(p, Patch{})
	}
}

// AllowOwnPatches is AllowPatches for the player's own game. The model uses such a patch only after a step, which then needs no refresh of
// the screen, and paints a whole frame for any other change.
func (f Shown) AllowOwnPatches(p *widget.Page) {
	if f.stepping() {
		f.allow(p, Patch{own: true})
	}
}

// allow offers the patch to the model, unless there is a note, which may cover part of the field.
func (f Shown) allow(p *widget.Page, next Patch) {
	if p.Note.Text == "" {
		next.run, next.view = f.field.Run, f.field.View
		next.top, next.size = f.top, f.Area.Size
		next.figures = next.figuresOf(f.Snapshot)
		f.field.patch, p.Moving = next, &f.field.patch
	}
}

// Own reports whether the patch is for the player's own game. Such a patch follows only the game's steps.
func (p *Patch) Own() bool { return p.own }

// FollowsOwnStep reports whether the patch can show the latest step of the player's own game, so that the screen needs no refresh.
func (p *Patch) FollowsOwnStep() bool { return p.own && p.figuresOf(p.run.Snapshot()) == p.figures }

// Area implements term.Patcher.
func (p *Patch) Area() (top int, size games.Size) { return p.top, p.size }

// Patch implements term.Patcher.
func (p *Patch) Patch(c games.Canvas) bool {
	now, _ := p.run.Paint(c, p.view)
	return p.figuresOf(now) == p.figures
}
