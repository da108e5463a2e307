package ui

import (
	"image"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// patch is a term.Patcher for a game's field. Whatever else is on the screen
// is repainted when the figures change, so at least once a period of the run's time.
type patch struct {
	field
	top     int
	size    games.Size
	period  time.Duration
	figures figures
	lasts   time.Duration // how long its latest picture holds, if that is part of an animation

	// These are set in one's own game, whose patches keep the clock going too.
	own      bool
	clockEnd image.Point
	clock    time.Duration // as it is on show, in whole seconds
	caption  []games.Cell
	room     [8]games.Cell // for the caption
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

func (p *patch) figuresOf(s live.Snapshot) figures {
	f := figures{phase: s.Phase, client: s.Client, score: s.Score, done: s.Done, periods: int(s.Time / p.period)}
	if p.own && s.Client != nil {
		f.watchers, f.ping = s.Client.Feed.Watchers.Size(), pingOf(s.Client)
	}
	return f
}

func (f painted) stepping() bool { return f.run.Mode.Stepped() && f.Phase == live.Playing }

// allowPatches lets the next steps repaint the field alone.
func (f painted) allowPatches(s *session, p *widget.Page) {
	if f.stepping() {
		f.allow(s, p, patch{period: time.Second})
	}
}

// allowOwnPatches is for a screen on which only a steppedMsg is followed by a patch.
// The animation that ends a run is patched too.
func (f painted) allowOwnPatches(s *session, p *widget.Page) {
	switch {
	case f.stepping() && p.ClockEnd != image.Point{}, f.Phase == live.Over && !p.Animates.IsZero():
		// The period is such that a clock grows longer (9:59 to 10:00) only in a whole frame.
		f.allow(s, p, patch{own: true, period: time.Minute, clockEnd: p.ClockEnd, clock: f.Time.Truncate(time.Second)})
	default:
		f.allowPatches(s, p)
	}
}

// allow does nothing if a note may cover the field.
func (f painted) allow(s *session, p *widget.Page, next patch) {
	if p.Note.Text == "" {
		next.field, next.top, next.size = f.field, f.top, f.area.Size
		next.figures = next.figuresOf(f.Snapshot)
		s.patch, p.Moving = next, &s.patch
	}
}

func (p *patch) followsOwnStep() bool { return p.own && p.figuresOf(p.run.Snapshot()) == p.figures }

func (p *patch) Area() (top int, size games.Size) { return p.top, p.size }

func (p *patch) Patch(c games.Canvas) bool {
	now, lasts := p.run.Paint(c, p.view)
	p.lasts, p.caption = lasts, p.room[:0]
	if clock := now.Time.Truncate(time.Second); p.own && clock != p.clock {
		p.clock = clock
		for _, char := range words.AppendClock(make([]byte, 0, len(p.room)), clock) {
			p.caption = append(p.caption, games.NewCell(rune(char), games.Strong))
		}
	}
	return p.figuresOf(now) == p.figures
}

func (p *patch) Caption() (at image.Point, cells []games.Cell) {
	return p.clockEnd.Sub(image.Pt(len(p.caption), 0)), p.caption
}
