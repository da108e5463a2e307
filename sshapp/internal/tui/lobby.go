package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/news"
	"github.com/arcade/arcade/sshapp/internal/runs"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/term"
)

const (
	leadersShown  = 7
	togetherLabel = "Together"
)

// lobbyScreen is the first screen.
type lobbyScreen struct {
	*model
	entries   []entry
	chosen    map[string]int // each entry's choice, by label
	cursor    cursor
	mode      *games.Mode // whose leaders are shown
	favourite *games.Mode // the last with tables that was turned to or opened

	rivals     []scores.Standing
	rivalsRead bool
	digest     *news.Digest
	online     int
	leaders    scores.Page
	dailies    scores.Dailies
	unfinished []*runs.Attempt
	day        int64 // on which the above were read
}

// entry is a line of the menu. Left and Right go through its choices.
type entry struct {
	label   string
	choices []choice
	first   int
	digit   rune
}

type choice struct {
	label string
	mode  *games.Mode // what the preview and the leaders show
	about string
	open  func()
}

func newLobbyScreen(m *model) *lobbyScreen {
	s := &lobbyScreen{model: m, chosen: map[string]int{}}
	s.favourite, _ = m.Backend.Catalogue.Mode(m.Backend.Catalogue.Games[0].ID)
	if mode := m.Destination.Mode; mode != nil && hasTables(mode) {
		s.favourite = mode
	}
	return s
}

func (s *lobbyScreen) shown() {
	s.Backend.News.Readers.Add(s.Visitor.Client.Signal)
	if !s.rivalsRead {
		var err error
		s.rivals, err = s.Backend.Scores.Rivals(s.Visitor.ID())
		s.rivalsRead = !s.complain(err)
	}
	s.reload()
}

func (s *lobbyScreen) hidden() { s.Backend.News.Readers.Remove(s.Visitor.Client.Signal) }

func (s *lobbyScreen) closed() {}

func (s *lobbyScreen) reload() {
	s.refreshPlayer()
	s.digest, s.online, s.day = s.Backend.News.Digest(), s.Backend.Accounts.Online(), s.today().Unix()
	s.unfinished = s.Backend.Runs.Resumable(s.Visitor)
	var err error
	s.dailies, err = s.Backend.Scores.Dailies(s.Visitor.ID())
	s.complain(err)

	was := ""
	if s.entries != nil {
		was = s.entries[s.cursor.at].label
	}
	s.entries = slices.DeleteFunc(s.menu(), func(e entry) bool { return len(e.choices) == 0 })
	s.cursor.at = max(0, slices.IndexFunc(s.entries, func(e entry) bool { return e.label == was }))
	s.loadLeaders()
}

func (s *lobbyScreen) menu() []entry {
	resume, daily, learn, rivals := entry{label: "Resume"}, entry{label: "Daily"}, entry{label: "Learn"}, entry{label: "Rival"}
	for _, a := range s.unfinished {
		about := "Carry on with " + a.Mode.Title() + "."
		if a.Practice || a.Ghost != nil {
			about += " Not ranked."
		}
		resume.choices = append(resume.choices, choice{a.Mode.Game.Title, a.Mode, about, func() {
			s.push(newPlayScreen(s.model, a.Mode, a.Ghost))
		}})
	}
	for i, rival := range s.rivals {
		rivals.choices = append(rivals.choices, choice{rival.Name, rival.Mode, "See how they passed you.", func() { s.seeRival(i) }})
	}
	var solo, shared []entry
	for i, game := range s.Backend.Catalogue.Games {
		e := entry{label: game.Title, digit: '1' + rune(i)}
		for _, mode := range game.Modes {
			c := choice{mode.Label, mode, game.Blurb, func() { s.push(s.screenFor(mode)) }}
			switch {
			case mode.Daily:
				c.label, c.about = game.Title, "One deal for everyone, one ranked try."
				daily.choices = append(daily.choices, c)
			case mode.Shared():
				c.label, c.about = "", "One field for everyone. Drop in."
				shared = append(shared, entry{label: mode.Title(), choices: []choice{c}})
			default:
				if mode.ID == game.Default {
					e.first = len(e.choices)
				}
				e.choices = append(e.choices, c)
			}
		}
		solo = append(solo, e)
		if game.Lesson != nil {
			learn.choices = append(learn.choices, choice{game.Title, game.Lesson.Mode, "A short guided lesson.", func() {
				s.push(newLessonScreen(s.model, game.Lesson))
			}})
		}
	}
	link := func(label, about string, open func() screen) entry {
		return entry{label: label, choices: []choice{{about: about, open: func() { s.push(open()) }}}}
	}
	return slices.Concat([]entry{resume}, solo, shared, []entry{daily,
		link("Scores", "Every table, with a replay of each row.", func() screen { return newTableScreen(s.model, s.mode) }),
		link(togetherLabel, "Watch someone play, or race a friend.", func() screen { return newTogetherScreen(s.model, s.mode) }),
		rivals, learn,
		link("Profile", "Your bests, progress and latest runs.", func() screen { return &profileScreen{model: s.model, mode: s.mode} }),
		link("Settings", "Your name, the theme and the keys.", func() screen { return &settingsScreen{model: s.model} }),
	})
}

