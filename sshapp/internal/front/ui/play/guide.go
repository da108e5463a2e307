package play

import (
	"cmp"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// guide takes a player through a Teacher's method, one goal at a time.
type guide struct {
	teacher games.Teacher // nil until the player asks for the method
	goal    games.Goal
	tipped  bool // the goal's next move is on show
}

// ask gets the goal for a position from the teacher. Call it after every move, or the goal goes out of date.
func (g *guide) ask(position []byte) { g.goal, g.tipped = g.teacher.Goal(position), false }

func (g *guide) lines() []widget.Text {
	why := widget.Plain(g.goal.Why)
	if g.goal.Trap {
		why.Role = games.Warning
	}
	return []widget.Text{widget.Accent(g.goal.Text), why}
}

func (g *guide) piece(games.LightingView, games.State) games.Goal { return g.goal }

// askMethod shows the method's goals for the rest of the run.
func (s *playingScreen) askMethod() {
	if s.guide.teacher == nil {
		if s.attempt.Apply(s.Player.Client, games.MarkTip) != nil {
			return
		}
		s.coach.dismiss()
		s.guide.teacher, s.field.Light = s.teacher(), s.guide.piece
		s.guide.ask(s.attempt.Position())
	}
	s.explainGoal()
}

// explainGoal shows the goal and its reason as a note in the narrow layout, which has no side panel for the reason.
func (s *playingScreen) explainGoal() {
	if !s.Layout.Wide {
		s.Note = widget.Accent(s.guide.goal.Text + ". " + s.guide.goal.Why)
	}
}

// askAdvice shows an Adviser's tip, or the next part of the tip that is on show. After the last part, it makes the moves that were offered.
func (s *playingScreen) askAdvice() {
	switch advice := s.advice; {
	case advice.Then != nil:
		s.advice, s.field.Light = *advice.Then, widget.At(*advice.Then)
	case advice.Offer != "":
		s.dropAdvice()
		s.field.View = s.mode.Game.NewView() // a new view follows the latest move
		for _, m := range advice.Moves {
			if s.Complain(s.attempt.Apply(s.Player.Client, m)) {
				break
			}
		}
	case advice.Text == "" && s.attempt.Apply(s.Player.Client, games.MarkTip) == nil:
		s.advice = s.field.Advise()
	}
}

func (s *playingScreen) dropAdvice() { s.advice, s.field.Light = games.Goal{}, nil }

// adviceHint says what asking again does. Its Key is empty if that does nothing.
func (s *playingScreen) adviceHint() widget.Hint {
	return widget.Key("t", cmp.Or(s.advice.Offer, "more")).When(s.advice.Then != nil || s.advice.Offer != "")
}

// paintAdvice shows a tip that comes in parts. It goes in the side panel, or in a note if there is no panel.
func (s *playingScreen) paintAdvice(p *widget.Page, side games.Canvas) {
	if p.Wide {
		widget.FlowMiddle(side, widget.Accent(s.advice.Text), widget.Blank, widget.Plain(s.advice.Why))
	} else {
		p.Suggest(strings.TrimSuffix(s.advice.Text+". "+s.advice.Why, ". "), games.Accent)
	}
}

// adviceText returns a tip, followed by its reason if the layout has room for that.
func adviceText(p *widget.Page, advice games.Goal) string {
	if p.Wide && advice.Why != "" {
		return advice.Text + ". " + advice.Why
	}
	return advice.Text
}
