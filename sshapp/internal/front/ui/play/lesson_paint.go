package play

import (
	"fmt"
	"slices"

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

// text returns the present goal and one explanation. That is the step's own text at first, and the goal's reason once the player has
// moved or asked. When no goal is on show, it returns only the step's own text.
func (s *lessonScreen) text() []widget.Text {
	step, advises := widget.Plain(s.current().Text), s.current().Done != nil
	switch {
	case advises && !s.done && s.given() != games.WhenAsked:
		advice := s.state.(games.Adviser).Advice()
		lines := []widget.Text{widget.Accent(advice.Text), widget.Plain(advice.Why)}
		if s.Layout.Wide && s.round == 0 && s.current().Help == games.GoalsAndMoves { // or the step's text would come only at its end
			lines = append(lines, widget.Blank, widget.Muted(step.Text))
		}
		return lines
	case advises && s.round > 0:
		return []widget.Text{widget.Plain("Now on your own. Find the same pattern here.")}
	case s.round > 0 && s.way != nil && s.given() == games.WhenAsked:
		return []widget.Text{widget.Plain("Now on your own. " + s.guide.goal.Text + ".")}
	case s.done || s.given() == games.EachMove || s.given() == games.WhenAsked:
		return []widget.Text{step}
	case s.moved || s.asked > 0:
		return s.guide.lines()
	default:
		return []widget.Text{s.guide.lines()[0], step}
	}
}

func (s *lessonScreen) Paint(p *widget.Page) {
	game := s.lesson.Mode.Game
	p.FieldWidth = s.lesson.Mode.Width
	area, side := p.Split(p.Header("Learn "+game.Title, fmt.Sprintf("step %d of %d", s.step+1, len(s.lesson.Steps))))
	if text := s.text(); p.Wide {
		if len(text) > 1 {
			text = slices.Insert(text, 1, widget.Blank)
		}
		widget.FlowMiddle(widget.Panel(side, "", games.Wall), text...)
	} else {
		widget.FlowMiddle(area.Sub(0, 0, games.Size{W: area.W, H: textLines}), text...)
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
