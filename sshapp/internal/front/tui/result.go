package tui

import (
	"cmp"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/timing"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// result is what the screen keeps about a run that is over.
type result struct {
	noted      bool // its report has come
	guard      resultGuard
	shortest   *games.Solution // once it has been asked for
	turned     int             // how often Tab has been pressed
	breakdown  timing.Breakdown
	usual      *timing.Usual // once the splits have been on show
	usualEarly bool          // it was read while earlier runs may have been waiting to be saved
	before     persist.Run   // a guest's best before this run
	cheered    time.Time     // when the celebration began
	skipped    bool
}

// resultPage is one of the things that a result can show in the field's place.
type resultPage uint8

const (
	cardPage   resultPage = iota // in the wide layout, with the splits
	splitsPage                   // in the narrow layout
	boardPage
)

// page starts with the board unless the game is won, since that shows what went wrong.
func (s *playScreen) page(g live.Snapshot) resultPage {
	pages := []resultPage{cardPage, splitsPage, boardPage}
	switch {
	case s.layout.Wide && g.Outcome == games.Won:
		pages = []resultPage{cardPage, boardPage}
	case s.layout.Wide:
		pages = []resultPage{boardPage, cardPage}
	case s.advice.Text != "":
		pages = []resultPage{boardPage, cardPage, splitsPage}
	case g.Outcome == games.Lost && s.now.Before(s.result.guard.until):
		return boardPage
	}
	return pages[s.result.turned%len(pages)]
}

// noteResult adds the run to the sitting, once its report has come.
func (s *playScreen) noteResult() {
	report := s.attempt.Report()
	if s.result.noted || report == nil {
		return
	}
	sitting := s.sittingOf(s.mode)
	s.result.noted, s.result.before = true, sitting.best
	sitting.add(s.mode, report.Run)
	s.advice, s.field.light = games.Goal{}, nil
	if s.attempt.Snapshot().Outcome == games.Lost && s.attempt.Advises() {
		s.showAdvice()
	}
	if !s.visitor.Guest() {
		return
	}
	record, _ := s.attempt.Record()
	s.result.breakdown, s.result.usual = timing.BreakDown(s.mode, record), new(timing.UsualOf(sitting.breakdowns))
	if report.Run.Status == persist.Ranked {
		sitting.breakdowns = append(sitting.breakdowns[max(0, len(sitting.breakdowns)-scores.UsualOf+1):], s.result.breakdown)
	}
}

func (s *playScreen) refreshResult() {
	s.result.guard.raise(s.now)
	s.noteResult()
	if !s.result.noted {
		return
	}
	record, g := s.attempt.Record()
	report := s.attempt.Report()
	// A daily's one try beats no best, so it must beat everyone else's.
	if s.result.cheered.IsZero() && s.isBest(report) && (!s.mode.Daily || report.Mine.Rank == 1 && report.Total > 1) {
		s.result.cheered = s.now
	}
	pending := report.Saving == runs.Pending
	if page := s.page(g); (s.result.usual == nil || s.result.usualEarly && !pending) && (page == splitsPage || page == cardPage && s.layout.Wide) {
		usual, err := s.scores.Usual(s.visitor.ID(), s.mode, report.Run.ID)
		s.complain(err)
		s.result.breakdown, s.result.usual, s.result.usualEarly = timing.BreakDown(s.mode, record), &usual, pending
	}
}

// isBest reports whether the run is a personal best that is worth a cheer.
func (s *playScreen) isBest(r *runs.Report) bool {
	best := r.Best() || s.visitor.Guest() && r.Run.ID != 0 && s.sittingOf(s.mode).best.ID == r.Run.ID
	return best && (r.Run.Score > 0 || !s.mode.Scored())
}

func (s *playScreen) resultActions(g live.Snapshot, report *runs.Report) []widget.Hint {
	pages := map[resultPage]string{cardPage: "splits", splitsPage: "board", boardPage: "result"}
	if s.layout.Wide {
		pages = map[resultPage]string{cardPage: "board", boardPage: "splits"}
	}
	return []widget.Hint{
		widget.Key("Enter", "again"), widget.Key("c", "share").When(s.mode.Daily && !s.visitor.Guest()), widget.Key("Tab", pages[s.page(g)]).When(!s.layout.Wide),
		widget.Key("p", "same deal").When(report.Run.Status != persist.Abandoned), widget.Key("v", "replay"), widget.Key("g", "challenge").When(s.challengeable(report)),
		widget.Key("t", "shortest").When(s.hasCoach() && g.Outcome == games.Won), widget.Key("Tab", pages[s.page(g)]).When(s.layout.Wide), widget.Key("b", "scores"),
	}
}

func (s *playScreen) handleResult(key term.Key) {
	s.noteResult()
	record, g := s.attempt.Record()
	report := s.attempt.Report()
	blocked := key.Code != 0 && (!key.Chooses() || !s.quickAgain()) && s.result.guard.blocks(s.now)
	s.result.skipped = s.result.skipped || key.Code != 0 && !s.result.cheered.IsZero()
	switch {
	case key.GoesBack():
		s.back()
	case blocked || report == nil:
	case key.Chooses() || key.Code == 'r':
		s.loadStanding()
		s.deal()
	case key.Code == 'p':
		s.repeat(report.Run, record)
	case key.Code == term.Tab:
		s.result.turned++
	case widget.Sideways(key) != 0:
		in, _ := s.gameInput(s.mode.Game, key, 0)
		s.attempt.Look(s.field.view, in)
	case key.Code == term.Down:
		s.openMenu(s.heading(), s.resultActions(g, report)...)
	case key.Code == 'b':
		s.openScores()
	case key.Code == 'v':
		s.push(newReplayScreen(s.session, &scores.Replay{Name: s.name, Mode: s.mode, Run: report.Run, Record: record}))
	case key.Code == 'c':
		s.share(cmp.Or(s.attempt.Day, s.today()))
	case key.Code == 'g' && s.challengeable(report):
		s.challenge(report.Run)
	case key.Code == 't' && s.hasCoach() && g.Outcome == games.Won && s.coach.cancel == nil:
		s.showShortest(record)
	}
}

// quickAgain leaves out a daily, whose result should be seen.
func (s *playScreen) quickAgain() bool { return s.mode.Game.QuickAgain && !s.mode.Daily }

// repeat deals the same position again, against the ghost of the run that has just ended.
func (s *playScreen) repeat(run persist.Run, record games.Record) {
	rival := s.rival
	if rival == nil {
		run.Player = s.visitor.ID()
		rival = &scores.Replay{Name: s.name, Mode: s.mode, Run: run, Record: record, Result: s.attempt.Snapshot().Result, Day: s.attempt.Day}
	}
	a, err := s.runs.DealGhost(s.visitor, rival)
	if err == nil {
		s.rival = rival
	}
	s.attach(a, err)
}

// showShortest replays the coach's solution, as soon as it is found.
func (s *playScreen) showShortest(record games.Record) {
	replay := func(found games.Solution) {
		s.result.shortest = &found
		record.Events, record.End = nil, 0
		for _, m := range found.Moves {
			record.End += s.mode.Moment(coachPace(len(found.Moves)))
			record.Events = append(record.Events, games.Event{At: record.End, Move: m})
		}
		if s.top() == screen(s) {
			s.push(newReplayScreen(s.session, &scores.Replay{Name: "the coach", Mode: s.mode, Record: record}))
		}
	}
	if s.result.shortest != nil {
		replay(*s.result.shortest)
	} else {
		s.coach.search(s, record.Position, replay)
	}
}
