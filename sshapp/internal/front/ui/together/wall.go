package together

import (
	"slices"

	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// wallScreen shows a race to an audience, on a large display. It ignores every key except those that go back.
type wallScreen struct {
	*Services
	screen.Base
	wall   *race.Wall
	view   race.View
	boards [4]*field.Field // show the runs of the leaders who are still playing
	shown  []race.Standing // whose runs the boards show
}

// NewWall returns the screen that shows a race to an audience. The screen leaves the room when it closes.
func NewWall(services *Services, wall *race.Wall) screen.Screen {
	s := &wallScreen{Services: services, wall: wall}
	for i := range s.boards {
		s.boards[i] = field.New(s.Window, s.Player)
	}
	return s
}

func (s *wallScreen) Closed() {
	s.view = race.View{}
	s.followLeaders()
	s.wall.Leave()
}

func (s *wallScreen) LastWord() string { return lastWordOn(&s.view, s.wall.Tally()) }

func (s *wallScreen) Traits() screen.Traits { return screen.Traits{KeepsAwake: s.view.Gone == ""} }

func (s *wallScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() {
		s.Back()
	}
}

func (s *wallScreen) Refresh() {
	s.view = s.wall.View()
	s.followLeaders()
}

func (s *wallScreen) followLeaders() {
	var leaders [len(s.boards)]*live.Run
	s.shown = s.shown[:0]
	if s.view.UnderWay() && s.view.Gone == "" && !s.view.Mode.Game.Secret {
		for _, who := range s.view.Players() {
			if who.Phase != live.Over && len(s.shown) < len(leaders) {
				leaders[len(s.shown)], s.shown = who.Run, append(s.shown, who)
			}
		}
	}
	for i := range s.boards {
		if old := s.boards[i].Run; old != nil && !slices.Contains(leaders[:], old) {
			old.Spectators.Remove(&s.Player.Client.Signal)
		}
		if s.boards[i].Follow(leaders[i]) && leaders[i] != nil {
			leaders[i].Spectators.Add(&s.Player.Client.Signal)
		}
	}
}

func (*wallScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Wall",
		Text:  "This screen shows a race to a whole room. It has no seat, and stays up for as long as the race does.",
	}
}
