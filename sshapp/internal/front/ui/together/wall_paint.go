package together

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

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
		if left.Role == games.Warning {
			p.Suggest("  "+left.Text+"  ", games.Selected)
		}
	case v.Podium != nil:
		s.paintPodium(p, p.Header(roomTitle(v), way))
	default:
		s.paintBreak(p, p.Header("After round "+strconv.Itoa(v.Round), way))
	}
	if v.Gone == "" {
		p.Suggest(s.reactions(p, v), games.Accent)
	}
	if v.Gone == "" && v.Round > 0 && way != "" && p.Wide {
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
	var all []string
	for _, who := range slices.Backward(v.Standings) { // newest first, since whoever has just joined looks for their name
		all = append(all, who.Name)
	}
	if c = widget.Below(c, large.H+4); c.H >= 3*widget.LargeHeight && len(all) > 0 {
		widget.Large(c.Sub(0, 0, games.Size{W: c.W, H: c.H / 3}), all[0], games.Plain, widget.AlignCentre)
		widget.Centre(c, c.H/3, "has joined", games.Muted)
		c = widget.Below(c, c.H/3+2)
	}
	widget.Flow(c, c.W, []widget.Text{widget.Plain(strings.Join(all, " · "))})
}

// paintPodium gives the podium all the room that the other players' lines leave.
func (s *wallScreen) paintPodium(p *widget.Page, c games.Canvas) {
	var others []race.Standing
	for _, place := range s.view.Podium.Places[len(s.view.Podium.Winners()):] {
		others = append(others, race.Standing{Place: place.Rank, Name: place.Name, Earned: race.Score{Stars: place.Stars}})
	}
	columns := max(1, c.W/columnWidth)
	banner := c.Sub(0, 0, games.Size{W: c.W, H: c.H - min(c.H/3, (len(others)+columns-1)/columns+1)})
	field.Celebrate(p, banner, s.Player.Settings, s.Now, paintOutcome(banner, &s.view))
	paintCrowd(widget.Below(c, banner.H+1), others, starsOf)
}

// paintBreak shows the winner of a round beside the standings, or above them in a narrow window.
func (s *wallScreen) paintBreak(p *widget.Page, c games.Canvas) {
	banner := c.Sub(0, 0, games.Size{W: c.W, H: c.H / 3})
	list := widget.Below(c, banner.H)
	if p.Wide {
		list = c.Sub(1, 0, games.Size{W: c.W * 11 / 20, H: c.H})
		banner = c.Sub(list.W+3, c.H/6, games.Size{W: c.W - list.W - 4, H: c.H * 2 / 3})
		widget.Centre(c.Sub(list.W+3, 0, c.Size), c.H-1, "Next: "+s.view.Next.Title(), games.Muted)
	}
	field.Celebrate(p, banner, s.Player.Settings, s.Now, paintOutcome(banner, &s.view))
	paintLanes(list, s.view.Standings, func(who race.Standing) lane {
		stars := who.Earned.Stars
		return lane{strconv.Itoa(stars), starsOf(who), stars, s.view.Standings[0].Earned.Stars, games.Hue(3)}
	})
}

// miniatureWidth is how many columns a game's Miniature needs.
const miniatureWidth = 24

func (s *wallScreen) paintRound(p *widget.Page, c games.Canvas) {
	mode, room := s.view.Mode, games.FieldSize()
	large := c.W/4 >= room.W && c.H/2 >= room.H+2
	if len(s.shown) > 0 && (large || mode.Game.Miniature != nil && p.Wide) {
		width, columns := miniatureWidth+2, 1
		if large {
			columns = 1 + len(s.shown)/3
			width = max(columns*(c.W/4+4), c.W*3/8)
		}
		var cards []widget.Card
		for i, who := range s.shown {
			card := widget.Card{Title: fmt.Sprint(who.Place, " ", who.Name), Framed: large, Paint: who.Run.PaintMiniature}
			if large {
				card.Paint = func(box games.Canvas) { who.Run.Paint(box, s.boards[i].View) }
			}
			cards = append(cards, card)
		}
		p.Cards(c.Sub(c.W-width, 0, c.Size).WithFocus(nil), columns, min(2, len(cards)), cards)
		c = c.Sub(0, 0, games.Size{W: c.W - width, H: c.H})
	}
	players := s.view.Players()
	paintLanes(c.Sub(1, 0, games.Size{W: c.W - 2, H: c.H}), players, func(who race.Standing) lane {
		l := lane{field.Progress(mode, who), field.Progress(mode, who), who.Done, who.Goal, games.Wall}
		if who.Away && who.Phase != live.Over {
			l.small, l.role = "away "+l.small, games.Muted
		}
		switch {
		case mode.Scored():
			l.large, l.done, l.goal = strconv.Itoa(who.Score), who.Score, players[0].Score
		case who.Outcome == games.Won:
			l.large, l.role = results.LargeFigure(mode, who.Result), games.Body
		case who.Phase == live.Over:
			l.large, l.role = "-", games.Muted
		}
		return l
	})
}
