package ui

import (
	"errors"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// field shows a live run on one screen, for playing, racing or watching.
type field struct {
	run   *live.Run
	view  games.View
	light widget.Pointer // may be nil

	cheer   string // for the latest milestone
	cheered time.Time
}

// follow switches to a run, and reports whether it is a new one.
func (f *field) follow(run *live.Run) bool {
	if run == f.run {
		return false
	}
	f.run = run
	if run != nil {
		f.view = run.Mode.Game.NewView()
	}
	return true
}

// play passes a message to the run, and returns the moves that it made.
func (f *field) play(s *session, e term.Event) live.Made {
	in, ok := s.gameInput(f.run.Mode.Game, e, s.Layout.FieldTop())
	if !ok {
		return nil
	}
	before := f.run.Snapshot()
	stepping := f.run.Mode.Stepped() && before.Phase == live.Playing
	made, err := f.run.Handle(s.Player.Client, f.view, in)
	for _, milestone := range f.run.Mode.Milestones {
		if milestone.Cheer != "" && !milestone.Reached(before.Result) && milestone.Reached(f.run.Snapshot().Result) {
			f.cheer, f.cheered = milestone.Cheer, s.Now
		}
	}
	s.SkipFrame = stepping || in.Kind == games.Hover && len(made) == 0
	if len(made) > 0 {
		s.Note = widget.Blank // the pointer does not clear it as a key does
	}
	// A game on a timer leaves no time to read why a key did nothing.
	if !f.run.Mode.Stepped() && !errors.Is(err, games.ErrOver) {
		s.Complain(err)
	}
	return made
}

// paintCheer shows a milestone for some seconds, whatever is pressed.
func (f *field) paintCheer(s *session, p *widget.Page) {
	if ends := f.cheered.Add(4 * time.Second); s.Now.Before(ends) {
		p.Note = widget.Selected("  ★ " + f.cheer + " ★  ")
		p.ExpireAt(ends)
		s.celebrate(p, widget.Below(p.Canvas, p.FieldTop()), f.cheered)
	}
}

// painted is a field as one frame showed it.
type painted struct {
	field
	live.Snapshot
	top        int
	area, side games.Canvas // side is what is left of the panel
}

// paint draws the header, the field and the side panel's figures.
func (f field) paint(s *session, p *widget.Page, title, aside string) painted {
	shown := painted{field: f, top: p.FieldTop()}
	p.FieldWidth = f.run.Mode.Width
	shown.area, shown.side = p.Split(p.Sub(0, shown.top, games.Size{W: p.W, H: p.H - 2*shown.top}))
	var lasts time.Duration
	shown.Snapshot, lasts = f.run.Paint(shown.area, widget.Lit(f.view, f.light))
	p.Animates = s.endOf(lasts)
	mode, playing := f.run.Mode, shown.Phase == live.Playing
	if playing && !mode.Stepped() {
		p.ExpireAt(s.Clock.Now().Add(time.Second - shown.Time%time.Second))
	}
	if playing && shown.Client == s.Player.Client {
		p.Mouse = s.mouseFor(mode.Game)
	}
	shown.side = p.Figures(shown.side, title, aside, mode, shown.Result)
	return shown
}

// endOf returns when a picture that has just been painted is over, or zero if it is no part of an animation.
func (s *session) endOf(lasts time.Duration) time.Time {
	if lasts <= 0 {
		return time.Time{}
	}
	return s.Clock.Now().Add(lasts)
}

// paintWatchers says after the header's title how many are watching.
func (s *session) paintWatchers(p *widget.Page, title string) {
	watchers := s.Player.Client.Feed.Watchers.Size()
	switch {
	case watchers == 0:
	case p.Wide:
		widget.Centre(p.Canvas, 0, "● "+strconv.Itoa(watchers)+" watching", games.Good)
	default:
		widget.Write(p.Canvas, term.TextWidth(title)+1, 0, "●"+strconv.Itoa(watchers), games.Good)
	}
}
