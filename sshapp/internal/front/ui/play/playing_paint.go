package play

import (
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/outcome"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

func (s *playingScreen) Paint(p *widget.Page) {
	if s.attempt.Snapshot().Client != s.Player.Client {
		widget.Dialog(p.Header(s.mode.Title(), ""), "", widget.Warning("This run has moved to another window of yours."))
		p.Footer(widget.Key("Enter", "play here"))
		return
	}
	if s.mode.Daily {
		p.ExpireAt(s.Calendar.Ends(s.today())) // after midnight the heading shows the daily's date
	}
	shown := s.field.Paint(p, s.heading(), s.Player.Name)
	g, area, side := shown.Snapshot, shown.Area, shown.Side
	s.paintSide(p, side, g)
	switch {
	case s.asking != nil:
		widget.Dialog(area, s.asking.title, widget.Plain(s.asking.text), s.pauseWarning(g))
		p.FooterWith(nil, widget.Key("Enter", "yes"), widget.Key("Esc", "no"))
	case g.Phase == live.Paused:
		widget.Dialog(area, "", widget.Accent("Paused"), widget.Blank, s.pausesLeft(g))
		p.Footer(widget.Key("p", "resume"), widget.Key("r", "restart"))
	default:
		s.field.PaintCheer(p)
		s.suggest(p, g)
		field.PaintRoundTrip(p, s.Player.Client, s.mode, s.Runs.MaxDelay())
		if s.ghost == nil {
			shown.AllowOwnPatches(p)
		}
		if more := s.adviceHint(); more.Key != "" {
			p.Footer(s.hints[0], more)
		} else {
			p.Footer(s.hints...)
		}
	}
}

func (s *playingScreen) suggest(p *widget.Page, g live.Snapshot) {
	switch {
	case g.Phase == live.Resuming:
		p.Note = widget.Selected("  Ready… " + strconv.Itoa(g.Countdown) + "  ")
	case s.attempt.Unsaved() && g.OwnMoves == 0:
		p.Suggest(outcome.OverLimit, games.Warning)
	case g.Phase == live.Waiting && s.Player.Guest():
		p.Suggest(s.Player.GuestNotice(p.Wide), games.Warning)
	case g.Phase == live.Waiting:
		p.Suggest("Press an arrow to start", games.Accent)
	case s.adviceHint().Key != "": // paintSide has shown it
	case s.advice.Text != "":
		p.Suggest(adviceText(p, s.advice), games.Accent)
	case s.guide.tipped && len(s.guide.goal.Moves) > 0:
		p.Suggest("Next: "+s.guide.teacher.Describe(s.attempt.Position(), s.guide.goal.Moves[0]), games.Accent)
	case s.guide.teacher != nil:
		p.Suggest(s.guide.goal.Text, games.Accent)
	default:
		s.coach.paint(s, p)
	}
}

func (s *playingScreen) pausesLeft(g live.Snapshot) widget.Text {
	switch left := s.Runs.Rules().MaxPauses - g.Pauses; {
	case left < 0:
		return widget.Warning("Too many pauses: if you go on, this run will not be ranked.")
	case left == 0:
		return widget.Warning("One more pause and this run will not be ranked.")
	default:
		return widget.Muted(words.Count(left, "more pauses") + " allowed")
	}
}

// pauseWarning returns a warning if the pause for the present question was one too many for a ranked run, and otherwise a blank line.
func (s *playingScreen) pauseWarning(g live.Snapshot) widget.Text {
	if g.Pauses == s.Runs.Rules().MaxPauses+1 {
		return s.pausesLeft(g)
	}
	return widget.Blank
}

func (s *playingScreen) paintSide(p *widget.Page, side games.Canvas, g live.Snapshot) {
	field.PaintWatchers(p, s.Player.Client, s.heading())
	switch {
	case s.adviceHint().Key != "":
		s.paintAdvice(p, side)
	case s.guide.teacher != nil:
		widget.FlowMiddle(side, s.guide.lines()...)
	case s.ghost != nil:
		s.paintGhost(p, side, g)
	case p.Wide:
		if why := s.whyUnranked(s.attempt.Verdict(g)); why != nil {
			side = widget.Below(side, 1+widget.Flow(side, side.W, why))
		}
		side = side.Sub(0, 0, games.Size{W: side.W, H: side.H - len(s.moreHints) - min(1, len(s.moreHints))})
		paintSitting(s.paintWins(s.paintToBeat(side, g)), s.sitting, s.mode)
		p.FinishSide(s.moreHints)
	}
}

// paintGhost shows how far the rival's run had come at the time that the player's run has now reached.
func (s *playingScreen) paintGhost(p *widget.Page, side games.Canvas, g live.Snapshot) {
	record := s.rival.Record
	if next := len(s.ghost.Record().Events); next < len(record.Events) && !s.mode.Stepped() {
		p.ExpireAt(s.Clock.Now().Add(max(time.Millisecond, s.mode.Duration(record.Events[next].At)-g.Time)))
	}
	theirs := race.Standing{Name: s.rival.Name, Snapshot: live.Snapshot{Result: s.ghost.Result(), Phase: live.Playing}}
	if s.attempt.Repeats() {
		theirs.Name = "your ghost"
	}
	if s.ghost.Record().End == record.End {
		theirs.Phase = live.Over
	}
	standings := []race.Standing{{Name: "you", Mine: true, Snapshot: g}, theirs}
	if race.Compare(s.mode, theirs.Result, g.Result) < 0 {
		standings[0], standings[1] = standings[1], standings[0]
	}
	standings[0].Place, standings[1].Place = 1, 2
	field.PaintStandings(p, side, s.mode, standings)
	if p.Wide && s.mode.Game.Miniature != nil && !s.mode.Game.Secret {
		s.mode.Game.Miniature(side.Sub(0, 3, games.Size{W: side.W, H: side.H - 3}).WithFocus(nil), s.ghost.State())
	}
}
