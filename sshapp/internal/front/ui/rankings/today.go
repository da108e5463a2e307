package rankings

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// These are the first rows of a dayScreen. A row for each person follows, and then the buttons.
const (
	tabsRow = iota
	cardsRow
	firstPersonRow
)

// dayScreen is a day's grid of people and dailies, under a card for each game.
type dayScreen struct {
	*Services
	screen.Base
	past   date.Date // the day on show, or zero for whichever day is today
	clubID string    // set if the screen is a club's own, and so does not follow the filter

	day     answers.Today // of a past day, only the grid is read
	digest  *news.Digest
	tabs    widget.Filter
	buttons []widget.Button
	cursor  widget.Spot // in a person's row, the column after the last daily is the name
	scroll  widget.Cursor
	done    int // how many dailies were done when the cursor was last moved to the next one
}

// NewDay returns the grid of a day, or of today if the day is zero. With a club, the screen is that club's own.
func NewDay(s *Services, day date.Date, club *clubs.Club) screen.Screen {
	d := &dayScreen{Services: s, done: -1, cursor: widget.Spot{Row: cardsRow}}
	if day != s.today() {
		d.past = day
	}
	if club != nil {
		d.clubID = club.ID
	}
	return d
}

func (s *dayScreen) Shown() { s.digest = nil }

func (s *dayScreen) isToday() bool { return s.past.IsZero() }

func (s *dayScreen) club() *clubs.Club {
	if s.clubID != "" {
		return s.Clubs.ByID(s.Player.ID(), s.clubID)
	}
	return s.Filter.Club()
}

func (s *dayScreen) Refresh() {
	if s.clubID != "" && s.club() == nil { // the player has left the club, or it has ended
		s.Back()
		s.Top().Refresh()
		return
	}
	if s.digest != s.News.Digest() || s.day.Day != cmp.Or(s.past, s.today()) {
		s.reload()
	}
	s.cursor.Fit(s.columns())
	s.scroll.At = s.cursor.Row - firstPersonRow
	s.scroll.Reveal(s.layout().people, len(s.day.Grid.Rows))
}

func (s *dayScreen) reload() {
	chosen, onPerson := s.person()
	onButtons := s.buttons != nil && s.cursor.Row == s.buttonsRow()
	var err error
	s.digest = s.News.Digest()
	if s.isToday() {
		s.day, err = s.Answers.Today(s.club(), s.Player.Account)
		s.day.Card = s.Sittings.FillCard(s.day.Card)
	} else {
		s.day.Day = s.past
		s.day.Grid, err = s.Answers.Grid(s.past, s.club(), s.Player.Account)
	}
	s.Complain(err)
	if s.clubID == "" {
		s.tabs = s.Filter.Tabs(s.Shown)
	}
	s.buttons = s.actions()

	// The cursor stays with its person or its button, as results come in and rows change places.
	switch i := s.day.Grid.IndexOf(chosen.Player); {
	case s.isToday() && s.done != s.day.Done():
		s.done, s.cursor = s.day.Done(), widget.Spot{Row: cardsRow, Column: s.day.Next(nil)}
		if s.done == len(s.day.Tries) {
			s.cursor = widget.Spot{Row: s.buttonsRow()}
		}
	case onPerson && i >= 0:
		s.cursor.Row = firstPersonRow + i
	case onButtons:
		s.cursor.Row = s.buttonsRow()
	}
}

func (s *dayScreen) actions() []widget.Button {
	back, club := widget.Button{Label: "Back", Press: s.Back}, s.club()
	shareClub := func() { s.shareClub(club, s.day.Day) }
	switch {
	case s.Player.Guest():
		return []widget.Button{back}
	case s.clubID != "":
		return []widget.Button{
			{Label: "Invite", Press: func() { s.Send(screen.InviteToClub{Club: club}) }},
			{Label: "Race", Press: func() { s.Send(screen.RaceClub{Club: club}) }},
			{Label: "Share", Press: shareClub},
			{Label: "More", Press: func() { s.Send(screen.ManageClub{Club: club}) }},
			back,
		}
	}
	buttons := []widget.Button{{Label: "Share", Press: func() { s.share(s.day.Day) }}}
	if club != nil {
		buttons = append(buttons, widget.Button{Label: "Share all", Press: shareClub})
	}
	if s.isToday() {
		buttons = append(buttons, widget.Button{Label: "My month", Press: func() { s.Push(newMonthScreen(s.Services)) }})
	}
	return append(buttons, back)
}

func (s *dayScreen) buttonsRow() int { return firstPersonRow + len(s.day.Grid.Rows) }

// columns returns how many places the cursor has in each row.
func (s *dayScreen) columns() []int {
	dailies := len(s.day.Grid.Columns)
	return slices.Concat([]int{len(s.tabs.Labels), dailies}, slices.Repeat([]int{dailies + 1}, len(s.day.Grid.Rows)), []int{len(s.buttons)})
}

// person returns the row that the cursor is on, or false if the cursor is not on a person.
func (s *dayScreen) person() (season.GridRow, bool) {
	if i := s.cursor.Row - firstPersonRow; i >= 0 && i < len(s.day.Grid.Rows) {
		return s.day.Grid.Rows[i], true
	}
	return season.GridRow{}, false
}

// column returns the daily whose card or column the cursor is on, or false.
func (s *dayScreen) column() (season.Column, bool) {
	if s.cursor.Row >= cardsRow && s.cursor.Row < s.buttonsRow() && s.cursor.Column < len(s.day.Grid.Columns) {
		return s.day.Grid.Columns[s.cursor.Column], true
	}
	return season.Column{}, false
}

