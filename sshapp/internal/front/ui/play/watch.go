package play

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// watchScreen shows another player's game. It never passes a key to that game.
type watchScreen struct {
	*Services
	screen.Base
	watch   *runs.Watch
	sight   runs.Sight
	refusal error
	field   *field.Field
}

// NewWatch returns the screen that shows another player's game. The screen stops the watch when it closes.
func NewWatch(s *Services, watch *runs.Watch) screen.Screen {
	return &watchScreen{Services: s, watch: watch, field: field.New(s.Window, s.Player)}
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
	s.field.Follow(s.sight.Run)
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
		shown := s.field.Paint(p, title, s.sight.Mode.Title())
		widget.FlowMiddle(shown.Side, widget.Accent(s.watch.Name), widget.Muted("plays "+s.sight.Mode.Title()))
		switch {
		case shown.Hidden():
			widget.Dialog(shown.Area, "", widget.Accent("Paused"))
		case shown.Outcome == games.Won:
			p.Suggest("Done in "+words.Time(shown.Time), games.Good)
		case shown.Outcome == games.Lost:
			p.Suggest(shown.Reason, games.Warning)
		case shown.Phase == live.Over:
			p.Suggest("The run is over", games.Warning)
		}
		shown.AllowPatches(p)
	}
	p.Footer()
}

func (s *watchScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Watching",
		Text:  "You see their game as they play it, and follow them into their next run. Your keys never reach it.",
	}
}
