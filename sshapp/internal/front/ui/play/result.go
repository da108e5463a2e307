package play

import (
	"cmp"
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// resultScreen shows a run that is over.
type resultScreen struct {
	*setup
	screen.Base
	attempt         *runs.Attempt
	field           *field.Field
	advice          games.Goal // after a loss, the move that would have been right
	guard           field.Guard
	pageTurns       int         // how often Tab has been pressed
	before          persist.Run // a guest's best before this run
	celebratedAt    time.Time   // when the celebration began
	celebrationOver bool

	inClub scores.Excerpt // the club's table, with only the player's row
	among  []string       // where a daily's ranked try leaves the player
	card   season.Card    // today's, after a daily's first try
	saving runs.Saving    // the state of the save when card was read

	search   search
	shortest *games.Solution // the coach's solution, once the player has asked for it

	breakdown  timing.Breakdown
	usual      *timing.Usual // the player's usual splits, read when the splits are first shown
	usualEarly bool          // usual was read while earlier runs may still have been waiting to be saved
}

// newResultScreen takes a run that has its report, and adds it to the sitting.
func newResultScreen(setup *setup, a *runs.Attempt, played *field.Field) *resultScreen {
	sitting, run := setup.sitting, a.Report().Run
	s := &resultScreen{setup: setup, attempt: a, field: field.New(setup.Window, setup.Player), before: sitting.Best}
	s.field.Run, s.field.View = played.Run, played.View
	s.guard.Raise(s.Now)
	sitting.Add(s.mode, run)
	s.readCard()
	s.readClub()
	s.tally = s.Sittings.Tally(s.mode)
	record, g := a.Record()
	if g.Outcome == games.Lost && a.Advises() {
		s.advice = s.field.Advise()
	}
	if s.Player.Guest() {
		s.breakdown = timing.BreakDown(s.mode, record)
		s.usual = new(timing.UsualOf(sitting.Breakdowns))
	}
	if s.Player.Guest() && run.Status == persist.Ranked {
		sitting.Breakdowns = append(sitting.Breakdowns[max(0, len(sitting.Breakdowns)-scores.UsualOf+1):], s.breakdown)
	}
	return s
}

func (s *resultScreen) heading() string { return s.headingOn(s.attempt.Day) }

func (s *resultScreen) Help() screen.Topic { return s.topic(s.hasCoach() || s.attempt.Advises()) }

func (s *resultScreen) Closed() {
	s.search.stop()
	s.attempt.Detach(s.Player.Visitor)
}

// resultPage is one of the things that a result can show in the field's place.
type resultPage uint8

const (
	cardPage   resultPage = iota // the figures; in the wide layout, the splits too
	splitsPage                   // only in the narrow layout
	boardPage
)

// page returns the page on show. Tab turns the pages. After a run that was not won the board usually comes first,
// since it shows what went wrong.
func (s *resultScreen) page(g live.Snapshot) resultPage {
	pages := []resultPage{cardPage, splitsPage, boardPage}
	switch {
	case s.Layout.Wide && g.Outcome == games.Won:
		pages = []resultPage{cardPage, boardPage}
	case s.Layout.Wide:
		pages = []resultPage{boardPage, cardPage}
	case s.advice.Text != "":
		pages = []resultPage{boardPage, cardPage, splitsPage}
	case g.Outcome == games.Lost && s.guard.Up(s.Now):
		return boardPage
	}
	return pages[s.pageTurns%len(pages)]
}

func (s *resultScreen) Refresh() {
	record, g := s.attempt.Record()
	report := s.attempt.Report()
	// A daily has only one try, so that try is always the player's best. It is celebrated only if it beats everyone else's.
	if s.celebratedAt.IsZero() && s.isBest(report) && (!s.mode.Daily || report.Mine.Rank == 1 && report.Total > 1) {
		s.celebratedAt = s.Now
	}
	if report.Saving != s.saving {
		s.readCard()
		s.readClub()
		s.tally = s.Sittings.Tally(s.mode)
	}
	pending := report.Saving == runs.Pending
	onShow := s.page(g) == splitsPage || s.page(g) == cardPage && s.Layout.Wide
	if onShow && (s.usual == nil || s.usualEarly && !pending) {
		usual, err := s.Scores.Usual(s.Player.ID(), s.mode, report.Run.ID)
		s.Complain(err)
		s.breakdown = timing.BreakDown(s.mode, record)
		s.usual, s.usualEarly = &usual, pending
	}
}

// readClub finds the player's place among the people whom they know, once the run is saved.
func (s *resultScreen) readClub() {
	var err error
	switch club := s.Filter.Nearest(); {
	case s.saving != runs.Saved:
	case s.wasDailyTry():
		s.among, err = s.Answers.AmongThem(club, s.Player.ID(), s.mode, s.attempt.Day)
	case club != nil:
		s.inClub, err = s.Scores.Excerpt(scores.MainTable(s.mode, s.attempt.Day).In(club), s.Player.ID(), 0, 0)
	}
	s.Complain(err)
}

// isBest reports whether the run is a personal best that is worth a cheer.
func (s *resultScreen) isBest(r *runs.Report) bool {
	best := r.Best() || s.Player.Guest() && r.Run.ID != 0 && s.sitting.Best.ID == r.Run.ID
	return best && (r.Run.Score > 0 || !s.mode.Scored())
}

func (s *resultScreen) actions(g live.Snapshot, report *runs.Report) []widget.Hint {
	pages := map[resultPage]string{cardPage: "splits", splitsPage: "board", boardPage: "result"}
	if s.Layout.Wide {
		pages = map[resultPage]string{cardPage: "board", boardPage: "splits"}
	}
	return []widget.Hint{
		widget.Key("Enter", s.enterLabel()), widget.Key("c", "share").When(s.mode.Daily && !s.Player.Guest()),
		widget.Key("Tab", pages[s.page(g)]).When(!s.Layout.Wide),
		widget.Key("p", "same deal").When(report.Run.Status != persist.Abandoned),
		widget.Key("v", "replay"), widget.Key("g", "challenge").When(s.challengeable(report)),
		widget.Key("t", "shortest").When(s.hasCoach() && g.Outcome == games.Won),
		widget.Key("Tab", pages[s.page(g)]).When(s.Layout.Wide), widget.Key("b", "scores"),
	}
}

func (s *resultScreen) Handle(e term.Event) {
	key, _ := e.(term.Key)
	record, g := s.attempt.Record()
	report := s.attempt.Report()
	blocked := key.Code != 0 && (!key.Chooses() || !s.quickAgain()) && s.guard.Blocks(s.Now)
	s.celebrationOver = s.celebrationOver || key.Code != 0 && !s.celebratedAt.IsZero()
	switch {
	case key.GoesBack():
		s.Back()
	case blocked:
	case key.Chooses() && s.wasDailyTry():
		s.goToNextDaily()
	case key.Chooses() || key.Code == 'r':
		s.search.stop()
		s.dealAgain(s.attempt)
	case key.Code == 'p':
		s.repeat(report.Run, record)
	case key.Code == term.Tab:
		s.pageTurns++
	case widget.Sideways(key) != 0:
		in, _ := field.Input(s.mode.Game, s.Player.Settings, key, 0)
		s.attempt.Look(s.field.View, in)
	case key.Code == term.Down:
		s.Dialogs.MenuOver(s, s.actions(g, report)...)
	case key.Code == 'b':
		s.openScores(s.attempt.Day)
	case key.Code == 'v':
		s.Push(NewReplay(s.Services, &scores.Replay{Name: s.Player.Name, Mode: s.mode, Run: report.Run, Record: record}))
	case key.Code == 'c':
		s.Send(screen.ShareDay{Day: cmp.Or(s.attempt.Day, s.today())})
	case key.Code == 'g' && s.challengeable(report):
		s.challenge(report.Run)
	case key.Code == 't' && s.hasCoach() && g.Outcome == games.Won && !s.search.running():
		s.showShortest(record)
	}
}

// quickAgain reports whether Enter starts the next run without waiting for the guard. It never does after a daily,
// whose result should be seen.
func (s *resultScreen) quickAgain() bool { return s.mode.Game.QuickAgain && !s.mode.Daily }

// repeat deals the same position again, against the ghost of the run that has just ended.
func (s *resultScreen) repeat(run persist.Run, record games.Record) {
	rival := s.rival
	if rival == nil {
		run.Player = s.Player.ID()
		rival = &scores.Replay{
			Name: s.Player.Name, Mode: s.mode, Run: run, Record: record,
			Result: s.attempt.Snapshot().Result, Day: s.attempt.Day,
		}
	}
	a, err := s.Runs.DealGhost(s.Player.Visitor, rival)
	if err == nil {
		s.rival = rival
	}
	s.play(a, err)
}

// showShortest replays the coach's solution, as soon as it is found.
func (s *resultScreen) showShortest(record games.Record) {
	replay := func(found games.Solution) {
		s.shortest = &found
		record.Events, record.End = nil, 0
		for _, m := range found.Moves {
			record.End += s.mode.Moment(coachPace(len(found.Moves)))
			record.Events = append(record.Events, games.Event{At: record.End, Move: m})
		}
		if s.Top() == screen.Screen(s) {
			s.Push(NewReplay(s.Services, &scores.Replay{Name: "the coach", Mode: s.mode, Record: record}))
		}
	}
	if s.shortest != nil {
		replay(*s.shortest)
	} else {
		s.search.start(s.setup, record.Position, replay)
	}
}

func (s *resultScreen) challengeable(r *runs.Report) bool {
	return r.Saving == runs.Saved && r.Run.Status != persist.Abandoned && s.Address.Connect != ""
}

func (s *resultScreen) challenge(run persist.Run) {
	s.Runs.Offer(run.ID)
	line := fmt.Sprintf("Beat me at %s (%s).", s.mode.Title(), results.Text(s.mode, run))
	if link := s.Address.Link("/run/" + run.ID.String()); link != "" {
		line += " Watch: " + link
	}
	s.Dialogs.CopyText("Challenge a friend", " ", line+" Play:", s.Address.WithTerminal("challenge "+run.ID.String()))
}