func (s *dayScreen) isMe(row season.GridRow) bool {
	return row.Player == s.Player.ID() && !s.Player.Guest()
}

func (*dayScreen) Traits() screen.Traits {
	return screen.Traits{FollowsNews: true, ShowsInvitations: true}
}

func (s *dayScreen) Handle(e term.Event) {
	key, _ := e.(term.Key)
	column, onDaily := s.column()
	switch {
	case s.move(e):
	case key.GoesBack():
		s.Back()
	case key.Chooses():
		s.choice().Press()
	case key.Code == player.ClubKey && s.clubID == "":
		s.turnFilter()
	case key.Code == 'c':
		s.share(s.day.Day)
	case key.Code == 'b' && onDaily && !s.day.Day.Before(s.today().AddDays(-1)):
		s.Push(NewScores(s.Services, column.Mode, !s.isToday()))
	}
}

func (s *dayScreen) turnFilter() {
	s.Filter.Turn(1)
	s.digest = nil
}

// move moves the cursor, and has the filter follow it along the tabs.
func (s *dayScreen) move(e term.Event) bool {
	if s.cursor.Row == tabsRow {
		s.cursor.Column = s.tabs.At
	}
	from := s.cursor
	if !s.cursor.Move(e, s.columns()) {
		return false
	}
	inGrid := func(row int) bool { return row >= cardsRow && row < s.buttonsRow() }
	switch _, picked := e.(widget.Pick); {
	case s.cursor.Row == tabsRow && (picked || from.Row == tabsRow) && s.cursor.Column != s.tabs.At:
		s.tabs.Turn(s.cursor.Column - s.tabs.At)
	case picked || from.Row == s.cursor.Row:
	case inGrid(from.Row) && inGrid(s.cursor.Row):
		s.cursor.Column = from.Column
	default:
		s.cursor.Column = 0
	}
	return true
}

// choice returns what Enter does where the cursor is, with the footer's word for that.
func (s *dayScreen) choice() widget.Button {
	row, onPerson := s.person()
	column, onDaily := s.column()
	switch {
	case s.cursor.Row == tabsRow:
		return widget.Button{Label: "next", Press: s.turnFilter}
	case !onPerson && !onDaily:
		return widget.Button{Label: "choose", Press: s.buttons[s.cursor.Column].Press}
	case onPerson && onDaily && row.Tries[s.cursor.Column].Done():
		return widget.Button{Label: "see it", Press: func() { s.openResult(row, row.Tries[s.cursor.Column]) }}
	case onPerson && row.Player == 0:
		return widget.Button{Press: func() {}}
	case onPerson && !s.isMe(row):
		return widget.Button{Label: "compare", Press: func() { s.openVersus(row.Name) }}
	case !onDaily:
		return widget.Button{Label: "my month", Press: func() { s.Push(newMonthScreen(s.Services)) }}
	case !s.isToday():
		return widget.Button{Label: "practise", Press: func() { s.practise(column.Mode) }}
	}
	play := widget.Button{Label: "play", Press: func() { s.Send(screen.OpenDaily{Mode: column.Mode}) }}
	if s.day.Tries[s.cursor.Column].Done() {
		play.Label = "practise"
	}
	return play
}

func (s *dayScreen) practise(mode *games.Mode) {
	if past, err := s.Scores.PastDaily(mode, s.past, s.club(), backend.Viewer(s.Player.Visitor)); !s.Complain(err) {
		s.Send(screen.PlayPastDaily(past))
	}
}

// openResult offers to replay someone's try or to race its ghost, or says why the player may not see it yet.
func (s *dayScreen) openResult(row season.GridRow, try season.Try) {
	replay, err := s.Scores.Replay(try.Run.ID, backend.Viewer(s.Player.Visitor))
	if s.Complain(err) {
		return
	}
	about := row.Shown() + ": " + results.Text(try.Mode, try.Run)
	then := func(msg tea.Msg) func() {
		return func() {
			s.Back()
			s.Send(msg)
		}
	}
	lines := []widget.Line{widget.Opens("Replay it", "", then(screen.OpenReplay{Replay: replay}))}
	if replay.Raceable() == nil {
		lines = append(lines, widget.Opens("Race its ghost", "practice", then(screen.RaceGhost{Rival: replay})))
	}
	s.Dialogs.List(screen.Topic{Title: try.Mode.Title(), Text: about}, func() (string, []widget.Line) { return about, slices.Clip(lines) })
}

func (s *dayScreen) Help() screen.Topic {
	text := "Everyone gets the same deals each day, and one ranked try at each. A star marks the best result. " +
		"A day begins at midnight in " + s.Calendar.Zone() + ".\n\n" +
		"Your best 5 days make your week, and your best 20 your month. " +
		"Your streak counts the days on which you tried a daily. " + season.StreakRule + "\n\n" + season.ByStandard.String() + "\n"
	for _, mode := range s.Catalogue.Dailies {
		if standard := results.Standard(mode); standard != "" {
			text += "\n" + mode.Game.Title + ": " + standard
		}
	}
	return screen.Topic{Title: "Today", Text: text, Keys: []widget.Hint{
		widget.Key("Enter", "on a card: play that daily"), widget.Key("Enter", "on a result: replay it, or race its ghost"),
		widget.Key("Enter", "on a name: compare the two of you"),
		widget.Key("b", "that daily's scores"), widget.Key("c", "share your day"), player.ClubHelp.When(s.clubID == ""),
	}}
}
