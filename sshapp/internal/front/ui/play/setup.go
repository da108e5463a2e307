package play

import (
	"cmp"
	"errors"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// setup is what a mode's start screen, its runs and their results have in common.
// The three screens take turns in one place on the stack.
type setup struct {
	*Services
	mode    *games.Mode
	label   string         // the mode's title, kept because the header is painted each second
	rival   *scores.Replay // set when racing a ghost
	day     date.Date      // of the daily that is offered or played
	past    date.Date      // set when the deal of a day that has closed is practised
	leaders scores.Excerpt
	marks   []mark
	tally   scores.Tally
	sitting *player.Sitting

	current screen.Screen
	dealing bool
}

func newSetup(services *Services, mode *games.Mode) *setup {
	return &setup{Services: services, mode: mode, label: mode.Title(), sitting: services.Sittings.Of(mode)}
}

// NewMode returns the screen on which the player plays a mode.
func NewMode(s *Services, mode *games.Mode) screen.Screen {
	if mode.Shared() {
		return &arenaReadyScreen{Services: s, mode: mode}
	}
	return newSetup(s, mode).firstScreen()
}

// NewGhostRace returns the screen for racing the ghost of a stored run.
func NewGhostRace(services *Services, rival *scores.Replay) screen.Screen {
	s := newSetup(services, rival.Mode)
	s.rival = rival
	if services.Calendar.Closed(rival.Day) {
		s.past = rival.Day
	}
	return s.firstScreen()
}

// NewPastDaily returns the screen for practising the deal of a day that has closed.
func NewPastDaily(services *Services, past scores.PastDaily) screen.Screen {
	s := newSetup(services, past.Mode)
	s.rival, s.past = past.Rival, past.Day
	return s.firstScreen()
}

// firstScreen returns the player's unfinished run if there is one, and usually the start screen otherwise.
func (s *setup) firstScreen() screen.Screen {
	if s.rival != nil { // each such screen holds its rival's whole record, so only one stays open beneath the top of the stack
		s.CloseWhere(func(other screen.Screen) bool {
			play, is := other.(interface{ racesGhost() bool })
			return is && play.racesGhost()
		})
	}
	s.offerToday()
	if !s.past.IsZero() && s.rival == nil {
		return s.current
	}
	// A game on a timer does not start until the first key, so it needs no start screen unless it is a daily.
	if a := s.Runs.Unfinished(s.Player.Visitor, s.mode, s.rival); a != nil {
		s.play(a, nil)
	} else if s.mode.Stepped() && (!s.mode.Daily || s.rival != nil) {
		s.deal()
	}
	return s.current
}

// NewDaily returns a daily's start screen. The screen ignores Enter until the keys that led to it have stopped.
func NewDaily(services *Services, mode *games.Mode) screen.Screen {
	s := newSetup(services, mode)
	s.offerToday().awaitQuiet()
	return s.current
}

// NewResumed returns the screen of an unfinished run, which may be of an earlier day's daily.
func NewResumed(services *Services, a *runs.Attempt) screen.Screen {
	s := newSetup(services, a.Mode)
	s.day = a.Day
	if a.OfPastDay() || a.Ghost != nil && services.Calendar.Closed(a.Day) {
		s.past = a.Day
	}
	s.loadLeaders()
	s.play(a, nil)
	return s.current
}

// racesGhost lets firstScreen find the screens that hold a rival's record.
func (s *setup) racesGhost() bool { return s.rival != nil }

// turnTo replaces the present one of the three screens with next.
func (s *setup) turnTo(next screen.Screen) {
	old := s.current
	s.current = next
	s.Replace(old, next)
}

func (s *setup) closeCurrent() {
	if s.current != nil {
		s.current.Closed()
	}
}

// offerToday goes to the start screen, which offers today's deal if the mode is a daily.
func (s *setup) offerToday() *startScreen {
	s.closeCurrent()
	s.day = s.Runs.DayFor(s.Player.Visitor, s.mode)
	s.loadLeaders()
	start := newStartScreen(s)
	s.turnTo(start)
	return start
}

// play goes to a run that has been dealt, or says why there is none.
func (s *setup) play(a *runs.Attempt, err error) {
	if !s.Complain(err) {
		s.closeCurrent()
		s.turnTo(newPlayingScreen(s, a))
	}
}

func (s *setup) loadLeaders() {
	var err error
	s.leaders, err = s.Scores.Excerpt(scores.MainTable(s.mode, cmp.Or(s.past, s.day)), s.Player.ID(), 0, 0)
	s.Complain(err)
	s.tally = s.Sittings.Tally(s.mode)
	s.loadMarks()
}

func (s *setup) deal() {
	switch {
	case s.rival != nil:
		s.play(s.Runs.DealGhost(s.Player.Visitor, s.rival))
	case !s.past.IsZero():
		s.play(s.Runs.DealPast(s.Player.Visitor, s.mode, s.past))
	case !s.mode.Daily:
		s.play(s.Runs.Deal(s.Player.Visitor, s.mode, s.day))
	case !s.dealing:
		s.dealDaily()
	}
}

// dealDaily deals a daily in the background, since the try must be on the disk before the player sees the deal.
func (s *setup) dealDaily() {
	s.dealing = true
	day := s.day
	s.Send(screen.Work(func() func() {
		a, err := s.Runs.Deal(s.Player.Visitor, s.mode, day)
		return func() {
			s.dealing = false
			if !s.IsOpen(s.current) {
				return
			}
			if errors.Is(err, runs.ErrNewDay) {
				s.offerToday().awaitQuiet()
			}
			s.play(a, err)
		}
	}))
}

// dealAgain deals the next run after one has ended. After practice against the player's own ghost, the next run is a fresh deal.
func (s *setup) dealAgain(after *runs.Attempt) {
	if after.Repeats() {
		s.rival = nil
	}
	s.loadLeaders()
	s.deal()
}

// openScores shows the mode's table. The table of a daily goes back only to yesterday, so an earlier day gets its grid.
func (s *setup) openScores(day date.Date) {
	if yesterday := s.today().AddDays(-1); !day.IsZero() && day.Before(yesterday) {
		s.Send(screen.OpenDay{Day: day})
	} else {
		s.Send(screen.OpenScores{Mode: s.mode, Yesterday: day == yesterday})
	}
}

// headingOn returns the mode's title, followed by the date of a daily's deal if that is not today's.
func (s *setup) headingOn(day date.Date) string {
	switch {
	case day.IsZero() || day == s.today():
		return s.label
	case s.today().DaysSince(day) < 300:
		return s.label + day.Format(" Jan 2")
	default:
		return s.label + day.Format(" Jan 2, 2006")
	}
}

func (s *setup) hasCoach() bool { return s.Coaches.Of(s.mode.Game) != nil }

func (s *setup) teacher() games.Teacher {
	teacher, _ := s.Coaches.Of(s.mode.Game).(games.Teacher)
	return teacher
}

// topic returns the help of all three screens. The argument says whether the game offers tips.
func (s *setup) topic(tips bool) screen.Topic {
	t := field.Topic(s.mode)
	if s.mode.Daily {
		t.Text += "\n\nEveryone gets the same deal each " + s.Calendar.Zone() + " day. " +
			"Your first try is the ranked one, and is spent when you see the deal. " +
			"It ends at " + s.Calendar.ClosingTime() + " on the next day."
		if standard := results.Standard(s.mode); standard != "" {
			t.Text += " It earns 50 points for " + standard + ", and more for better."
		}
		t.Text += " " + season.BestRule
	}
	t.Keys = append(t.Keys,
		widget.Key("p", "pause; too many and the run is not ranked").When(s.mode.Stepped()),
		widget.Key("t", "a tip, which makes the run practice").When(tips),
		widget.Key("m", "the next goal of a method that a person can follow, and why; also practice").When(s.teacher() != nil),
		widget.Key("f", "let the coach finish").When(s.hasCoach()),
		widget.Key("r", "give up and deal anew"),
		widget.Key("Enter", "on a result: the next daily").When(s.mode.Daily),
		widget.Key("p", "on a result: the same deal again, as practice"),
		widget.Key("Tab", "on a result: the splits, or the board"),
		widget.Key("v", "on a result: replay the run"),
		widget.Key("t", "on a result: the shortest solution").When(s.hasCoach()),
		widget.Key("c", "on a result: the day's dailies, as a text to share"),
		widget.Key("g", "on a result: a challenge to send to a friend"),
		widget.Key("b", "on a result: the scores"), dialog.MenuHelp,
	)
	return t
}
