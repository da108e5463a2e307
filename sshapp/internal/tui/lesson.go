package tui

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/tui/widget"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// lessonScreen has no clock and no record: a lesson is not a run.
type lessonScreen struct {
	*session
	noHooks
	lesson *games.Lesson
	step   int
	start  []byte // the step's first position
	state  games.Puzzle
	view   games.View
	way    []games.Move
}

func newLessonScreen(s *session, lesson *games.Lesson) *lessonScreen {
	l := &lessonScreen{session: s, lesson: lesson}
	l.begin(lesson.Steps[0].Position)
	return l
}

func (s *lessonScreen) begin(position []byte) {
	state, err := s.lesson.Mode.Load(position, games.Seed{})
	if err != nil {
		panic(err) // the conformance suite plays every lesson
	}
	s.start, s.state, s.view = position, state.(games.Puzzle), s.lesson.Mode.Game.NewView()
	s.way = s.lesson.Steps[s.step].Way(position)
}

func (s *lessonScreen) last() bool { return s.step == len(s.lesson.Steps)-1 }

func (s *lessonScreen) handle(e term.Event) {
	key, _ := e.(term.Key)
	in, playing := s.gameInput(e, s.fieldTop())
	switch done := len(s.way) == 0; {
	case key.GoesBack(), done && key.Chooses() && s.last():
		s.back()
	case key.Code == 'r':
		s.begin(s.start)
	case done && key.Chooses():
		s.step++
		if position := s.lesson.Steps[s.step].Position; position != nil {
			s.begin(position)
		} else {
			s.begin(s.state.Position())
		}
	case !done && playing:
		moves, err := s.view.Handle(s.state, in)
		s.complain(err)
		for _, m := range moves {
			if len(s.way) == 0 || s.complain(s.state.Apply(m)) {
				break
			}
			s.way = s.lesson.Steps[s.step].Way(s.state.Position())
		}
	}
}

// textLines is what the narrow layout gives a step's text, above the field.
const textLines = 4

func (s *lessonScreen) fieldTop() int {
	if s.layout.Wide {
		return s.layout.FieldTop()
	}
	return s.layout.FieldTop() + textLines
}

func (s *lessonScreen) paint(p *widget.Page) {
	game, text := s.lesson.Mode.Game, widget.Plain(s.lesson.Steps[s.step].Text)
	area, side := p.Split(p.Header("Learn "+game.Title, fmt.Sprintf("step %d of %d", s.step+1, len(s.lesson.Steps))))
	if p.Wide {
		widget.FlowMiddle(widget.Panel(side, "", games.Wall), text)
	} else {
		widget.FlowMiddle(area.Sub(0, 0, games.Size{W: area.W, H: textLines}), text)
		area = widget.Below(area, textLines)
	}
	s.view.Paint(area, s.state)
	p.Mouse = game.Mouse
	switch {
	case len(s.way) > 0:
		p.Suggest(words.Sentence(s.coaches.Of(game).Describe(s.state.Position(), s.way[0])), games.Accent)
	case s.last():
		p.Suggest("That is all there is to it! Press Enter.", games.Good)
	default:
		p.Suggest("Well done. Press Enter to go on.", games.Good)
	}
	p.Footer(playHint(game), widget.Key("r", "step again"))
}

func (s *lessonScreen) help() topic {
	t := gameTopic(s.lesson.Mode)
	t.keys = append(t.keys, widget.Key("r", "start this step again"))
	return t
}
