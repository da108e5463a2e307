package together

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// wallScreen shows a race to an audience, on a large display. It ignores every key except those that go back.
type wallScreen struct {
	*Services
	screen.Base
	wall   *race.Wall
	view   race.View
	boards [4]*field.Field // show the leaders' runs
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
	if s.view.UnderWay() && s.view.Gone == "" && !s.view.Mode.Game.Secret {
		for i, who := range s.view.Around(s.view.Players(), len(leaders)) {
			leaders[i] = who.Run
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

func (s *wallScreen) Paint(p *widget.Page) {
	v, way := &s.view, ""
	if !v.Locked {
		way = "join " + v.Code
	}
	switch {
	case v.Gone != "":
		widget.Dialog(p.Header(s.Title, ""), "", widget.Warning(v.Gone))
	case v.Round == 0:
		s.paintWelcome(p.Header("Next: "+v.Next.Title(), words.Count(len(v.Standings), "players")))
	case !v.Starts.IsZero():
		s.paintCountdown(p, p.Header(roundTitle(v), way), v.Starts)
	case v.UnderWay():
		_, left := s.timeLeft(p, v)
		p.ExpireAt(s.Now.Add(time.Second))
		s.paintRound(p, p.Header(roundTitle(v), left.Text))
	default:
		c := p.Header("Next: "+v.Next.Title(), way)
		banner := c.Sub(0, 0, games.Size{W: c.W, H: c.H * 3 / 5})
		field.Celebrate(p, banner, s.Player.Settings, s.Now, paintOutcome(banner, v))
		paintCrowd(widget.Below(c, banner.H), v.Standings, starsOf)
	}
	if v.Gone == "" {
		p.Suggest(s.reactions(p, v), games.Accent)
	}
	if v.Gone == "" && v.Round > 0 && way != "" {
		p.Suggest(s.Address.WithTerminal(way), games.Muted)
	}
	p.Footer()
}

func (s *wallScreen) paintWelcome(c games.Canvas) {
	v, large := &s.view, c.Sub(0, 3, games.Size{W: c.W, H: c.H * 2 / 5})
	if v.Locked {
		widget.FlowMiddle(large, widget.Accent("This room is locked."))
	} else {
		widget.FlowMiddle(c.Sub(0, 0, games.Size{W: c.W, H: 3}), widget.Strong(s.Address.WithTerminal("join "+v.Code)))
		widget.PaintLogo(large, v.Code)
	}
	names := widget.Below(c, large.H+4)
	var all []string
	for _, who := range v.Standings {
		all = append(all, who.Name)
	}
	slices.Reverse(all) // newest first, since whoever has just joined looks for their name
	widget.Flow(names, names.W, []widget.Text{widget.Plain(strings.Join(all, " · "))})
}

// columnWidth has room for a place, a name and a figure.
const columnWidth = 26

// paintCrowd paints as many standings as fit, in columns.
func paintCrowd(c games.Canvas, all []race.Standing, figure func(race.Standing) string) {
	columns := max(1, min(c.W/columnWidth, (len(all)+c.H-1)/max(1, c.H)))
	width := min(c.W/columns, 40)
	for i, who := range all[:min(len(all), columns*c.H)] {
		row := c.Sub((c.W-columns*width)/2+i/c.H*width+1, i%c.H, games.Size{W: width - 2, H: 1})
		field.PaintPlace(row, 2, who, figure(who), games.Strong)
	}
}

// miniatureWidth is how many columns a game's Miniature needs.
const miniatureWidth = 24

func (s *wallScreen) paintRound(p *widget.Page, c games.Canvas) {
	players, game := s.view.Players(), s.view.Mode.Game
	list := max(columnWidth, c.W/4)
	stage := c.Sub(list, 0, games.Size{W: c.W - list, H: c.H})
	board := games.Size{W: stage.W / 2, H: stage.H / 2}
	large := board.W >= games.FieldSize().W && board.H > games.FieldSize().H
	if s.boards[0].Run != nil && (large || game.Miniature != nil && board.W >= miniatureWidth) {
		c = c.Sub(0, 0, games.Size{W: list, H: c.H})
		var cards []widget.Card
		for i, who := range players[:min(len(players), len(s.boards))] {
			cards = append(cards, widget.Card{Title: fmt.Sprint(who.Place, " ", who.Name), Paint: func(box games.Canvas) {
				if large {
					who.Run.Paint(widget.Below(box, 1), s.boards[i].View)
				} else {
					who.Run.PaintMiniature(box)
				}
			}})
		}
		p.Cards(stage.WithFocus(nil), 2, 2, cards)
	}
	paintCrowd(c, players, func(who race.Standing) string { return field.Progress(s.view.Mode, who) })
}

func (*wallScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Wall",
		Text:  "This screen shows a race to a whole room. It has no seat, and stays up for as long as the race does.",
	}
}
