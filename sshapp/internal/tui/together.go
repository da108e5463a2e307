package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/news"
	"github.com/arcade/arcade/sshapp/internal/term"
)

// togetherScreen lists a new race, the open races and who can be watched.
type togetherScreen struct {
	*model
	mode   *games.Mode // of a new race
	cursor cursor
	offers []offer
	digest *news.Digest
}

type offer struct {
	label, detail string
	take          func()
}

func raceable(mode *games.Mode) bool { return !mode.Daily && !mode.Shared() }

func newTogetherScreen(m *model, mode *games.Mode) *togetherScreen {
	if !raceable(mode) {
		mode, _ = m.Backend.Catalogue.Mode(mode.Game.Default)
	}
	return &togetherScreen{model: m, mode: mode}
}

func (s *togetherScreen) shown() {
	s.Backend.News.Readers.Add(s.Visitor.Client.Signal)
	s.reload()
}

func (s *togetherScreen) hidden() { s.Backend.News.Readers.Remove(s.Visitor.Client.Signal) }

func (s *togetherScreen) closed() {}

func (s *togetherScreen) reload() {
	var was string
	if s.offers != nil {
		was = s.offers[s.cursor.at].label
	}
	s.digest = s.Backend.News.Digest()
	s.offers = []offer{{label: "Open a race", take: func() { s.race(s.Backend.Runs.OpenRace(s.Visitor, s.mode)) }}}
	for _, race := range s.digest.Races {
		s.offers = append(s.offers, offer{"Join " + race.Host, fmt.Sprintf("%s %d/%d", race.Mode.Title(), race.Racers, live.MaxRacers), func() {
			s.race(s.Backend.Runs.JoinRace(s.Visitor, race.Code))
		}})
	}
	for _, p := range s.digest.Playing {
		if p.Watchable && p.Name != s.name {
			s.offers = append(s.offers, offer{"Watch " + p.Name, p.Mode.Title(), func() {
				if watch, err := s.Backend.Runs.Watch(s.Visitor, p.Name); !s.complain(err) {
					s.push(&watchScreen{model: s.model, watch: watch})
				}
			}})
		}
	}
	s.cursor.at = min(s.cursor.at, len(s.offers)-1)
	for i, o := range s.offers {
		if o.label == was {
			s.cursor.at = i
		}
	}
}

func (s *togetherScreen) race(racer *live.Racer, err error) {
	if !s.complain(err) {
		s.push(&raceScreen{model: s.model, racer: racer})
	}
}

func (s *togetherScreen) update(msg tea.Msg) tea.Cmd {
	switch key, pressed := msg.(term.Key); {
	case !pressed && s.digest != s.Backend.News.Digest():
		s.reload()
	case s.cursor.move(key, len(s.offers)):
	case sideways(key) != 0 && s.cursor.at == 0:
		s.mode = s.nextMode(s.mode, sideways(key), raceable)
	case key.Chooses():
		s.offers[s.cursor.at].take()
	case key.GoesBack():
		s.back()
	}
	return nil
}

func (s *togetherScreen) paint(p page) {
	c := p.sheet("Together", "")
	s.offers[0].detail = s.mode.Title()
	s.cursor.paintList(c, len(s.offers), func(c games.Canvas, i int) {
		paintChoice(c, s.offers[i].label, s.offers[i].detail, i == 0 && s.cursor.at == 0)
	})
	if len(s.offers) == 1 {
		flowMiddle(below(c, 1), line{"Nobody else is playing just now.", games.Plain}, line{},
			line{"Open a race and send a friend its code, or race a ghost from any row of the scores.", games.Muted})
	}
	p.footer(hint{"Enter", "go"}, hint{"←→", "mode"}.when(s.cursor.at == 0), hint{"↑↓", "move"})
}

func (s *togetherScreen) help() topic {
	return topic{
		title: "Together",
		text:  "Race up to seven others on one deal, or watch someone play. Races are never ranked. Settings can keep watchers out.",
		keys:  []hint{{"↑ ↓", "choose a line"}, {"← →", "the mode of a new race"}, {"Enter", "open, join or watch"}},
	}
}
