package lobby

import (
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// lobbyScreen is the first screen.
type lobbyScreen struct {
	*Services
	screen.Base
	entries     []entry
	group       entry           // the group that is unfolded, or the zero entry
	chosen      map[entryID]int // the choice that the player has turned each entry to
	list        widget.List
	mode        *games.Mode // the mode whose leaders are shown
	leadersRoom int
	menuRoom    int         // how many lines the menu had when it was built
	favourite   *games.Mode // the last mode with tables that the player turned to or opened

	rivals     []scores.Placing
	rivalsUpTo uint64 // the number of the latest result that rivals takes account of
	unseen     []news.Item
	invitation *accounts.Invitation // to a race that is open
	races      []race.Listing
	ownRace    string      // the code of a race that keeps a seat for the player
	opened     []news.Item // the unseen items that the player has opened one by one
	message    string
	digest     *news.Digest
	online     int
	leaders    scores.Excerpt
	standing   season.Standing // of the day or of the month, depending on the chosen line
	card       season.Card
	unfinished []*runs.Attempt
	day        date.Date // the date on which the fields above were read
}

// entry is a line of the menu. Left and Right go through its choices. The zero entry is a rule between two groups.
type entry struct {
	id      entryID
	label   string
	choices []choice
	first   int
	members []entry // set for a group, which Enter unfolds in place of the menu
}

// entryID tells an entry from the others, and stays the same when the menu is built again.
type entryID struct {
	kind entryKind
	game *games.Game // set for a gameKind
	mode *games.Mode // set for an arenaKind
}

type entryKind int

const (
	ruleKind entryKind = iota
	todayKind
	resumeKind
	invitedKind
	raceKind
	nameKind
	gameKind
	arenaKind
	togetherKind
	clubsKind
	rankingsKind
	seasonKind
	scoresKind
	newsKind
	learnKind
	moreKind
	profileKind
	settingsKind
	quitKind
)

type choice struct {
	label string
	mode  *games.Mode // the mode whose picture and leaders are shown, or nil
	about string
	open  func()
}

// New returns the lobby. The first mode is the mode that the session starts in, or nil.
func New(s *Services, first *games.Mode) screen.Screen {
	l := &lobbyScreen{Services: s, chosen: map[entryID]int{}, favourite: first}
	if first == nil || !player.HasTables(first) {
		l.favourite = s.Modes.Last(s.Catalogue.Games[0])
	}
	return l
}

func (s *lobbyScreen) Refresh() {
	if s.digest != s.News.Digest() || s.day != s.today() || s.menuRoom != s.areas().menu.H {
		s.reload()
	} else if s.leadersRoom != s.areas().leadersRoom() {
		s.loadLeaders()
	}
	s.list.Set(s.lines(), s.areas().menu.H)
}

func (s *lobbyScreen) lines() []widget.Line {
	lines := make([]widget.Line, len(s.entries))
	for i, e := range s.entries {
		if e.id.kind == ruleKind {
			lines[i].Rule = true
			continue
		}
		item := widget.Item{Label: e.label, Value: e.choices[s.indexOf(e)].label, Turnable: len(e.choices) > 1}
		lines[i] = widget.Line{Item: item, Open: s.open, Turn: s.turn}
	}
	return lines
}

func (s *lobbyScreen) Shown() {
	s.reload()
}

// unfold shows a group's members in place of the menu.
func (s *lobbyScreen) unfold() {
	s.group, s.entries, s.list.At = s.entries[s.list.At], s.entries[s.list.At].members, 0
	s.loadLeaders()
}

// fold goes back from a group to the menu.
func (s *lobbyScreen) fold() {
	if s.group.members != nil {
		s.entries, s.list.At, s.group = []entry{s.group}, 0, entry{}
		s.reload()
	}
}

// reload reads everything that the lobby shows, and rebuilds the menu.
func (s *lobbyScreen) reload() {
	s.readRivals()
	s.Player.Reload()
	s.digest, s.online, s.day = s.News.Digest(), s.Player.Company(), s.today()
	s.readNews()
	s.menuRoom = s.areas().menu.H
	s.unfinished = s.Runs.Resumable(s.Player.Visitor)
	var err error
	s.card, err = s.Season.Card(s.Player.ID(), s.today())
	s.Complain(err)
	s.card = s.Sittings.FillCard(s.card)
	old := s.entries
	s.entries = s.menu()
	if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.id == s.group.id }); s.group.members != nil {
		s.entries = s.entries[i].members
	}
	s.list.At = s.lineAfter(old)
	s.loadLeaders()
}

// lineAfter returns the cursor's line once the menu has been rebuilt, so that the cursor stays on its entry as others come and go. When
// there is no old menu, it returns the entry that the player most likely came for.
func (s *lobbyScreen) lineAfter(old []entry) int {
	var wanted entryID
	switch {
	case old != nil:
		wanted = old[s.list.At].id
	case s.ownRace != "":
		wanted.kind = raceKind
	case len(s.unfinished) > 0:
		wanted = s.waitingEntry().id
	case !s.Player.Guest() && s.card.Done() < len(s.card.Tries):
		wanted.kind = todayKind
	}
	if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.id == wanted }); i >= 0 && wanted.kind != ruleKind {
		return i
	}
	return max(0, slices.IndexFunc(s.entries, func(e entry) bool { return e.id.game == s.favourite.Game }))
}

