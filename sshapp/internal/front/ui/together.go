package ui

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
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
	widget.Item
	take   func()
	person string
}

// These follow the lines that choose a new race's mode.
const (
	openLine = modeLine + 1 + iota
	clubsLine
)

func raceable(mode *games.Mode) bool { return !mode.Daily && !mode.Shared() }

func newTogetherScreen(s *session, mode *games.Mode) *togetherScreen {
	if !raceable(mode) {
		mode, _ = s.catalogue.Mode(mode.Game.Default)
	}
	return &togetherScreen{session: s, followsNews: followsNews{s}, mode: mode, cursor: widget.Cursor{At: openLine}}
}

func (s *togetherScreen) shown() {
	s.followsNews.shown()
	s.reload()
}

func (s *togetherScreen) refresh() {
	if s.digest != s.news.Digest() {
		s.reload()
	}
	for i, item := range modeItems(s.mode) {
		s.offers[i].Item = item
	}
	s.cursor.Reveal(s.layout.SheetSize().H, len(s.offers))
}

func (s *togetherScreen) reload() {
	var was string
	if s.offers != nil {
		was = s.offers[s.cursor.At].Label
	}
	s.digest = s.news.Digest()
	s.offers = []offer{
		backLine: {take: s.back}, gameLine: {take: func() { s.turn(1) }}, modeLine: {take: func() { s.turn(1) }},
		openLine:  {Item: widget.Item{Label: "Open a race"}, take: func() { s.enter(s.openRace()) }},
		clubsLine: {Item: widget.Item{Label: "Clubs", Value: "your own tables"}, take: s.openClubs},
	}
	for _, room := range s.digest.Races {
		s.offers = append(s.offers, offer{Item: widget.Item{
			Label: "Join " + room.Host, Value: fmt.Sprintf("%s %d/%d", room.Mode.Title(), room.Racers, race.Size),
		}, take: func() {
			s.enter(s.joinRace(room.Code))
		}})
	}
	club := s.club()
	for _, p := range s.digest.Online {
		if p.Name != s.name && club.Has(p.ID) {
			s.offers = append(s.offers, s.offerOf(p))
		}
	}
	s.cursor.At = min(s.cursor.At, len(s.offers)-1)
	for i, o := range s.offers {
		if i >= openLine && o.Label == was {
			s.cursor.At = i
		}
	}
}

func (s *togetherScreen) offerOf(p accounts.Person) offer {
	o := offer{Item: widget.Item{Label: "Invite " + p.Name}, person: p.Name, take: func() { s.invite(p.Name) }}
	if !p.Invitable {
		o.Label = p.Name
	}
	if p.Mode != nil {
		o.Value = p.Mode.Title()
	}
	if p.Mode != nil && p.Watchable {
		o.Label, o.take = "Watch "+p.Name, func() {
			if watch, err := s.runs.Watch(s.visitor, p.Name); !s.complain(err) {
				s.push(&watchScreen{session: s.session, watch: watch})
			}
		}
	}
	return o
}

// openRace keeps the new race to the club that the screen is about, if there is one.
func (s *togetherScreen) openRace() (*race.Racer, error) {
	return s.runs.OpenRace(s.visitor, race.Settings{Next: s.mode, Club: runs.MembersOf(s.clubs, s.club())})
}

// invite opens a race to invite them to.
func (s *togetherScreen) invite(name string) {
	racer, err := s.openRace()
	if s.complain(err) {
		return
	}
	if s.sendInvitation(name, racer.Code) {
		s.push(newRaceScreen(s.session, racer))
	} else {
		racer.Leave()
	}
}

func (s *togetherScreen) turn(step int) { s.mode = s.turnMode(s.mode, s.cursor.At, step, raceable) }

func (s *togetherScreen) enter(racer *race.Racer, err error) {
	if !s.complain(err) {
		s.push(newRaceScreen(s.session, racer))
	}
}

func (s *togetherScreen) handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.cursor.Move(e, len(s.offers)):
	case widget.Sideways(key) != 0 && s.cursor.At > backLine && s.cursor.At <= openLine:
		s.turn(widget.Sideways(key))
	case key.Chooses():
		s.offers[s.cursor.At].take()
	case key.Code == 'i' && s.offers[s.cursor.At].person != "":
		s.invite(s.offers[s.cursor.At].person)
	case key.Code == clubKey:
		s.turnClub(1)
		s.digest = nil
	case key.GoesBack():
		s.back()
	}
}

func (s *togetherScreen) paint(p *widget.Page) {
	c := p.Sheet(s.among("Together"), "")
	var items []widget.Item
	for _, o := range s.offers {
		items = append(items, o.Item)
	}
	p.Menu(c, s.cursor, items)
	if len(s.offers) == clubsLine+1 {
		widget.FlowMiddle(widget.Below(c, clubsLine+1), widget.Plain("Nobody else is here just now."), widget.Blank,
			widget.Muted("Open a race and send a friend its code, or race a ghost from any row of the scores."))
	}
	p.Footer(widget.Key("Enter", "choose"), s.clubHint(), widget.Key("i", "invite").When(s.offers[s.cursor.At].person != ""),
		widget.Key("←→", "change").When(s.cursor.At <= openLine), widget.Key("↑↓", "move"))
}

func (s *togetherScreen) help() topic {
	return topic{
		title: "Together",
		text: "Race up to 63 others on one deal, or watch someone play. " +
			"Races are never ranked. Settings can keep watchers and invitations out.",
		keys: []widget.Hint{
			widget.Key("↑ ↓", "choose a line"), widget.Key("← →", "the game and mode of a new race"),
			widget.Key("Enter", "open, join, watch or invite"), widget.Key("i", "invite them to a new race"), clubHelp,
		},
	}
}
