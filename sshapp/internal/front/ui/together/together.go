package together

import (
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// togetherScreen offers a new race, and lists the open races and the people who are online.
type togetherScreen struct {
	*Services
	screen.Base
	widget.Browser
	mode   *games.Mode // of a new race
	offers []offer
	digest *news.Digest
}

// offer is a row: a race that can be joined, or a person.
type offer struct {
	label, state string
	verb         string // the word for what Enter does
	open         func()
	person       string // who is on this row, if it is a person's
	room         string // the code of the race, if the row is a race's
}

// New returns the list of races and people. It proposes the mode for a new race, or the game's default if the mode cannot be raced.
func New(services *Services, mode *games.Mode) screen.Screen {
	if !raceable(mode) {
		mode, _ = services.Catalogue.Mode(mode.Game.Default)
	}
	s := &togetherScreen{Services: services, mode: mode}
	s.Open = func(row int) { s.offers[row].open() }
	s.GoToButtons()
	if s.reload(); len(s.offers) > 0 && s.offers[0].room != "" {
		s.GoToRow(0)
	}
	return s
}

func (s *togetherScreen) Shown() { s.digest = nil }

func (*togetherScreen) Traits() screen.Traits {
	return screen.Traits{FollowsNews: true, ShowsInvitations: true}
}

func (s *togetherScreen) stage() stage {
	return newStage(s.Layout, s.Room(s.Layout), games.IconSize().H+1)
}

func (s *togetherScreen) Refresh() {
	if s.digest != s.News.Digest() {
		s.reload()
	}
	s.Filters = s.modeFilters(s.Filter.Tabs(s.Shown), s.mode, func(mode *games.Mode) { s.mode = mode })
	s.Buttons = []widget.Button{{Label: "Open a race", Press: func() { s.enter(s.openRace(nil)) }}}
	if club := s.Filter.Club(); club != nil {
		s.Buttons[0].Label = "Race anyone"
		s.Buttons = slices.Insert(s.Buttons, 0, widget.Button{Label: "Race the club", Press: func() { s.raceClub(club, s.mode) }})
	}
	s.Buttons = append(s.Buttons, widget.Button{Label: "Back", Press: s.Back})
	s.Scroll(s.stage().rows(), len(s.offers))
}

// chosen returns the offer that the cursor is on, or the zero offer.
func (s *togetherScreen) chosen() offer {
	if row, onRow := s.Row(); onRow && row < len(s.offers) {
		return s.offers[row]
	}
	return offer{}
}

func (s *togetherScreen) reload() {
	was := s.chosen()
	s.digest, s.offers = s.News.Digest(), nil
	for _, room := range s.digest.RacesFor(s.Player.ID()) {
		s.offers = append(s.offers, offer{
			label: room.Host + "'s race", state: fmt.Sprintf("%s, %d in", room.Mode.Title(), room.Racers),
			verb: "join", open: func() { JoinRace(s.Services, room.Code) }, room: room.Code,
		})
	}
	club := s.Filter.Club()
	for _, p := range s.digest.Online {
		if p.Name != s.Player.Name && club.Has(p.ID) {
			s.offers = append(s.offers, s.offerOf(p))
		}
	}
	// The cursor stays on its offer as other offers come and go.
	if i := slices.IndexFunc(s.offers, func(o offer) bool { return o.person == was.person && o.room == was.room }); i >= 0 {
		s.GoToRow(i)
	}
}

func (s *togetherScreen) offerOf(p accounts.Person) offer {
	o := offer{label: p.Name, state: "between games", verb: "invite", open: func() { s.invite(p.Name) }, person: p.Name}
	if p.Mode != nil {
		o.state = "plays " + p.Mode.Title()
	}
	if p.Mode != nil && p.Watchable {
		o.verb, o.open = "watch", func() {
			if watch, err := s.Runs.Watch(s.Player.Visitor, p.Name); !s.Complain(err) {
				s.Send(screen.WatchPlayer{Watch: watch})
			}
		}
	}
	return o
}

// openRace opens a new race. If the club is not nil, only its members may join.
func (s *togetherScreen) openRace(club *clubs.Club) (*race.Racer, error) {
	return s.Runs.OpenRace(s.Player.Visitor, race.Settings{Next: s.mode, Club: runs.MembersOf(s.Clubs, club)})
}

// invite opens a new race, and invites the named player to it.
func (s *togetherScreen) invite(name string) {
	racer, err := s.openRace(s.Filter.Club())
	if s.Complain(err) {
		return
	}
	if s.sendInvitation(name, racer.Code) {
		s.Push(NewRace(s.Services, racer))
	} else {
		racer.Leave()
	}
}

func (s *Services) enter(racer *race.Racer, err error) {
	if !s.Complain(err) {
		s.Push(NewRace(s, racer))
	}
}

func (s *togetherScreen) Handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.Browser.Handle(e):
	case key.Code == 'i' && s.chosen().person != "":
		s.invite(s.chosen().person)
	case key.Code == player.ClubKey:
		s.Filter.Turn(1)
		s.Shown()
	case key.GoesBack():
		s.Back()
	}
}

func (s *togetherScreen) Paint(p *widget.Page) {
	picture, line, people := s.stage().paint(s.Frame(p, "Together", ""), "A new race", "Here now")
	paintPicture(picture, s.mode)
	s.PaintFilters(p, line, gameFilter, modeFilter)
	if len(s.offers) == 0 {
		widget.FlowMiddle(people.Sub(2, 0, games.Size{W: people.W - 4, H: people.H}), widget.Strong("Nobody else is here just now."),
			widget.Blank, widget.Muted("Open a race, and send your friends the line that it shows."))
	}
	s.PaintRows(p, people, 1, func(line games.Canvas, row int) {
		o, role := s.offers[row], games.Plain
		if o.room != "" {
			role = games.Warning
		}
		end := widget.Write(line, 2, 0, o.label, role)
		state := line.Sub(end+2, 0, line.Size)
		widget.Right(state, state.W, 0, o.state, games.Muted)
	})
	enter, arrows := s.Hints(s.chosen().verb)
	p.Footer(enter, widget.Key("i", "invite").When(s.chosen().verb == "watch"), arrows, s.Filter.Hint())
}

func (s *togetherScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Together",
		Text: "Race up to 63 others on one deal, or watch someone play. " +
			"Races are never ranked. Settings can keep watchers and invitations out.",
		Keys: []widget.Hint{
			widget.Key("← →", "on the picture's line: the game and mode of a new race"),
			widget.Key("Enter", "join a race, watch a player, or invite them"), widget.Key("i", "invite them to a new race"), player.ClubHelp,
		},
	}
}
