package play

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// lessonScreen leads the player through a game's lesson. A lesson is not a run, so it has no clock and no record.
type lessonScreen struct {
	*Services
	screen.Base
	lesson *games.Lesson
	step   int
	round  int // of the step's drill; round 0 uses the step's own position
	exercise
}

// exercise is one position of a lesson, as far as it has been played.
type exercise struct {
	start []byte
	state games.State
	view  games.View
	way   []games.Move // the moves that complete the step, if the step has a Way
	guide guide
	done  bool
	moved bool
	asked int  // how often the player has asked for more help with the present goal
	aided bool // the player has had help with this position
	// nearest is the least that has been left to do, and astray counts the keys and clicks since the player got there.
	nearest, astray int
}

// NewLesson returns the screen of a lesson, at its first step.
func NewLesson(s *Services, lesson *games.Lesson) screen.Screen {
	l := &lessonScreen{Services: s, lesson: lesson}
	l.begin(lesson.Steps[0].Position)
	return l
}

func (s *lessonScreen) current() games.LessonStep { return s.lesson.Steps[s.step] }

func (s *lessonScreen) position() []byte { return s.state.(games.Puzzle).Position() }

func (s *lessonScreen) begin(position []byte) {
	state, err := s.lesson.Mode.Load(position, games.Seed{})
	if err != nil {
		panic(err) // this cannot happen, since the conformance suite plays every lesson
	}
	game := s.lesson.Mode.Game
	s.exercise = exercise{start: position, state: state, view: game.NewView()}
	if teacher, teaches := s.Coaches.Of(game).(games.Teacher); teaches && s.current().Help != games.EachMove {
		s.guide.teacher = teacher
	}
	s.assess()
	s.nearest = s.remaining()
}

// again restarts the exercise, and remembers whether the player has had help. Losing counts as help, since it shows the answer.
func (s *lessonScreen) again() {
	aided := s.aided || s.lost()
	s.begin(s.start)
	s.aided = aided
}

// assess works out whether the step is done, and what the next goal is. It is called after each move.
func (s *lessonScreen) assess() {
	step, goal := s.current(), s.guide.goal.Text
	if step.Done != nil {
		s.done, s.asked = step.Done(s.state), 0
		return
	}
	s.way = step.Way(s.position())
	s.done = len(s.way) == 0
	if s.guide.teacher != nil {
		s.guide.ask(s.position())
	}
	if s.guide.goal.Text != goal {
		s.asked = 0
	}
}

func (s *lessonScreen) lost() bool { return s.state.Status().Outcome == games.Lost }

// remaining measures how much of the step is left to do.
func (s *lessonScreen) remaining() int {
	if s.current().Done == nil {
		return len(s.way)
	}
	status := s.state.Status()
	return status.Goal - status.Done
}

// patience is how many keys and clicks may bring the player no nearer before the lesson offers help.
const patience = 12

// drilling reports whether Enter leads to a second try at the step. There is never a third, unless the player asks for it.
func (s *lessonScreen) drilling() bool { return s.round == 0 && s.wantsPractice() }

// wantsPractice reports whether the step has a drill, and the player has had help with this try.
func (s *lessonScreen) wantsPractice() bool {
	step := s.current()
	return step.Drill != nil && (s.aided || s.round == 0 && step.Help != games.WhenAsked)
}

func (s *lessonScreen) last() bool { return s.step == len(s.lesson.Steps)-1 }

var (
	againHint = widget.Key("r", "step again")
	tipKey    = widget.Key("t", "tip")
	stepsHint = widget.Key("Tab", "steps")
)

