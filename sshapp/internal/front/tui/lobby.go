package tui

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/daily"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
)

const togetherLabel = "Together"

// lobbyScreen is the first screen.
type lobbyScreen struct {
	*session
	followsNews
	entries     []entry
	chosen      map[string]int // each entry's choice, by label
	cursor      widget.Cursor
	mode        *games.Mode // whose leaders are shown
	leadersRoom int
	favourite   *games.Mode // the last with tables that was turned to or opened

	rivals     []scores.Standing
	told       uint64 // the latest result that rivals takes in
	unseen     []news.Item
	invitation *accounts.Invitation // to a race that is open
	opened     []persist.RunID      // the unseen items that have been opened one by one
	message    string
	digest     *news.Digest
	online     int
	leaders    scores.Page
	dailies    daily.Progress
	unfinished []*runs.Attempt
	day        int64 // on which the above were read
}

// entry is a line of the menu. Left and Right go through its choices. One
// without any is a blank line, which keeps the others in their places.
type entry struct {
	label   string
	choices []choice
	first   int
	game    *games.Game // on a game's own line
}

type choice struct {
	label string
	mode  *games.Mode // what the preview and the leaders show
	about string
	open  func()
}

// newLobbyScreen takes the mode that the session starts in, or nil.
func newLobbyScreen(s *session, first *games.Mode) *lobbyScreen {
	l := &lobbyScreen{session: s, followsNews: followsNews{s}, chosen: map[string]int{}, favourite: first}
	if first == nil || !hasTables(first) {
		l.favourite = s.lastMode(s.catalogue.Games[0])
	}
	return l
}

func (s *lobbyScreen) refresh() {
	if s.digest != s.news.Digest() || s.day != s.today().Unix() {
		s.reload()
	} else if s.leadersRoom != s.areas().leadersRoom() {
		s.loadLeaders()
	}
	s.cursor.Reveal(s.areas().menu.H, len(s.entries))
}

func (s *lobbyScreen) shown() {
	s.followsNews.shown()

	s.reload()
}

func (s *lobbyScreen) reload() {
	s.readRivals()
	s.readPlayer()
	s.digest, s.online, s.day = s.news.Digest(), s.visitor.Company(), s.today().Unix()
	s.readNews()
	s.unfinished = s.runs.Resumable(s.visitor)
	var err error
	s.dailies, err = s.calendar.Progress(s.visitor.ID())
	s.complain(err)

	first := s.entries == nil
	s.entries = s.menu()
	if len(s.entries[s.cursor.At].choices) == 0 || first && len(s.unfinished) == 0 {
		s.cursor.At = max(1, slices.IndexFunc(s.entries, func(e entry) bool { return e.game == s.favourite.Game }))
	}
	s.loadLeaders()
}

func (s *lobbyScreen) menu() []entry {
	resume, daily, learn := entry{label: "Resume"}, entry{label: "Daily"}, entry{label: "Learn"}
	for _, a := range s.unfinished {
		label, about := a.Mode.Game.Title, "Carry on with "+a.Mode.Title()+"."
		if !a.Day.IsZero() {
			label, about = label+a.Day.Format(" Jan 2"), "Carry on with "+a.Mode.Title()+a.Day.Format(" of January 2.")
		}
		if a.Practice() || a.Ghost != nil {
			about += " Not ranked."
		}
		resume.choices = append(resume.choices, choice{label, a.Mode, about, func() {
			s.push(resumeScreen(s.session, a))
		}})
	}
	if len(s.unfinished) == 0 && s.newcomer {
		resume = entry{
			label:   "Choose a name",
			choices: []choice{{about: "You are " + s.name + " for now. Choose the name that the tables will show.", open: s.openName}},
		}
	}
	if in := s.invitation; in != nil {
		resume.label = "Invited"
		resume.choices = slices.Insert(resume.choices, 0, choice{label: in.From, about: "Join " + in.From + "'s race.", open: s.acceptInvitation})
	}
	var solo, shared []entry
	for _, game := range s.catalogue.Games {
		e := entry{label: game.Title, game: game}
		for _, mode := range game.Modes {
			c := choice{mode.Label, mode, blurbOf(mode), func() { s.push(s.screenFor(mode)) }}
			switch {
			case mode.Daily:
				c.label, c.about = game.Title, "One deal for everyone, one ranked try."
				daily.choices = append(daily.choices, c)
			case mode.Shared():
				c.label, c.about = "", "One field for everyone. Drop in."
				shared = append(shared, entry{label: mode.Title(), choices: []choice{c}})
			default:
				if mode == s.lastMode(game) {
					e.first = len(e.choices)
				}
				e.choices = append(e.choices, c)
			}
		}
		solo = append(solo, e)
		if game.Lesson != nil {
			learn.choices = append(learn.choices, choice{game.Title, game.Lesson.Mode, "A short guided lesson.", func() {
				s.push(newLessonScreen(s.session, game.Lesson))
			}})
		}
	}
	link := func(label, about string, open func() screen) entry {
		return entry{label: label, choices: []choice{{about: about, open: func() { s.push(open()) }}}}
	}
	lines := slices.Concat(solo, shared, []entry{daily,
		link("Season", "A month's standing, from the dailies.", func() screen { return newSeasonScreen(s.session, monthView) }),
		link("Scores", "Every table, with a replay of each row.", func() screen { return newTableScreen(s.session, s.mode) }),
		link(togetherLabel, "Watch someone play, or race a friend.", func() screen { return newTogetherScreen(s.session, s.mode) }),
		s.newsEntry(), learn,
		link("Profile", "Your bests, progress and latest runs.", func() screen { return newProfileScreen(s.session, s.mode) }),
		link("Settings", "Your name, the theme and the keys.", func() screen { return &settingsScreen{session: s.session} }),
		{label: "Quit", choices: []choice{{about: "An unfinished run waits for a day.", open: func() { s.quit = true }}}},
	})
	return slices.Concat([]entry{resume}, slices.DeleteFunc(lines, func(e entry) bool { return len(e.choices) == 0 }))
}

