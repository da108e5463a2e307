package ui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// maxScreens bounds a session's memory: screens can open each other for ever.
const maxScreens = 8

// screen is one layer of a session. Only the top one gets input and is painted.
type screen interface {
	// handle takes a key, a click or a paste.
	handle(term.Event)
	// refresh catches up with the world and the window. It follows every input,
	// step and timer, and does all the reading and scrolling that paint needs.
	refresh()
	// paint changes nothing, and may be skipped.
	paint(*widget.Page)
	help() topic
	// shown and hidden mark its turns on top; closed comes after the last.
	shown()
	hidden()
	closed()
}

// typist is a screen that takes letters as text, and not as steering or commands.
type typist interface{ takesText() }

// noHooks gives a screen empty refresh, shown, hidden and closed methods.
type noHooks struct{}

func (noHooks) refresh() {}
func (noHooks) shown()   {}
func (noHooks) hidden()  {}
func (noHooks) closed()  {}

// session is all that a screen may use. The terminal and the timers are the model's.
type session struct {
	catalogue *catalogue.Catalogue
	accounts  *accounts.Registry
	clubs     *clubs.Registry
	runs      *runs.Manager
	answers   *answers.Desk
	scores    *scores.Reader
	news      *news.Board
	season    *season.Keeper
	calendar  *calendar.Calendar
	coaches   *live.Coaches

	visitor *accounts.Visitor
	title   string
	address words.Address

	jobs []*job // the work of its commands, until it has finished

	layout   widget.Layout
	name     string
	settings persist.Settings
	keys     widget.Keymap
	played   *games.Mode // the latest in this session
	sittings map[*games.Mode]*sitting

	seats map[string]string // a guest's secret, by the code of the room that they last left
	doubt func()            // the device's

	newsRead   uint64 // the number of the latest item that they have seen here
	clipboard  string // to go out with the next frame
	screens    []screen
	note       widget.Text // stays until the next key
	idleEnters int         // in a row, that made no move

	// Every step uses these, and the model's first fields. Side by side they take fewer trips to memory.
	patch    patch // of the last frame, if it allows one
	clock    clock.Clock
	now      time.Time
	ctx      context.Context // ends with the program
	commands []tea.Cmd       // for Update to return
	// skipFrame spares the frame after a turn, which shows only in the next step.
	skipFrame bool
	quit      bool
}

func (s *session) top() screen { return s.screens[len(s.screens)-1] }

// push opens a screen. If there are too many, the oldest above the lobby closes.
func (s *session) push(next screen) {
	s.top().hidden()
	if len(s.screens) == maxScreens {
		s.screens[1].closed()
		s.screens = slices.Delete(s.screens, 1, 2)
	}
	s.screens = append(s.screens, next)
	next.shown()
}

// replace puts a screen in another's place, if that is open. Closing the old one is up to the caller.
func (s *session) replace(old, next screen) {
	i := slices.Index(s.screens, old)
	if i < 0 {
		return
	}
	s.screens[i] = next
	if next == s.top() {
		next.shown()
		next.refresh()
	} else {
		next.hidden()
	}
}

// closeWhere closes the screens under the top that match.
func (s *session) closeWhere(matches func(screen) bool) {
	top := s.top()
	s.screens = slices.DeleteFunc(s.screens, func(other screen) bool {
		if other == top || !matches(other) {
			return false
		}
		other.closed()
		return true
	})
}

// back closes the top screen.
func (s *session) back() {
	s.pop()
	s.top().shown()
}

func (s *session) pop() {
	top := s.top()
	s.screens = slices.Delete(s.screens, len(s.screens)-1, len(s.screens))
	top.hidden()
	top.closed()
}

// complain shows an error until the next key, and reports whether there was one.
func (s *session) complain(err error) bool {
	if err != nil {
		s.note = widget.Warning(words.Sentence(words.ForPlayer(err).Error()))
	}
	return err != nil
}

// changeSettings changes the player's settings, for this session and their next.
func (s *session) changeSettings(change func(*persist.Settings)) {
	s.visitor.ChangeSettings(change)
	s.readPlayer()
}

func (s *session) readPlayer() { s.name, s.settings = s.visitor.Name(), s.visitor.Settings() }

func (s *session) today() date.Date { return s.calendar.DateOf(s.now) }

func (s *session) screenFor(mode *games.Mode) screen {
	if mode.Shared() {
		return newArenaScreen(s, mode)
	}
	return newPlayScreen(s, mode, nil)
}

// followsNews gives a screen hooks that have it refreshed for each digest of news.
type followsNews struct{ s *session }

func (f followsNews) shown()  { f.s.news.Readers.Add(&f.s.visitor.Client.Signal) }
func (f followsNews) hidden() { f.s.news.Readers.Remove(&f.s.visitor.Client.Signal) }
func (followsNews) closed()   {}
