package tui

import (
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/daily"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// askAfter is how much play makes r ask before it throws a run away.
const askAfter = time.Minute

// playScreen takes a mode from its start screen through runs and their results.
type playScreen struct {
	*session
	mode  *games.Mode
	rival *scores.Replay // set when racing a ghost
	day   time.Time      // of the daily that is offered or played

	attempt *runs.Attempt // nil on the start screen
	field   field
	ghost   *games.Play
	coach   coaching
	guide   guide
	advice  games.Goal // an Adviser's tip, until the next move
	dealtAt time.Time
	result  result
	dealing bool
	// startGuard keeps a held Enter from spending a new day's try.
	startGuard resultGuard
	gone       bool
	asking     *question

	leaders scores.Page
	spent   bool // today's ranked try has been made
	earlier bool // yesterday's is unfinished
}

// question is a dialog that Enter agrees to.
type question struct {
	title, text string
	agreed      func()
}

func newPlayScreen(session *session, mode *games.Mode, rival *scores.Replay) *playScreen {
	s := &playScreen{session: session, mode: mode, rival: rival}
	s.offerToday()
	// A game on a timer waits for its first key, so its field is its start screen.
	if a := s.runs.Unfinished(s.visitor, mode, rival); a != nil {
		s.attach(a, nil)
	} else if mode.Stepped() && (!mode.Daily || rival != nil) {
		s.deal()
	}
	return s
}

// resumeScreen opens one run, which may be an earlier day's.
func resumeScreen(session *session, a *runs.Attempt) *playScreen {
	s := &playScreen{session: session, mode: a.Mode, day: a.Day}
	s.loadStanding()
	s.attach(a, nil)
	return s
}

// offerToday goes to the start screen.
func (s *playScreen) offerToday() {
	s.detach()
	s.attempt, s.day = nil, s.runs.DayFor(s.visitor, s.mode)
	s.loadStanding()
}

func (s *playScreen) loadStanding() {
	var err error
	s.leaders, err = s.scores.Page(scores.MainTable(s.mode, s.day), s.visitor.ID(), 0, 1)
	if !s.complain(err) && s.mode.Daily {
		dailies, err := s.calendar.Progress(s.visitor.ID())
		s.spent = !s.complain(err) && dailies.Tries[s.mode].ID != 0
		s.earlier = slices.ContainsFunc(s.runs.Resumable(s.visitor), func(a *runs.Attempt) bool {
			return a.Mode == s.mode && a.Ghost == nil && !a.Practice() && a.Day.Before(s.day)
		})
	}
}

func (s *playScreen) deal() {
	if s.attempt != nil && s.attempt.Repeats() {
		s.rival = nil
	}
	switch {
	case s.rival != nil:
		s.attach(s.runs.DealGhost(s.visitor, s.rival))
	case !s.mode.Daily:
		s.attach(s.runs.Deal(s.visitor, s.mode, s.day))
	case !s.dealing:
		s.dealing = true
		day := s.day
		s.background(func() finishedMsg {
			a, err := s.runs.Deal(s.visitor, s.mode, day)
			return func() {
				s.dealing = false
				if s.gone {
					return
				}
				if errors.Is(err, runs.ErrNewDay) {
					s.offerToday()
					s.startGuard.raise(s.now)
				}
				s.attach(a, err)
			}
		})
	}
}

// openScores shows the table that the run counts for.
func (s *playScreen) openScores() {
	table := newTableScreen(s.session, s.mode)
	if s.attempt != nil && s.attempt.Day.Equal(s.today().AddDate(0, 0, -1)) {
		table.turn(periodLine, 1)
	}
	s.push(table)
}

// heading is the mode's title, with the date of a daily that is not today's.
func (s *playScreen) heading() string {
	if s.attempt != nil && s.mode.Daily && !s.attempt.Day.IsZero() && !s.attempt.Day.Equal(s.today()) {
		return s.mode.Title() + s.attempt.Day.Format(" Jan 2")
	}
	return s.mode.Title()
}

func (s *playScreen) attach(a *runs.Attempt, err error) {
	if s.complain(err) {
		return
	}
	s.detach()
	s.attempt, s.result, s.ghost, s.guide, s.dealtAt = a, result{}, nil, guide{}, s.now
	s.advice, s.field.light = games.Goal{}, nil
	s.field.follow(a.Run)
	a.Attach(s.visitor)
	s.complain(s.loadGhost())
}

// loadGhost fetches the moves of the run's rival, unless the screen has them. If it fails, the run goes on alone.
func (s *playScreen) loadGhost() (err error) {
	switch against := s.attempt.Ghost; {
	case against == nil:
		s.rival = nil
	case s.rival == nil || s.rival.Run.ID != against.ID:
		s.rival, err = s.scores.Replay(against.ID, backend.Viewer(s.visitor))
	}
	if s.rival != nil {
		s.ghost, err = s.mode.Begin(s.rival.Record)
	}
	return err
}

func (s *playScreen) detach() {
	s.coach.dismiss()
	if s.attempt != nil {
		s.attempt.Detach(s.visitor)
	}
}

func (s *playScreen) shown() {}

func (s *playScreen) hidden() {
	s.coach.finishing = false
	if s.attempt != nil {
		s.attempt.Pause(s.visitor.Client)
	}
}

func (s *playScreen) closed() {
	s.gone = true
	s.detach()
}

func (s *playScreen) handle(e term.Event) {
	key, pressed := e.(term.Key)
	if s.attempt == nil {
		s.handleStart(key)
		return
	}
	switch g := s.attempt.Snapshot(); {
	case g.Client != s.visitor.Client:
		s.handleStart(key)
	case g.Phase == live.Over:
		s.handleResult(key)
	case s.asking != nil:
		s.answer(key)
	case pressed && s.coach.finishing && !key.GoesBack():
		s.coach.finishing = false
	default:
		s.handlePlaying(e, key, g)
	}
}

func (s *playScreen) refresh() {
	if s.attempt == nil {
		if !s.dealing && !s.day.Equal(s.runs.DayFor(s.visitor, s.mode)) {
			s.offerToday()
		}
		return
	}
	if s.mode.Daily {
		s.attempt.EndIfOverdue()
	}
	s.coach.carryOn(s)
	g := s.attempt.Snapshot()
	if g.Phase != live.Waiting && s.rival == nil && !s.attempt.Unsaved() {
		s.rememberMode(s.mode)
	}
	switch {
	case g.Client != s.visitor.Client:
		s.asking = nil
		s.coach.dismiss()
	case g.Phase == live.Over:
		s.asking = nil
		s.refreshResult()
	case s.ghost != nil:
		_ = s.ghost.Follow(s.rival.Record, s.mode.Moment(g.Time)) // it is known to replay
	}
}

func (s *playScreen) handleStart(key term.Key) {
	switch {
	case key.Chooses() && !s.startGuard.until.IsZero() && s.startGuard.blocks(s.now):
	case key.Chooses() && s.attempt != nil && s.attempt.Report() == nil: // it has moved to another window
		s.attach(s.attempt, nil)
	case key.Chooses():
		s.deal()
	case key.GoesBack():
		s.back()
	case key.Code == 'b':
		s.openScores()
	case key.Code == term.Down:
		s.openMenu(s.heading(), widget.Key("Enter", "start"), widget.Key("b", "scores"))
	}
}

func (s *playScreen) handlePlaying(e term.Event, key term.Key, g live.Snapshot) {
	switch {
	case key.GoesBack():
		s.back()
	case key.Code == 'r' && (s.mode.Daily || g.Time >= askAfter):
		text := "It will count as abandoned."
		if s.mode.Scored() {
			text = "It will keep its score."
		}
		if s.mode.Daily && !s.attempt.Practice() && s.rival == nil {
			text += " It is that day's ranked try."
		}
		s.ask("Give up this run?", text, s.restart)
	case key.Code == 'r':
		s.restart()
	case g.Phase == live.Paused:
		if key.Code == 'p' || key.Chooses() {
			s.attempt.Resume(s.visitor.Client)
		} else if key.Code == term.Down {
			s.openMenu(s.heading(), widget.Key("p", "resume"), widget.Key("r", "restart"))
		}
	case actionOf(s.mode.Game, key) >= 0:
		s.play(e, key)
	case key.Code == 't' && s.attempt.Advises():
		s.askForHelp(g, s.askAdvice)
	case key.Code == 'p' && !s.mode.Stepped():
		s.complain(errors.New("a puzzle's clock does not stop"))
	case key.Code == 'p':
		s.attempt.Pause(s.visitor.Client)
	case s.hasCoach() && (key.Code == 't' || key.Code == 'f'):
		s.askForHelp(g, func() {
			s.guide, s.field.light = guide{}, s.coach.piece
			s.coach.consult(s, key.Code == 'f')
		})
	case s.teacher() != nil && key.Code == 'm':
		s.askForHelp(g, s.askMethod)
	default:
		s.play(e, key)
	}
}

func (s *playScreen) play(e term.Event, key term.Key) {
	made := s.field.play(s.session, e)
	s.coach.follow(made)
	if len(made) > 0 && s.advice.Text != "" {
		s.advice, s.field.light = games.Goal{}, nil
	}
	trapped := s.guide.goal.Trap
	s.guide.follow(made, s.attempt.Position)
	if s.guide.goal.Trap && !trapped {
		s.explainGoal()
	}
	if s.now.Sub(s.dealtAt) >= guardTime && s.asksForMenu(key, len(made) > 0) {
		s.openMenu(s.heading(), slices.Concat([]widget.Hint{playOn}, actionHints(s.mode.Game), s.playActions(false))...)
	}
}

func (s *playScreen) playActions(tipped bool) []widget.Hint {
	return []widget.Hint{
		widget.Key("p", "pause").When(s.mode.Stepped()), widget.Key("t", "tip").When(s.hasCoach() || s.attempt.Advises()), widget.Key("m", "method").When(s.teacher() != nil),
		widget.Key("f", "finish").When(tipped && s.hasCoach()), widget.Key("r", "restart"),
	}
}

func (s *playScreen) ask(title, text string, agreed func()) {
	s.attempt.Pause(s.visitor.Client)
	s.asking = &question{title, text, agreed}
}

func (s *playScreen) answer(key term.Key) {
	q := s.asking
	switch {
	case key.Chooses() || key.Code == 'y':
		s.asking = nil
		q.agreed()
	case key.GoesBack() || key.Code == 'n':
		s.asking = nil
	}
}

func (s *playScreen) restart() {
	s.attempt.GiveUp()
	s.noteResult()
	s.loadStanding()
	s.deal()
}

func (s *playScreen) help() topic {
	t := gameTopic(s.mode)
	if s.mode.Daily {
		t.text += "\n\nEveryone gets the same deal each UTC day. Your first try is the ranked one, and is spent when you see the deal. It ends at " + daily.ClosingTime + " on the next day."
	}
	t.keys = append(t.keys,
		widget.Key("p", "pause; too many and the run is not ranked").When(s.mode.Stepped()),
		widget.Key("t", "a tip, which makes the run practice").When(s.hasCoach() || s.attempt != nil && s.attempt.Advises()),
		widget.Key("m", "the next goal of a method that a person can follow, and why; also practice").When(s.teacher() != nil),
		widget.Key("f", "let the coach finish").When(s.hasCoach()),
		widget.Key("r", "give up and deal anew"),
		widget.Key("p", "on a result: the same deal again, as practice"),
		widget.Key("Tab", "on a result: the splits, or the board"),
		widget.Key("v", "on a result: replay the run"),
		widget.Key("t", "on a result: the shortest solution").When(s.hasCoach()),
		widget.Key("c", "on a result: the day's dailies, as a text to share"),
		widget.Key("g", "on a result: a challenge to send to a friend"),
		widget.Key("b", "on a result: the scores"),
	)
	return t
}
