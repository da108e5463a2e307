package play

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// guide takes a player through a Teacher's method, one goal at a time.
type guide struct {
	teacher games.Teacher // nil while it is off
	goal    games.Goal
	tipped  bool // its next move is on show
}

// ask looks at the position afresh. It must follow every move, or the goal goes out of date.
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

// explainGoal is for the narrow layout, which otherwise shows a goal without its reason.
func (s *playingScreen) explainGoal() {
	if !s.Layout.Wide {
		s.Note = widget.Accent(s.guide.goal.Text + ". " + s.guide.goal.Why)
	}
}

func (s *playingScreen) askAdvice() {
	if s.advice.Text == "" && s.attempt.Apply(s.Player.Client, games.MarkTip) == nil {
		s.advice = s.field.Advise()
	}
}

// adviceText has the whole reason where there is room for it.
func adviceText(p *widget.Page, advice games.Goal) string {
	if p.Wide && advice.Why != "" {
		return advice.Text + ". " + advice.Why
	}
	return advice.Text
}
