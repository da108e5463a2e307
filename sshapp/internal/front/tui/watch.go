package tui

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// watchScreen has no way to hand a key to the run that it shows.
type watchScreen struct {
	*session
	noHooks
	watch    *runs.Watch
	activity live.Activity
	refusal  error
	field    field
}

func (s *watchScreen) closed() { s.watch.Stop() }

func (s *watchScreen) handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() || key.Chooses() {
		s.back()
	}
}

func (s *watchScreen) refresh() {
	s.activity, s.refusal = s.watch.Activity()
	s.field.follow(s.activity.Run)
}

func (s *watchScreen) paint(p *widget.Page) {
	title := "Watching " + s.watch.Name
	switch {
	case s.refusal != nil:
		widget.Dialog(p.Header(title, ""), "", widget.Plain(s.refusal.Error()))
	case s.activity.Seat != nil:
		paintRoom(p, title, s.activity.Seat)
		return
	default:
		shown := s.field.paint(s.session, p, title, s.activity.Mode.Title())
		widget.FlowMiddle(shown.side, widget.Accent(s.watch.Name), widget.Muted("plays "+s.activity.Mode.Title()))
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
		shown.allowPatches(p)
	}
	p.Footer()
}

func (s *watchScreen) help() topic {
	return topic{title: "Watching", text: "You see their game as they play it, and follow them into their next run. Your keys never reach it."}
}
