package play

import (
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// worthAsking reports whether a run has come so far that restarting it should need confirming.
func worthAsking(mode *games.Mode, g live.Snapshot) bool {
	const moves, score = 40, 5
	aThirdDone := g.Goal > 0 && 3*g.Done >= g.Goal && g.OwnMoves > 1
	return mode.Daily || g.Time >= time.Minute || g.OwnMoves >= moves || aThirdDone || mode.Stepped() && g.Score >= score
}

// playingScreen shows a run while it is played. When the run has its report, a resultScreen takes over.
type playingScreen struct {
	*setup
	screen.Base
	attempt   *runs.Attempt
	field     *field.Field
	dealtAt   time.Time
	ghost     *games.Play
	asking    *question
	hints     []widget.Hint // the footer's, kept because the footer is painted each second
	moreHints []widget.Hint // those for which the footer has no room
	tipped    bool          // whether the run had had a tip when hints was built

	remembered bool // the mode has been stored as the last one played of its game

	coach  coaching
	guide  guide
	advice games.Goal // an Adviser's tip, until the next move
}

// question is a dialog over the field, to which Enter answers yes.
type question struct {
	title, text string
	agreed      func()
}

func newPlayingScreen(setup *setup, a *runs.Attempt) *playingScreen {
	s := &playingScreen{setup: setup, attempt: a, field: field.New(setup.Window, setup.Player), dealtAt: setup.Now}
	s.Player.LatestMode = a.Mode
	s.field.Follow(a.Run)
	a.Attach(s.Player.Visitor)
	s.Complain(s.loadGhost())
	return s
}

// loadGhost fetches the record of the run's rival, unless the setup already has it. If that fails, the run goes on without a ghost.
func (s *playingScreen) loadGhost() (err error) {
	switch against := s.attempt.Ghost; {
	case against == nil:
		s.rival = nil
	case s.rival == nil || s.rival.Run.ID != against.ID:
		s.rival, err = s.Scores.Replay(against.ID, backend.Viewer(s.Player.Visitor))
	}
	if s.rival != nil {
		s.ghost, err = s.mode.Begin(s.rival.Record)
	}
	return err
}

func (s *playingScreen) heading() string { return s.headingOn(s.attempt.Day) }

func (s *playingScreen) Help() screen.Topic { return s.topic(s.hasCoach() || s.attempt.Advises()) }

func (s *playingScreen) Hidden() {
	s.coach.finishing = false
	s.attempt.Pause(s.Player.Client)
}

func (s *playingScreen) Closed() {
	s.coach.dismiss()
	s.attempt.Detach(s.Player.Visitor)
}

func (s *playingScreen) Refresh() {
	s.attempt.EndIfOverdue()
	s.coach.moveIfDue(s)
	g := s.attempt.Snapshot()
	if s.hints == nil || s.tipped != (g.Tips > 0) {
		s.tipped = g.Tips > 0
		s.hints = field.Hints(s.mode.Game, s.playActions(s.tipped)...)
		s.moreHints = widget.Overflow(s.hints)
	}
	if !s.remembered && g.Phase != live.Waiting && s.rival == nil && !s.attempt.Unsaved() {
		s.remembered = true
		s.Modes.Remember(s.mode)
	}
	switch {
	case g.Client != s.Player.Client:
		s.asking = nil
		s.coach.dismiss()
	case s.attempt.Report() != nil:
		s.showResult()
	case s.ghost != nil:
		_ = s.ghost.Follow(s.rival.Record, s.mode.Moment(g.Time)) // the record was checked when it was loaded
	}
}

// showResult hands the run over to a resultScreen. The run stays attached, so that watchers see how it ended.
func (s *playingScreen) showResult() {
	s.coach.dismiss()
	s.turnTo(newResultScreen(s.setup, s.attempt, s.field))
}

func (s *playingScreen) Handle(e term.Event) {
	key, pressed := e.(term.Key)
	switch g := s.attempt.Snapshot(); {
	case g.Client != s.Player.Client:
		s.handleMoved(key)
	case s.attempt.Report() != nil: // the run ended just before this key
		s.showResult()
		s.current.Handle(e)
	case s.asking != nil:
		s.answer(key)
	case pressed && s.coach.finishing && !key.GoesBack():
		s.coach.finishing = false
	default:
		s.handlePlaying(e, key, g)
	}
}

// handleMoved handles a key after another of the player's windows has taken the run over.
func (s *playingScreen) handleMoved(key term.Key) {
	switch {
	case key.Chooses() && s.attempt.Report() == nil:
		s.play(s.attempt, nil)
	case key.Chooses():
		s.dealAgain(s.attempt)
	case key.GoesBack():
		s.Back()
	}
}

func (s *playingScreen) handlePlaying(e term.Event, key term.Key, g live.Snapshot) {
	switch {
	case key.GoesBack():
		s.Back()
	case key.Code == 'r' && worthAsking(s.mode, g):
		text := "It will count as abandoned."
		if s.mode.Scored() {
			text = "It will keep its score."
		}
		if s.attempt.FirstTry() {
			text += " This is your ranked try at the daily."
		}
		s.ask("Give up this run?", text, s.restart)
	case key.Code == 'r':
		s.restart()
	case g.Phase == live.Paused:
		if key.Code == 'p' || key.Chooses() {
			s.attempt.Resume(s.Player.Client)
		} else if key.Code == term.Down {
			s.Dialogs.Menu(s.heading(), widget.Key("p", "resume"), widget.Key("r", "restart"))
		}
	case field.ActionOf(s.mode.Game, key) >= 0:
		s.move(e, key)
	case key.Code == 't' && s.attempt.Advises():
		s.askForHelp(g, s.askAdvice)
	case key.Code == 'p' && !s.mode.Stepped():
		s.Complain(errors.New("a puzzle's clock does not stop"))
	case key.Code == 'p':
		s.attempt.Pause(s.Player.Client)
	case key.Code == 't' && s.guide.teacher != nil:
		s.guide.tipped = true
	case s.hasCoach() && (key.Code == 't' || key.Code == 'f'):
		s.askForHelp(g, func() {
			s.guide, s.field.Light = guide{}, s.coach.piece
			s.coach.consult(s, key.Code == 'f')
		})
	case s.teacher() != nil && key.Code == 'm':
		s.askForHelp(g, s.askMethod)
	default:
		s.move(e, key)
	}
}

func (s *playingScreen) move(e term.Event, key term.Key) {
	made := s.field.Play(e)
	s.coach.follow(s.mode.Game, made)
	if len(made) > 0 && s.advice.Text != "" {
		s.dropAdvice()
	}
	if trapped := s.guide.goal.Trap; s.guide.teacher != nil && len(made) > 0 {
		s.guide.ask(s.attempt.Position())
		if s.guide.goal.Trap && !trapped {
			s.explainGoal()
		}
	}
	if s.Now.Sub(s.dealtAt) >= field.GuardTime && s.Dialogs.AsksForMenu(key, len(made) > 0) {
		s.Dialogs.Menu(s.heading(), slices.Concat([]widget.Hint{dialog.PlayOn}, field.ActionHints(s.mode.Game), s.playActions(false))...)
	}
}

func (s *playingScreen) playActions(tipped bool) []widget.Hint {
	return []widget.Hint{
		widget.Key("p", "pause").When(s.mode.Stepped()), widget.Key("t", "tip").When(s.hasCoach() || s.attempt.Advises()),
		widget.Key("m", "method").When(s.teacher() != nil),
		widget.Key("f", "finish").When(tipped && s.hasCoach()), widget.Key("r", "restart"),
	}
}

func (s *playingScreen) ask(title, text string, agreed func()) {
	s.attempt.Pause(s.Player.Client)
	s.asking = &question{title, text, agreed}
}

func (s *playingScreen) answer(key term.Key) {
	q := s.asking
	switch {
	case key.Chooses() || key.Code == 'y':
		s.asking = nil
		q.agreed()
	case key.GoesBack() || key.Code == 'n':
		s.asking = nil
	}
}

func (s *playingScreen) restart() {
	s.attempt.GiveUp()
	// A daily's first try shows its result, which leads to the next daily. So does a score that beats the player's best.
	g := s.attempt.Snapshot()
	if best := s.Sittings.Best(s.mode, s.leaders); s.attempt.FirstTry() ||
		s.mode.Scored() && worthAsking(s.mode, g) && g.Score > best.Run.Score && s.attempt.Verdict(g) == verdict.Ranked {
		return
	}
	if report := s.attempt.Report(); report != nil {
		s.sitting.Add(s.mode, report.Run)
	}
	s.dealAgain(s.attempt)
}