func (s *lessonScreen) Handle(e term.Event) {
	key, _ := e.(term.Key)
	game := s.lesson.Mode.Game
	in, playing := field.Input(game, s.Player.Settings, e, s.fieldTop())
	switch {
	case key.GoesBack():
		s.Back()
	case key.Code == term.Tab:
		s.listSteps()
	case key.Code == 'r' && s.done && s.wantsPractice():
		s.drill()
	case key.Code == 'r', s.lost() && key.Chooses():
		s.again()
	case s.done && key.Chooses():
		s.goOn()
	case s.done || s.lost():
	case key.Code == 't':
		s.asked, s.aided, s.astray = s.asked+1, true, 0
	case playing:
		if s.Dialogs.AsksForMenu(key, s.play(in)) {
			own := []widget.Hint{s.tipHint(), againHint, stepsHint}
			s.Dialogs.Menu("Learn", slices.Concat([]widget.Hint{dialog.PlayOn}, field.ActionHints(game), own)...)
		}
	}
}

// listSteps opens the list of the lesson's steps, from which the player can go to any of them.
func (s *lessonScreen) listSteps() {
	s.Dialogs.List(screen.Topic{Title: "Steps", Text: "Enter starts the chosen step."}, func() (string, []widget.Line) {
		var lines []widget.Line
		for i, step := range s.lesson.Steps {
			label, mark := fmt.Sprint(i+1, " ", cmp.Or(step.Title, "Step")), ""
			if i == s.step {
				mark = "now"
			}
			lines = append(lines, widget.Opens(label, mark, func() {
				s.Back()
				s.jumpTo(i)
			}))
		}
		return "Go to any step.", lines
	})
}

// jumpTo starts a step. If the step carries on from the one before, jumpTo first plays that one for the player.
func (s *lessonScreen) jumpTo(step int) {
	position := s.lesson.Steps[step].Position
	if position == nil {
		s.jumpTo(step - 1)
		for !s.done && s.state.Apply(s.way[0]) == nil {
			s.assess()
		}
		position = s.position()
	}
	s.step, s.round = step, 0
	s.begin(position)
}

// drill starts the next position of the step's drill.
func (s *lessonScreen) drill() {
	positions := s.current().Drill
	s.round++
	s.begin(positions[(s.round-1)%len(positions)])
}

func (s *lessonScreen) goOn() {
	switch {
	case s.drilling():
		s.drill()
	case s.last():
		s.Back()
		if s.lesson.Then != nil {
			s.Push(NewMode(s.Services, s.lesson.Then))
		}
	default:
		s.step, s.round = s.step+1, 0
		if position := s.current().Position; position != nil {
			s.begin(position)
		} else {
			s.begin(s.position())
		}
	}
}

func (s *lessonScreen) play(in games.Input) (moved bool) {
	moves, err := s.view.Handle(s.state, in)
	s.Complain(err)
	for _, m := range moves {
		if s.done || s.Complain(s.state.Apply(m)) {
			break
		}
		s.assess()
		s.moved, s.SkipFrame, moved = true, false, true
	}
	if s.astray++; s.remaining() < s.nearest {
		s.nearest, s.astray = s.remaining(), 0
	} else if s.astray == patience {
		s.SkipFrame = false
	}
	return moved
}

// given returns how much help is on show.
func (s *lessonScreen) given() games.Help {
	help := s.current().Help
	switch {
	case s.current().Done != nil && (s.asked > 0 || s.lost() || s.round == 0 && help == games.GoalsAndMoves):
		return games.GoalsAndMoves
	case s.current().Done != nil:
		return games.WhenAsked
	case s.guide.teacher == nil:
		return games.EachMove
	case s.round > 0:
		help = games.WhenAsked
	}
	return games.Help(max(int(games.GoalsAndMoves), int(help)-s.asked))
}

func (s *lessonScreen) tipHint() widget.Hint {
	return tipKey.When(!s.done && s.given() > games.GoalsAndMoves)
}

func (s *lessonScreen) nextMove() games.Move {
	if len(s.guide.goal.Moves) > 0 {
		return s.guide.goal.Moves[0]
	}
	return s.way[0]
}

func (s *lessonScreen) piece(view games.LightingView, state games.State) games.Goal {
	switch {
	case s.done || s.given() == games.WhenAsked:
		return games.Goal{}
	case s.way == nil:
		return state.(games.Adviser).Advice()
	case s.given() == games.EachMove:
		return games.Goal{Piece: view.Piece(state, s.nextMove())}
	default:
		return s.guide.goal
	}
}
