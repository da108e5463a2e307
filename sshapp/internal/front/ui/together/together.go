package together

import (
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// togetherScreen lists a new race, the open races and who can be watched.
type togetherScreen struct {
	*Services
	screen.Base
	mode   *games.Mode // of a new race
	list   widget.List
	offers []offer // the lines from openLine on
	digest *news.Digest
}

type offer struct {
	widget.Line
	person string // who can be invited or watched on this line, if anyone
	room   string // the code of the race that this line joins, if any
	watch  bool   // Enter watches the person
}

// These lines follow the lines that choose a new race's game and mode.
const (
	openLine = player.ModeLine + 1 + iota
	clubsLine
)

func raceable(mode *games.Mode) bool { return !mode.Daily && !mode.Shared() }

// New returns the list of races and people. It proposes the mode for a new race, or the game's default if the mode cannot be raced.
func New(s *Services, mode *games.Mode) screen.Screen {
	if !raceable(mode) {
		mode, _ = s.Catalogue.Mode(mode.Game.Default)
	}
	return &togetherScreen{Services: s, mode: mode, list: widget.List{Cursor: widget.Cursor{At: openLine}}}
}

func (s *togetherScreen) Shown() {
	s.reload()
}

func (s *togetherScreen) Refresh() {
	if s.digest != s.News.Digest() {
		s.reload()
	}
	items := player.ModeItems(s.mode)
	lines := []widget.Line{widget.Opens(items[player.BackLine].Label, "", s.Back)}
	for _, item := range items[player.GameLine:] {
		lines = append(lines, widget.Turns(item.Label, item.Value, s.turn))
	}
	for _, o := range s.offers {
		lines = append(lines, o.Line)
	}
	s.list.Set(lines, s.Layout.SheetSize().H)
}

// chosen returns the offer that the cursor is on, or the zero offer.
func (s *togetherScreen) chosen() offer {
	if i := s.list.At - openLine; i >= 0 && i < len(s.offers) {
		return s.offers[i]
	}
	return offer{}
}

func (s *togetherScreen) reload() {
	was := s.chosen()
	s.digest = s.News.Digest()
	s.offers = []offer{
		{Line: widget.Line{Item: widget.Item{Label: "Open a race"}, Open: func() { s.enter(s.openRace()) }, Turn: s.turn}},
		{Line: widget.Opens("Clubs", "your own tables", s.openClubs)},
	}
	for _, room := range s.digest.RacesFor(s.Player.ID()) {
		seats := fmt.Sprintf("%s %d/%d", room.Mode.Title(), room.Racers, race.Size)
		join := widget.Opens("Join "+room.Host, seats, func() { JoinRace(s.Services, room.Code) })
		s.offers = append(s.offers, offer{Line: join, room: room.Code})
	}
	club := s.Filter.Club()
	for _, p := range s.digest.Online {
		if p.Name != s.Player.Name && club.Has(p.ID) {
			s.offers = append(s.offers, s.offerOf(p))
		}
	}
	// The cursor stays on its offer as other offers come and go.
	same := func(o offer) bool { return o.person == was.person && o.room == was.room && o.watch == was.watch }
	if i := slices.IndexFunc(s.offers, same); i >= 0 && s.list.At > clubsLine {
		s.list.At = openLine + i
	}
}

func (s *togetherScreen) offerOf(p accounts.Person) offer {
	o := offer{Line: widget.Opens("Invite "+p.Name, "", func() { s.invite(p.Name) }), person: p.Name}
	if !p.Invitable {
		o.Label = p.Name
	}
	if p.Mode != nil {
		o.Value = p.Mode.Title()
	}
	if p.Mode != nil && p.Watchable {
		o.watch = true
		o.Label, o.Open = "Watch "+p.Name, func() {
			if watch, err := s.Runs.Watch(s.Player.Visitor, p.Name); !s.Complain(err) {
				s.Send(screen.WatchPlayer{Watch: watch})
			}
		}
	}
	return o
}

// openRace opens a new race. If the club filter has chosen a club, only that club's members may join.
func (s *togetherScreen) openRace() (*race.Racer, error) {
	return s.Runs.OpenRace(s.Player.Visitor, race.Settings{Next: s.mode, Club: runs.MembersOf(s.Clubs, s.Filter.Club())})
}

// invite opens a new race, and invites the named player to it.
func (s *togetherScreen) invite(name string) {
	racer, err := s.openRace()
	if s.Complain(err) {
		return
	}
	if s.sendInvitation(name, racer.Code) {
		s.Push(NewRace(s.Services, racer))
	} else {
		racer.Leave()
	}
}

func (s *togetherScreen) turn(step int) { s.mode = s.Modes.Turn(s.mode, s.list.At, step, raceable) }

func (s *Services) enter(racer *race.Racer, err error) {
	if !s.Complain(err) {
		s.Push(NewRace(s, racer))
	}
}

func (*togetherScreen) Traits() screen.Traits { return screen.Traits{FollowsNews: true} }

func (s *togetherScreen) Handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.list.Handle(e):
	case key.Code == 'i' && s.chosen().person != "":
		s.invite(s.chosen().person)
	case key.Code == player.ClubKey:
		s.Filter.Turn(1)
		s.digest = nil
	case key.GoesBack():
		s.Back()
	}
}

func (s *togetherScreen) Paint(p *widget.Page) {
	c := p.Sheet(s.Filter.Title("Together"), "")
	s.list.Paint(p, c)
	if s.list.Len() == clubsLine+1 {
		widget.FlowMiddle(widget.Below(c, clubsLine+1), widget.Plain("Nobody else is here just now."), widget.Blank,
			widget.Muted("Open a race and send a friend its code, or race a ghost from any row of the scores."))
	}
	p.Footer(widget.Key("Enter", "choose"), s.Filter.Hint(), widget.Key("i", "invite").When(s.chosen().person != ""),
		widget.Key("←→", "change").When(s.list.At <= openLine), widget.Key("↑↓", "move"))
}

func (s *togetherScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Together",
		Text: "Race up to 63 others on one deal, or watch someone play. " +
			"Races are never ranked. Settings can keep watchers and invitations out.",
		Keys: []widget.Hint{
			widget.Key("↑ ↓", "choose a line"), widget.Key("← →", "the game and mode of a new race"),
			widget.Key("Enter", "open, join, watch or invite"), widget.Key("i", "invite them to a new race"), player.ClubHelp,
		},
	}
}