// indexOf returns which of an entry's choices is on show.
func (s *lobbyScreen) indexOf(e entry) int {
	if i, turned := s.chosen[e.id]; turned {
		return min(i, len(e.choices)-1)
	}
	return e.first
}

func (s *lobbyScreen) choice() choice {
	e := s.entries[s.list.At]
	return e.choices[s.indexOf(e)]
}

// on reports whether the cursor is on an entry of the given kind.
func (s *lobbyScreen) on(kind entryKind) bool { return s.entries[s.list.At].id.kind == kind }

// span returns the day or the month whose standing goes with the chosen line, or false if the line has no standing.
func (s *lobbyScreen) span() (of season.Span, shown bool) {
	if s.on(todayKind) || s.on(clubsKind) && s.club() != nil {
		return season.Day(s.today()), true
	}
	return season.Month(s.today()), s.on(rankingsKind) || s.on(seasonKind)
}

// club returns the club whose standing goes with the chosen line, or nil for everyone.
func (s *lobbyScreen) club() *clubs.Club {
	if s.on(clubsKind) {
		return s.Filter.Nearest()
	}
	return s.Filter.Club()
}

func (s *lobbyScreen) loadLeaders() {
	s.mode = s.choice().mode
	if s.mode == nil || !player.HasTables(s.mode) {
		s.mode = s.favourite
	}
	var err error
	s.leadersRoom = s.areas().leadersRoom()
	if of, shown := s.span(); shown {
		s.standing, err = s.Answers.Standing(of, s.club(), s.Player.ID(), 0, s.leadersRoom)
	} else {
		s.leaders, err = s.Scores.Excerpt(scores.MainTable(s.mode, s.today()), s.Player.ID(), 0, s.leadersRoom)
	}
	s.Complain(err)
}

func (s *lobbyScreen) open() {
	s.loadLeaders()
	s.favourite = s.mode
	s.choice().open()
}

func (s *lobbyScreen) turn(step int) {
	e := s.entries[s.list.At]
	s.chosen[e.id] = widget.Cycle(s.indexOf(e), step, len(e.choices))
	s.loadLeaders()
	s.favourite = s.mode
}

func (*lobbyScreen) Traits() screen.Traits {
	return screen.Traits{FollowsNews: true, ShowsInvitations: true}
}

func (s *lobbyScreen) Handle(event term.Event) {
	switch key, _ := event.(term.Key); {
	case s.group.members != nil && (key.GoesBack() || key.Code == term.Left):
		s.fold()
	case key.Code == term.Right && s.entries[s.list.At].members != nil:
		s.unfold()
	case s.list.Move(event):
		s.loadLeaders()
	case s.list.Handle(event):
	case key.Code == 'q':
		s.Send(screen.Quit{})
	case key.Code == 'u':
		s.Player.ChangeSettings(func(to *persist.Settings) { to.ASCII = !s.Player.Settings.ASCII })
	case key.Code == 'n':
		s.Send(screen.AskName{})
	case key.Code == 'b':
		s.Send(screen.OpenScores{Mode: s.mode})
	case key.Code == 'v' && len(s.unseen) > 0:
		s.seeNews()
	case key.Code == 'i' && len(s.races) > 0 && s.races[0].Club != nil:
		s.Send(screen.JoinRace{Code: s.races[0].Code})
	case key.Code == 'c':
		s.Send(screen.ShareDay{Day: s.today()})
	case key.Code >= '1' && key.Code <= '0'+rune(s.numberedGames()):
		s.fold()
		if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.id.game == s.Catalogue.Games[key.Code-'1'] }); i >= 0 {
			s.list.At = i
			s.open()
		}
	}
}

func (s *lobbyScreen) numberedGames() int { return min(9, len(s.Catalogue.Games)) }

func (s *lobbyScreen) Help() screen.Topic {
	account := "Your SSH key is your account"
	if s.Address.Connect == "" {
		account = "Everything stays on this computer"
	}
	if s.Player.Fingerprint == "" {
		account = "You have no SSH key, so " + words.HowToMakeKey + ". That key is your account"
	}
	return screen.Topic{
		Title: s.Title,
		Text: "Today has the day's deals, which make the season. Your streak counts the days on which you tried one. " +
			season.StreakRule + "\n\nOr pick any game and play. " +
			account + ": your best results go on the tables under your name, " +
			"which Settings, under More, lets you change.\n\nLeave whenever you like. An unfinished run waits for a day.\n\nWith a screen reader: " +
			s.Address.ByText(),
		Keys: []widget.Hint{
			widget.Key("↑ ↓", "choose a line"), widget.Key("← →", "choose its mode"),
			widget.Key("Enter", "open it"), widget.Key(fmt.Sprint("1 to ", s.numberedGames()), "open that game"),
			widget.Key("b", "the scores"), widget.Key("n", "change your name"), widget.Key("v", "replay the news under the menu"),
			widget.Key("c", "share today's dailies"), widget.Key("i", "take up an invitation, or join your club's race"),
			widget.Key("u", "plain ASCII, if this looks garbled"),
		},
	}
}
