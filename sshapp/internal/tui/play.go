package tui

import (
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/runs"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/term"
)

// askAfter is how much play makes r ask before it throws a run away.
const askAfter = time.Minute

// playScreen takes a mode from its start screen through runs and their results.
type playScreen struct {
	*model
	mode  *games.Mode
	rival *scores.Replay // set when racing a ghost

	attempt *runs.Attempt // nil on the start screen
	field   field
	ghost   *games.Play
	coach   coaching
	result  result
	dealing bool
	gone    bool
	asking  *question

	leaders scores.Page
	spent   bool // today's ranked attempt has been made
}

// question is a dialog that Enter agrees to.
type question struct {
	title, text string
	agreed      func() tea.Cmd
}

func newPlayScreen(m *model, mode *games.Mode, rival *scores.Replay) *playScreen {
	s := &playScreen{model: m, mode: mode, rival: rival}
	s.loadStanding()
	// A game on a timer waits for its first key, so its field is its start screen.
	if a := m.Backend.Runs.Unfinished(m.Visitor, mode, rival); a != nil {
		s.takeUp(a, nil)
	} else if mode.Stepped() && (!mode.Daily || rival != nil) {
		s.deal()
	}
	return s
}

func (s *playScreen) loadStanding() {
	var err error
	s.leaders, err = s.Backend.Scores.Page(scores.MainTable(s.mode, s.now), s.Visitor.ID(), 0, 1)
	if !s.complain(err) && s.mode.Daily {
		dailies, err := s.Backend.Scores.Dailies(s.Visitor.ID())
		s.spent = !s.complain(err) && dailies.Tries[s.mode].ID != 0
	}
}

func (s *playScreen) deal() tea.Cmd {
	switch {
	case s.rival != nil:
		s.takeUp(s.Backend.Runs.DealGhost(s.Visitor, s.rival))
	case !s.mode.Daily:
		s.takeUp(s.Backend.Runs.Deal(s.Visitor, s.mode))
	case !s.dealing:
		s.dealing = true
		return s.background(func() finished {
			a, err := s.Backend.Runs.Deal(s.Visitor, s.mode)
			return func() {
				if s.dealing = false; !s.gone {
					s.takeUp(a, err)
				}
			}
		})
	}
	return nil
}

func (s *playScreen) takeUp(a *runs.Attempt, err error) {
	if s.complain(err) {
		return
	}
	s.putDown()
	s.attempt, s.result, s.ghost = a, result{}, nil
	s.field.follow(a.Run)
	a.Attach(s.Visitor)
	if s.rival != nil {
		s.ghost, err = s.mode.Begin(s.rival.Record)
		s.complain(err)
	}
}

func (s *playScreen) putDown() {
	s.coach.dismiss()
	if s.attempt != nil {
		s.attempt.Detach(s.Visitor)
	}
}

func (s *playScreen) shown() {}

func (s *playScreen) hidden() {
	s.coach.finishing = false
	if s.attempt != nil {
		s.attempt.Pause(s.Visitor.Client)
	}
}

func (s *playScreen) closed() {
	s.gone = true
	s.putDown()
}

func (s *playScreen) update(msg tea.Msg) tea.Cmd {
	key, pressed := msg.(term.Key)
	if s.attempt == nil {
		return s.updateStart(key)
	}
	g := s.attempt.Snapshot()
	switch {
	case g.Phase == live.Over && g.Client == s.Visitor.Client:
		s.asking = nil
		return s.updateResult(key)
	case g.Client != s.Visitor.Client:
		s.asking = nil
		s.coach.dismiss()
		return s.updateStart(key)
	case msg == tea.Msg(changed{}):
		s.coach.carryOn(s)
	case s.asking != nil:
		return s.answer(key)
	case pressed && s.coach.finishing && !key.GoesBack():
		s.coach.finishing = false
	default:
		return s.updatePlaying(msg, key, g)
	}
	return nil
}

func (s *playScreen) updateStart(key term.Key) tea.Cmd {
	switch {
	case key.Chooses():
		return s.deal()
	case key.GoesBack():
		s.back()
	case key.Code == 'b':
		s.push(newTableScreen(s.model, s.mode))
	}
	return nil
}

func (s *playScreen) updatePlaying(msg tea.Msg, key term.Key, g live.Snapshot) tea.Cmd {
	switch {
	case key.GoesBack():
		s.back()
	case key.Code == 'r' && (s.mode.Daily || g.Time >= askAfter):
		text := "It will count as abandoned."
		if s.mode.Stepped() {
			text = "It will keep its score."
		}
		if s.mode.Daily && !s.attempt.Practice && s.rival == nil {
			text += " Your next tries today are practice."
		}
		s.ask("Give up this run?", text, s.restart)
	case key.Code == 'r':
		return s.restart()
	case g.Phase == live.Paused:
		if key.Code == 'p' || key.Chooses() {
			s.attempt.Resume(s.Visitor.Client)
		}
	case key.Code == 'p' && !s.mode.Stepped():
		s.complain(errors.New("a puzzle's clock does not stop"))
	case key.Code == 'p':
		s.attempt.Pause(s.Visitor.Client)
	case s.hasCoach() && (key.Code == 't' || key.Code == 'f'):
		consult := func() tea.Cmd { return s.coach.consult(s, key.Code == 'f') }
		if s.attempt.Unranked(g) != "" {
			return consult()
		}
		s.ask("Ask the coach?", "A run with a tip is practice, and is never ranked.", consult)
	default:
		s.coach.follow(s.field.play(s.model, msg))
	}
	return nil
}

func (s *playScreen) hasCoach() bool { return s.Backend.Coaches.Of(s.mode.Game) != nil }

func (s *playScreen) ask(title, text string, agreed func() tea.Cmd) {
	s.attempt.Pause(s.Visitor.Client)
	s.asking = &question{title, text, agreed}
}

func (s *playScreen) answer(key term.Key) tea.Cmd {
	q := s.asking
	switch {
	case key.Chooses() || key.Code == 'y':
		s.asking = nil
		return q.agreed()
	case key.GoesBack() || key.Code == 'n':
		s.asking = nil
	}
	return nil
}

func (s *playScreen) restart() tea.Cmd {
	s.attempt.GiveUp()
	return s.deal()
}

func (s *playScreen) help() topic {
	t := gameTopic(s.mode)
	if s.mode.Daily {
		t.text += "\n\nEveryone gets the same deal each UTC day. Your first try is the ranked one, and is spent when you see the deal."
	}
	t.keys = append(t.keys,
		hint{"p", "pause; too many and the run is not ranked"}.when(s.mode.Stepped()),
		hint{"t", "a tip, which makes the run practice"}.when(s.hasCoach()),
		hint{"f", "let the coach finish"}.when(s.hasCoach()),
		hint{"r", "give up and deal anew"},
		hint{"v", "on a result: replay the run"},
		hint{"t", "on a result: the shortest solution"}.when(s.hasCoach()),
		hint{"c", "on a result: a text to share"}.when(s.mode.Daily),
		hint{"b", "on a result: the scores"},
	)
	return t
}
