package field

import (
	"image"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Patch is a term.Patcher that repaints only a game's field, which is much cheaper than a whole frame. As soon as
// any of the figures that are shown outside the field changes, the patch declines and a whole frame is painted. That
// happens at least once in each period of the run's time.
type Patch struct {
	run     *live.Run
	view    games.View
	top     int
	size    games.Size
	period  time.Duration
	figures figures

	// These are set for the player's own game, whose patches repaint the clock too.
	own       bool
	clockEnd  image.Point
	shownTime time.Duration // what the clock shows, in whole seconds
	caption   []games.Cell
	room      [8]games.Cell // memory for the caption, so that a patch allocates nothing
}

// figures are the values that are shown outside the field, which a patch cannot repaint.
type figures struct {
	phase       live.Phase
	client      *live.Client
	score, done int
	periods     int // how many periods have passed since the run began
	watchers    int // compared here, since a new watcher signals only one of a player's windows
	ping        time.Duration
}

func (p *Patch) figuresOf(s live.Snapshot) figures {
	f := figures{phase: s.Phase, client: s.Client, score: s.Score, done: s.Done, periods: int(s.Time / p.period)}
	if p.own && s.Client != nil {
		f.watchers, f.ping = s.Client.Feed.Watchers.Size(), pingOf(s.Client)
	}
	return f
}

func (f Shown) stepping() bool { return f.field.Run.Mode.Stepped() && f.Phase == live.Playing }

// AllowPatches lets the next steps of a game on a timer repaint the field alone, with a whole frame each second for the clock.
func (f Shown) AllowPatches(p *widget.Page) {
	if f.stepping() {
		f.allow(p, Patch{period: time.Second})
	}
}

// AllowOwnPatches is AllowPatches for the player's own game, where it can do more: the patches also repaint the clock, and they cover the
// animation that ends a run. The model uses such a patch only after a step, and paints a whole frame for any other change.
func (f Shown) AllowOwnPatches(p *widget.Page) {
	switch {
	case f.stepping() && p.ClockEnd != image.Point{}:
		// A whole frame comes each minute, because a patch cannot make room for a clock that grows longer, as from 9:59 to 10:00.
		f.allow(p, Patch{own: true, period: time.Minute, clockEnd: p.ClockEnd, shownTime: f.Time.Truncate(time.Second)})
	default:
		f.AllowPatches(p)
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
	p.caption = p.room[:0]
	if elapsed := now.Time.Truncate(time.Second); p.own && elapsed != p.shownTime {
		p.shownTime = elapsed
		for _, char := range words.AppendClock(make([]byte, 0, len(p.room)), elapsed) {
			p.caption = append(p.caption, games.NewCell(rune(char), games.Strong))
		}
	}
	return p.figuresOf(now) == p.figures
}

// Caption implements term.Patcher.
func (p *Patch) Caption() (at image.Point, cells []games.Cell) {
	return p.clockEnd.Sub(image.Pt(len(p.caption), 0)), p.caption
}
