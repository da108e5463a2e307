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
	switch {
	case s.round > 0 && s.way != nil && s.given() == games.WhenAsked:
		return []widget.Text{widget.Plain("Now on your own. " + s.guide.goal.Text + ".")}
	case s.way == nil || s.done || s.given() == games.EachMove || s.given() == games.WhenAsked:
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
	p.Footer(append([]widget.Hint{widget.Key("Enter", "go on").When(s.done), s.tipHint()}, field.Hints(game, againHint)...)...)
}

func (s *lessonScreen) suggest(p *widget.Page) {
	switch {
	case s.lost():
		p.Suggest(s.state.Status().Reason+". Enter tries again.", games.Warning)
	case !s.done && s.given() > games.GoalsAndMoves:
	case !s.done && s.way == nil:
		p.Suggest(adviceText(p, s.state.(games.Adviser).Advice()), games.Accent)
	case !s.done:
		p.Suggest(words.Sentence(s.Coaches.Of(s.lesson.Mode.Game).Describe(s.position(), s.nextMove())), games.Accent)
	case s.drilling():
		p.Suggest("Good. Enter for one without help.", games.Good)
	case s.last() && s.lesson.Then != nil:
		p.Suggest("That is all! Enter for a real game.", games.Good)
	case s.last():
		p.Suggest("That is all! Press Enter.", games.Good)
	default:
		p.Suggest("Well done. Press Enter to go on.", games.Good)
	}
}

func (s *lessonScreen) Help() screen.Topic {
	t := field.Topic(s.lesson.Mode)
	t.Keys = append(t.Keys, widget.Key("r", "start this step again"),
		widget.Key("t", "a tip").When(s.given() != games.EachMove))
	return t
}
