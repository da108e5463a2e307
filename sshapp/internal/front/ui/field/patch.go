package field

import (
	"image"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Patch is a term.Patcher for a game's field. Whatever else is on the screen
// is repainted when the figures change, so at least once a period of the run's time.
type Patch struct {
	run     *live.Run
	view    games.View
	clock   clock.Clock
	top     int
	size    games.Size
	period  time.Duration
	figures figures
	lasts   time.Duration // how long its latest picture holds, if that is part of an animation

	// These are set in one's own game, whose patches keep the clock going too.
	own       bool
	clockEnd  image.Point
	shownTime time.Duration // as it is on show, in whole seconds
	caption   []games.Cell
	room      [8]games.Cell // for the caption
}

// figures are what a patch cannot follow.
type figures struct {
	phase       live.Phase
	client      *live.Client
	score, done int
	periods     int // since the run began
	watchers    int // their signal reaches only one of a player's windows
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

// AllowPatches lets the next steps repaint the field alone.
func (f Shown) AllowPatches(p *widget.Page) {
	if f.stepping() {
		f.allow(p, Patch{period: time.Second})
	}
}

// AllowOwnPatches is for a screen on which only a steppedMsg is followed by a patch.
// The animation that ends a run is patched too.
func (f Shown) AllowOwnPatches(p *widget.Page) {
	switch {
	case f.stepping() && p.ClockEnd != image.Point{}, f.Phase == live.Over && !p.Animates.IsZero():
		// The period is such that a clock grows longer (9:59 to 10:00) only in a whole frame.
		f.allow(p, Patch{own: true, period: time.Minute, clockEnd: p.ClockEnd, shownTime: f.Time.Truncate(time.Second)})
	default:
		f.AllowPatches(p)
	}
}

// allow does nothing if a note may cover the field.
func (f Shown) allow(p *widget.Page, next Patch) {
	if p.Note.Text == "" {
		next.run, next.view, next.clock = f.field.Run, f.field.View, f.field.window.Clock
		next.top, next.size = f.top, f.Area.Size
		next.figures = next.figuresOf(f.Snapshot)
		f.field.patch, p.Moving = next, &f.field.patch
	}
}

// Own reports whether the patch is for the player's own game. Such a patch follows only the game's steps.
func (p *Patch) Own() bool { return p.own }

// Animates returns when the picture that was last patched is over, or the zero time if that picture is no part of an animation.
func (p *Patch) Animates() time.Time { return endOf(p.clock, p.lasts) }

// FollowsOwnStep reports whether the patch can show the latest step of the player's own game, so that the screen needs no refresh.
func (p *Patch) FollowsOwnStep() bool { return p.own && p.figuresOf(p.run.Snapshot()) == p.figures }

// Area implements term.Patcher.
func (p *Patch) Area() (top int, size games.Size) { return p.top, p.size }

// Patch implements term.Patcher.
func (p *Patch) Patch(c games.Canvas) bool {
	now, lasts := p.run.Paint(c, p.view)
	p.lasts, p.caption = lasts, p.room[:0]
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
