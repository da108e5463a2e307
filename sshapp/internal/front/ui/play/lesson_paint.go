package play

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// textLines is how many lines the narrow layout gives to a step's text, above the field.
const textLines = 4

func (s *lessonScreen) fieldTop() int {
	if s.Layout.Wide {
		return s.Layout.FieldTop()
	}
	return s.Layout.FieldTop() + textLines
}

// text returns the step's own text and the present goal. The narrow layout has no room for both in full, so it changes to the goal and its
// reason once the player has moved or asked.
func (s *lessonScreen) text(wide bool) []widget.Text {
	step, goal := widget.Plain(s.lesson.Steps[s.step].Text), s.guide.lines()
	advised := s.current().Done != nil && !s.done && s.given() != games.WhenAsked
	if advised {
		advice := s.state.(games.Adviser).Advice()
		goal = []widget.Text{widget.Accent(advice.Text), widget.Plain(advice.Why)}
	}
	if s.round > 0 && s.current().Done != nil {
		step = widget.Plain("Now on your own. Find the same pattern here.")
	}
	switch {
	case advised && !wide:
		return goal
	case s.round > 0 && s.way != nil && s.given() == games.WhenAsked:
		return []widget.Text{widget.Plain("Now on your own. " + s.guide.goal.Text + ".")}
	case s.done || s.given() == games.EachMove || s.given() == games.WhenAsked:
		return []widget.Text{step}
	case wide:
		return []widget.Text{widget.Strong(step.Text), widget.Blank, goal[0], widget.Blank, goal[1]}
	case s.moved || s.asked > 0:
		return goal
	default:
		return []widget.Text{step, goal[0]}
	}
}

func (s *lessonScreen) Paint(p *widget.Page) {
	game := s.lesson.Mode.Game
	area, side := p.Split(p.Header("Learn "+game.Title, fmt.Sprintf("step %d of %d", s.step+1, len(s.lesson.Steps))))
	if p.Wide {
		widget.FlowMiddle(widget.Panel(side, "", games.Wall), s.text(true)...)
	} else {
		widget.FlowMiddle(area.Sub(0, 0, games.Size{W: area.W, H: textLines}), s.text(false)...)
		area = widget.Below(area, textLines)
	}
	widget.Lit(s.view, s.piece).Paint(area, s.state)
	p.Mouse = field.Mouse(game, s.Player.Settings)
	s.suggest(p)
	switch {
	case s.lost():
		p.Footer(widget.Key("Enter", "try again"), stepsHint)
	case s.done && s.wantsPractice() && !s.drilling():
		p.Footer(widget.Key("Enter", "go on"), widget.Key("r", "one more"), stepsHint)
	case s.done:
		p.Footer(widget.Key("Enter", "go on"), stepsHint)
	default:
		p.Footer(s.tipHint(), field.Hints(game)[0], stepsHint)
	}
}

func (s *lessonScreen) suggest(p *widget.Page) {
	switch {
	case s.lost():
		p.Suggest(s.state.Status().Reason+". Enter tries again.", games.Warning)
	case !s.done:
		s.suggestHelp(p)
	case s.drilling():
		p.Suggest("Good. Enter for one without help.", games.Good)
	case s.wantsPractice():
		p.Suggest("Good. Enter goes on, r tries another.", games.Good)
	case s.last() && s.lesson.Then != nil:
		p.Suggest("That is all! Enter for a real game.", games.Good)
	case s.last():
		p.Suggest("That is all! Press Enter.", games.Good)
	default:
		p.Suggest("Well done. Press Enter to go on.", games.Good)
	}
}

// suggestHelp names the next move if that is on show, and offers a way out to a player who is getting no nearer.
func (s *lessonScreen) suggestHelp(p *widget.Page) {
	switch astray := s.astray >= patience; {
	case s.given() > games.GoalsAndMoves:
		if astray {
			p.Suggest("Stuck? Press t for a tip.", games.Warning)
		}
	case s.way != nil:
		move := words.Sentence(s.Coaches.Of(s.lesson.Mode.Game).Describe(s.position(), s.nextMove()))
		if astray {
			p.Suggest("Stuck? r restarts. "+move, games.Warning)
		}
		p.Suggest(move, games.Accent)
	}
}

func (s *lessonScreen) Help() screen.Topic {
	t := field.Topic(s.lesson.Mode)
	t.Keys = append(t.Keys, widget.Key("r", "start this step again"), widget.Key("Tab", "list the steps, and go to any"),
		widget.Key("t", "a tip").When(s.given() != games.EachMove))
	return t
}
