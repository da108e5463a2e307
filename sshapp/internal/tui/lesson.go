package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// lessonScreen has no clock and no record: a lesson is not a run.
type lessonScreen struct {
	*model
	quiet
	lesson *games.Lesson
	step   int
	start  []byte // the step's first position
	state  games.Puzzle
	view   games.View
	way    []games.Move
	top    int
}

func newLessonScreen(m *model, lesson *games.Lesson) *lessonScreen {
	s := &lessonScreen{model: m, lesson: lesson}
	s.begin(lesson.Steps[0].Position)
	return s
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

func (s *lessonScreen) update(msg tea.Msg) tea.Cmd {
	key, _ := msg.(term.Key)
	in, playing := s.gameInput(msg, s.top)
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
	return nil
}

func (s *lessonScreen) paint(p page) {
	const textLines = 4
	game, text := s.lesson.Mode.Game, line{s.lesson.Steps[s.step].Text, games.Plain}
	area, side := p.split(p.header("Learn "+game.Title, fmt.Sprintf("step %d of %d", s.step+1, len(s.lesson.Steps))))
	if s.top = p.fieldTop(); p.wide {
		flowMiddle(panel(side, "", games.Wall), text)
	} else {
		flowMiddle(area.Sub(0, 0, games.Size{W: area.W, H: textLines}), text)
		area, s.top = below(area, textLines), s.top+textLines
	}
	s.view.Paint(area, s.state)
	s.screen.ReportClicks(game.Mouse)
	switch {
	case len(s.way) > 0:
		p.suggest(words.Sentence(s.Backend.Coaches.Of(game).Describe(s.state.Position(), s.way[0])), games.Accent)
	case s.last():
		p.suggest("That is all there is to it! Press Enter.", games.Good)
	default:
		p.suggest("Well done. Press Enter to go on.", games.Good)
	}
	p.footer(playHint(game), hint{"r", "step again"})
}

func (s *lessonScreen) help() topic {
	t := gameTopic(s.lesson.Mode)
	t.keys = append(t.keys, hint{"r", "start this step again"})
	return t
}