func (s *lobbyScreen) indexOf(e entry) int {
	if i, turned := s.chosen[e.label]; turned {
		return min(i, len(e.choices)-1)
	}
	return e.first
}

func (s *lobbyScreen) choice() choice {
	e := s.entries[s.cursor.at]
	return e.choices[s.indexOf(e)]
}

func (s *lobbyScreen) loadLeaders() {
	if s.mode = s.choice().mode; s.mode == nil || !hasTables(s.mode) {
		s.mode = s.favourite
	}
	var err error
	s.leaders, err = s.Backend.Scores.Page(scores.MainTable(s.mode, s.now), s.Visitor.ID(), 0, leadersShown)
	s.complain(err)
}

func (s *lobbyScreen) open() {
	s.loadLeaders()
	s.favourite = s.mode
	s.choice().open()
}

func (s *lobbyScreen) seeRival(i int) {
	id := s.rivals[i].Run.ID
	s.rivals = slices.Delete(s.rivals, i, i+1)
	if !s.openReplay(id) {
		s.reload()
	}
}

func (s *lobbyScreen) update(msg tea.Msg) tea.Cmd {
	key, pressed := msg.(term.Key)
	e := s.entries[s.cursor.at]
	switch {
	case !pressed:
		if s.digest != s.Backend.News.Digest() || s.day != s.today().Unix() {
			s.reload()
		}
	case s.cursor.move(key, len(s.entries)):
		s.loadLeaders()
	case sideways(key) != 0:
		s.chosen[e.label] = cycle(s.indexOf(e), sideways(key), len(e.choices))
		s.loadLeaders()
		s.favourite = s.mode
	case key.Chooses():
		s.open()
	case key.Code == 'q':
		s.leave("")
	case key.Code == 'u':
		s.settings.ASCII = !s.settings.ASCII
		s.adopt(s.settings)
	case key.Code == 'b':
		s.push(newTableScreen(s.model, s.mode))
	case key.Code == 'v' && len(s.rivals) > 0:
		s.seeRival(0)
	default:
		if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.digit == key.Code }); i >= 0 {
			s.cursor.at = i
			s.open()
		}
	}
	return nil
}

func (s *lobbyScreen) help() topic {
	return topic{
		title: s.Title,
		text: "Pick a game and play. Your SSH key is your account: your best results go on the tables under your name, " +
			"which Settings lets you change.\n\nLeave whenever you like. An unfinished run waits for a day.",
		keys: []hint{
			{"↑ ↓", "choose a line"}, {"← →", "choose its mode"}, {"Enter", "open it"}, {"1 2 3", "open that game"},
			{"b", "the scores"}, {"v", "see how a rival passed you"}, {"u", "plain ASCII, if this looks garbled"},
		},
	}
}