func (s *lobbyScreen) indexOf(e entry) int {
	if i, turned := s.chosen[e.label]; turned {
		return min(i, len(e.choices)-1)
	}
	return e.first
}

func (s *lobbyScreen) choice() choice {
	e := s.entries[s.cursor.At]
	return e.choices[s.indexOf(e)]
}

func (s *lobbyScreen) loadLeaders() {
	s.mode = s.choice().mode
	if s.mode == nil || !hasTables(s.mode) {
		s.mode = s.favourite
	}
	var err error
	s.leadersRoom = s.areas().leadersRoom()
	s.leaders, err = s.scores.Page(scores.MainTable(s.mode, s.now), s.visitor.ID(), 0, s.leadersRoom)
	s.complain(err)
}

func (s *lobbyScreen) open() {
	s.loadLeaders()
	s.favourite = s.mode
	s.choice().open()
}

// skipBlank moves off a blank line. Only the first can be one.
func (s *lobbyScreen) skipBlank(key term.Key) {
	if len(s.entries[s.cursor.At].choices) > 0 {
		return
	}
	s.cursor.At = 1
	if key.Code == term.Up {
		s.cursor.At = len(s.entries) - 1
	}
}

func (s *lobbyScreen) handle(event term.Event) {
	key, pressed := event.(term.Key)
	e := s.entries[s.cursor.At]
	switch {
	case s.cursor.Move(event, len(s.entries)):
		s.skipBlank(key)
		s.loadLeaders()
	case !pressed:
	case widget.Sideways(key) != 0:
		s.chosen[e.label] = widget.Cycle(s.indexOf(e), widget.Sideways(key), len(e.choices))
		s.loadLeaders()
		s.favourite = s.mode
	case key.Chooses():
		s.open()
	case key.Code == 'q':
		s.quit = true
	case key.Code == 'u':
		s.settings.ASCII = !s.settings.ASCII
		s.saveSettings(s.settings)
	case key.Code == 'n':
		s.openName()
	case key.Code == 'b':
		s.push(newTableScreen(s.session, s.mode))
	case key.Code == 'v' && len(s.unseen) > 0:
		s.seeNews()
	case key.Code == 'i' && s.invitation != nil:
		s.acceptInvitation()
	case key.Code == 'c':
		s.share(s.today())
	case key.Code >= '1' && key.Code <= min('9', '0'+rune(len(s.catalogue.Games))):
		if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.game == s.catalogue.Games[key.Code-'1'] }); i >= 0 {
			s.cursor.At = i
			s.open()
		}
	}
}

func (s *lobbyScreen) help() topic {
	return topic{
		title: s.title,
		text: "Pick a game and play. Your SSH key is your account: your best results go on the tables under your name, " +
			"which Settings lets you change.\n\nLeave whenever you like. An unfinished run waits for a day.",
		keys: []widget.Hint{
			widget.Key("↑ ↓", "choose a line"), widget.Key("← →", "choose its mode"),
			widget.Key("Enter", "open it"), widget.Key("1 to 9", "open that game"),
			widget.Key("b", "the scores"), widget.Key("n", "change your name"), widget.Key("v", "replay the news under the menu"),
			widget.Key("c", "share today's dailies"), widget.Key("i", "take up an invitation"),
			widget.Key("u", "plain ASCII, if this looks garbled"),
		},
	}
}
