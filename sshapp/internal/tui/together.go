package tui

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/news"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/tui/widget"
)

// togetherScreen lists a new race, the open races and who can be watched.
type togetherScreen struct {
	*session
	followsNews
	mode   *games.Mode // of a new race
	cursor widget.Cursor
	offers []offer
	digest *news.Digest
}

type offer struct {
	label, detail string
	take          func()
}

func raceable(mode *games.Mode) bool { return !mode.Daily && !mode.Shared() }

func newTogetherScreen(s *session, mode *games.Mode) *togetherScreen {
	if !raceable(mode) {
		mode, _ = s.catalogue.Mode(mode.Game.Default)
	}
	return &togetherScreen{session: s, followsNews: followsNews{s}, mode: mode}
}

func (s *togetherScreen) shown() {
	s.followsNews.shown()
	s.reload()
}

func (s *togetherScreen) refresh() {
	if s.digest != s.news.Digest() {
		s.reload()
	}
	s.offers[0].detail = s.mode.Title()
	s.cursor.Reveal(s.layout.SheetSize().H, len(s.offers))
}

func (s *togetherScreen) reload() {
	var was string
	if s.offers != nil {
		was = s.offers[s.cursor.At].label
	}
	s.digest = s.news.Digest()
	s.offers = []offer{{label: "Open a race", take: func() { s.race(s.runs.OpenRace(s.visitor, s.mode)) }}}
	for _, race := range s.digest.Races {
		s.offers = append(s.offers, offer{"Join " + race.Host, fmt.Sprintf("%s %d/%d", race.Mode.Title(), race.Racers, live.MaxRacers), func() {
			s.race(s.runs.JoinRace(s.visitor, race.Code))
		}})
	}
	for _, p := range s.digest.Playing {
		if p.Watchable && p.Name != s.name {
			s.offers = append(s.offers, offer{"Watch " + p.Name, p.Mode.Title(), func() {
				if watch, err := s.runs.Watch(s.visitor, p.Name); !s.complain(err) {
					s.push(&watchScreen{session: s.session, watch: watch})
				}
			}})
		}
	}
	s.cursor.At = min(s.cursor.At, len(s.offers)-1)
	for i, o := range s.offers {
		if o.label == was {
			s.cursor.At = i
		}
	}
}

func (s *togetherScreen) race(racer *live.Racer, err error) {
	if !s.complain(err) {
		s.push(&raceScreen{session: s.session, racer: racer})
	}
}

func (s *togetherScreen) handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.cursor.Move(key, len(s.offers)):
	case widget.Sideways(key) != 0 && s.cursor.At == 0:
		s.mode = s.nextMode(s.mode, widget.Sideways(key), raceable)
	case key.Chooses():
		s.offers[s.cursor.At].take()
	case key.GoesBack():
		s.back()
	}
}

func (s *togetherScreen) paint(p *widget.Page) {
	c := p.Sheet("Together", "")
	s.cursor.PaintList(c, len(s.offers), func(c games.Canvas, i int) {
		widget.PaintChoice(c, s.offers[i].label, s.offers[i].detail, i == 0 && s.cursor.At == 0)
	})
	if len(s.offers) == 1 {
		widget.FlowMiddle(widget.Below(c, 1), widget.Plain("Nobody else is playing just now."), widget.Blank,
			widget.Muted("Open a race and send a friend its code, or race a ghost from any row of the scores."))
	}
	p.Footer(widget.Key("Enter", "go"), widget.Key("←→", "mode").When(s.cursor.At == 0), widget.Key("↑↓", "move"))
}

func (s *togetherScreen) help() topic {
	return topic{
		title: "Together",
		text:  "Race up to seven others on one deal, or watch someone play. Races are never ranked. Settings can keep watchers out.",
		keys:  []widget.Hint{widget.Key("↑ ↓", "choose a line"), widget.Key("← →", "the mode of a new race"), widget.Key("Enter", "open, join or watch")},
	}
}
