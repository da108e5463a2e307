package tui

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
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
	guide  guide
	moved  bool // in this step
	asked  int  // for more help than the step gives, with this goal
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
	game, step := s.lesson.Mode.Game, s.lesson.Steps[s.step]
	s.start, s.state = position, state.(games.Puzzle)
	s.view, s.way = game.NewView(), step.Way(position)
	s.guide, s.moved, s.asked = guide{}, false, 0
	if teacher, teaches := s.coaches.Of(game).(games.Teacher); teaches && step.Help != games.EachMove {
		s.guide.teacher = teacher
		s.guide.ask(position)
	}
}

func (s *lessonScreen) last() bool { return s.step == len(s.lesson.Steps)-1 }

var (
	againHint = widget.Key("r", "step again")
	hintHint  = widget.Key("t", "hint")
)

func (s *lessonScreen) handle(e term.Event) {
	key, _ := e.(term.Key)
	in, playing := s.gameInput(s.lesson.Mode.Game, e, s.fieldTop())
	switch done := len(s.way) == 0; {
	case key.GoesBack():
		s.back()
	case key.Code == 'r':
		s.begin(s.start)
	case key.Code == 't':
		s.asked++
	case done && key.Chooses():
		s.goOn()
	case !done && playing:
		if s.asksForMenu(key, s.play(in)) {
			s.openMenu("Learn", playOn, hintHint.When(s.given() > games.GoalsAndMoves), againHint)
		}
	}
}

func (s *lessonScreen) goOn() {
	if s.last() {
		s.back()
		if s.lesson.Then != nil {
			s.push(s.screenFor(s.lesson.Then))
		}
		return
	}
	s.step++
	if position := s.lesson.Steps[s.step].Position; position != nil {
		s.begin(position)
	} else {
		s.begin(s.state.Position())
	}
}

func (s *lessonScreen) play(in games.Input) (moved bool) {
	moves, err := s.view.Handle(s.state, in)
	s.complain(err)
	for _, m := range moves {
		if len(s.way) == 0 || s.complain(s.state.Apply(m)) {
			break
		}
		s.way = s.lesson.Steps[s.step].Way(s.state.Position())
		s.moved = true
		s.skipFrame = false
		moved = true
		goal := s.guide.goal.Text
		s.guide.follow([]games.Move{m}, s.state.Position)
		if s.guide.goal.Text != goal {
			s.asked = 0
		}
	}
	return moved
}

// given returns how much help is on show.
func (s *lessonScreen) given() games.Help {
	if s.guide.teacher == nil {
		return games.EachMove
	}
	return games.Help(max(int(games.GoalsAndMoves), int(s.lesson.Steps[s.step].Help)-s.asked))
}

func (s *lessonScreen) nextMove() games.Move {
	if len(s.guide.goal.Moves) > 0 {
		return s.guide.goal.Moves[0]
	}
	return s.way[0]
}

func (s *lessonScreen) piece(view games.LightingView, state games.State) int {
	switch {
	case len(s.way) == 0 || s.given() == games.WhenAsked:
		return 0
	case s.given() == games.EachMove:
		return view.Piece(state, s.nextMove())
	default:
		return s.guide.goal.Piece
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

// text has the step's own words and the goal's. The narrow layout has room for only one of them at a time.
func (s *lessonScreen) text(wide bool) []widget.Text {
	step, goal := widget.Plain(s.lesson.Steps[s.step].Text), s.guide.lines()
	switch {
	case len(s.way) == 0 || s.given() == games.EachMove || s.given() == games.WhenAsked:
		return []widget.Text{step}
	case wide:
		return []widget.Text{widget.Strong(step.Text), widget.Blank, goal[0], widget.Blank, goal[1]}
	case s.moved || s.asked > 0:
		return goal
	default:
		return []widget.Text{step, goal[0]}
	}
}

func (s *lessonScreen) paint(p *widget.Page) {
	game := s.lesson.Mode.Game
	area, side := p.Split(p.Header("Learn "+game.Title, fmt.Sprintf("step %d of %d", s.step+1, len(s.lesson.Steps))))
	if p.Wide {
		widget.FlowMiddle(widget.Panel(side, "", games.Wall), s.text(true)...)
	} else {
		widget.FlowMiddle(area.Sub(0, 0, games.Size{W: area.W, H: textLines}), s.text(false)...)
		area = widget.Below(area, textLines)
	}
	widget.Lit(s.view, s.piece).Paint(area, s.state)
	p.Mouse = s.mouseFor(game)
	switch {
	case len(s.way) > 0 && s.given() <= games.GoalsAndMoves:
		p.Suggest(words.Sentence(s.coaches.Of(game).Describe(s.state.Position(), s.nextMove())), games.Accent)
	case len(s.way) > 0:
	case s.last() && s.lesson.Then != nil:
		p.Suggest("That is all! Enter for a real game.", games.Good)
	case s.last():
		p.Suggest("That is all! Press Enter.", games.Good)
	default:
		p.Suggest("Well done. Press Enter to go on.", games.Good)
	}
	p.Footer(append([]widget.Hint{
		widget.Key("Enter", "go on").When(len(s.way) == 0), hintHint.When(s.given() > games.GoalsAndMoves),
	}, playHints(game, againHint)...)...)
}

func (s *lessonScreen) help() topic {
	t := gameTopic(s.lesson.Mode)
	t.keys = append(t.keys, widget.Key("r", "start this step again"),
		widget.Key("t", "more help: the goal, and then the move").When(s.guide.teacher != nil))
	return t
}
