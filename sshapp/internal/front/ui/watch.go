package ui

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// watchScreen has no way to hand a key to the run that it shows.
type watchScreen struct {
	*session
	screen.Base
	watch   *runs.Watch
	sight   runs.Sight
	refusal error
	field   field
}

func (s *watchScreen) Closed() { s.watch.Stop() }

func (*watchScreen) Traits() screen.Traits { return screen.Traits{Spectating: true} }

func (s *watchScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() || key.Chooses() {
		s.Back()
	}
}

func (s *watchScreen) Refresh() {
	s.sight, s.refusal = s.watch.Sight()
	s.field.follow(s.sight.Run)
}

func (s *watchScreen) Paint(p *widget.Page) {
	title := "Watching " + s.watch.Name
	switch {
	case s.refusal != nil:
		widget.Dialog(p.Header(title, ""), "", widget.Plain(s.refusal.Error()))
	case s.sight.Seat != nil:
		paintArena(p, title, s.sight.Seat)
		return
	default:
		shown := s.field.paint(s.session, p, title, s.sight.Mode.Title())
		widget.FlowMiddle(shown.side, widget.Accent(s.watch.Name), widget.Muted("plays "+s.sight.Mode.Title()))
		switch {
		case shown.Hidden():
			widget.Dialog(shown.area, "", widget.Accent("Paused"))
		case shown.Outcome == games.Won:
			p.Suggest("Done in "+words.Time(shown.Time), games.Good)
		case shown.Outcome == games.Lost:
			p.Suggest(shown.Reason, games.Warning)
		case shown.Phase == live.Over:
			p.Suggest("The run is over", games.Warning)
		}
		shown.allowPatches(s.session, p)
	}
	p.Footer()
}

func (s *watchScreen) Help() screen.Topic {
	return screen.Topic{Title: "Watching", Text: "You see their game as they play it, and follow them into their next run. Your keys never reach it."}
}
