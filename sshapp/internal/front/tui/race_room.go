package tui

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// roomLine is a line of the menu that a race shows between rounds.
type roomLine struct {
	widget.Item
	open func()
	turn func(step int)
}

func (s *raceScreen) lines() (lines []roomLine) {
	v := s.view
	if v.Me.Host {
		pick := func(line int) roomLine {
			turn := func(step int) { s.complain(s.racer.Pick(s.turnMode(v.Next, line, step, raceable))) }
			return roomLine{modeItems(v.Next)[line], func() { turn(1) }, turn}
		}
		start := roomLine{Item: widget.Item{Label: "Start round " + strconv.Itoa(v.Round+1)}, open: func() { s.complain(s.racer.Start()) }}
		lines = append(lines, start, pick(gameLine), pick(modeLine))
	} else {
		item := widget.Item{Label: "Ready", Value: "the host starts"}
		if !v.Me.Ready {
			item = widget.Item{Label: "Not ready", Value: "Enter to join in"}
		}
		lines = append(lines, roomLine{Item: item, open: s.racer.ToggleReady})
	}
	for i, who := range v.Standings {
		lines = append(lines, roomLine{Item: s.personItem(i, who), open: func() { s.replay(who) }})
	}
	return append(lines,
		roomLine{Item: widget.Item{Label: "Invite someone"}, open: func() { s.push(newInviteScreen(s.session, s.racer)) }},
		roomLine{Item: widget.Item{Label: "Leave"}, open: s.back})
}

func (s *raceScreen) personItem(i int, who race.Standing) widget.Item {
	mark, wide := "-", s.layout.Wide
	if who.Ready {
		mark = "●"
	}
	item := widget.Item{Label: mark + " " + who.Name}
	if who.Run != nil {
		item.Label, item.Value = fmt.Sprint(mark, " ", i+1, " ", who.Name), progress(s.view.Mode, who)
		switch mode := s.view.Mode; {
		case mode.Scored() && wide:
			item.Value = words.Count(who.Score, words.ScoreUnit(mode.Game)) + ", " + words.Count(who.Moves, words.MoveUnit(mode.Game))
		case mode.Scored():
			item.Value = strconv.Itoa(who.Score)
		case wide:
			item.Value += ", " + words.Count(who.Moves, words.MoveUnit(mode.Game))
		case term.TextWidth(who.Name) < 10:
			item.Value += "/" + strconv.Itoa(who.Moves)
		}
	}
	switch {
	case who.Host && (wide || s.view.Round == 0):
		item.Label += " (host)"
	case who.Away && wide:
		item.Label += " (left)"
	case !who.Ready && wide:
		item.Label += " (not ready)"
	}
	if s.view.Round > 0 {
		item.Value += fmt.Sprintf(" %2d pt", who.Points)
	}
	return item
}

func (s *raceScreen) replay(who race.Standing) {
	if who.Run == nil {
		s.complain(errors.New("there is no run to replay yet"))
		return
	}
	if record, g := who.Run.Record(); g.Ending != live.Broken {
		s.push(newReplayScreen(s.session, &scores.Replay{Name: who.Name, Mode: s.view.Mode, Record: record}))
	}
}

func (s *raceScreen) handleBetween(e term.Event, key term.Key) {
	lines := s.lines()
	switch line := lines[s.cursor.At]; {
	case s.cursor.Move(e, len(lines)):
	case key.Chooses():
		line.open()
	case widget.Sideways(key) != 0 && line.turn != nil:
		line.turn(widget.Sideways(key))
	}
}

// bannerLines is the least room above the menu.
const bannerLines = 4

func (s *raceScreen) menuHeight() int { return min(len(s.lines()), s.layout.SheetSize().H-bannerLines) }

func (s *raceScreen) paintBetween(p *widget.Page) {
	c := p.Sheet("Next: "+s.view.Next.Title(), "join "+s.racer.Code)
	height := s.menuHeight()
	banner := c.Sub(0, 0, games.Size{W: c.W, H: min(c.H-height, max(bannerLines+5, c.H/2))})
	var items []widget.Item
	for _, line := range s.lines() {
		items = append(items, line.Item)
	}
	p.Menu(c.Sub(0, banner.H, games.Size{W: c.W, H: height}), s.cursor, items)
	if s.view.Round == 0 {
		widget.FlowMiddle(banner, widget.Muted("Friends join with"), widget.Accent(s.address.WithTerminal("join "+s.racer.Code)))
		p.Mouse = term.NoMouse // so that it can be copied
	} else {
		s.paintWinner(p, banner)
	}
	if said := s.reactions(p); said != "" {
		p.Suggest(said, games.Accent)
	}
	p.Footer(widget.Key("Enter", "choose"), reactHint, widget.Key("↑↓", "move"))
}

var reactHint = widget.Key("1-4", "react")

func (s *raceScreen) paintWinner(p *widget.Page, c games.Canvas) {
	first, mode := s.view.Standings[0], s.view.Mode
	figure := largeFigure(mode, first.Result)
	if figure == "" || figure == "0" {
		widget.FlowMiddle(c, widget.Warning(fmt.Sprintf("Nobody wins round %d", s.view.Round)))
		return
	}
	widget.Centre(c, 0, fmt.Sprintf("★ %s wins round %d ★", first.Name, s.view.Round), games.Good)
	c.Sub(0, 1, games.Size{W: c.W, H: min(c.H-3, 10)}).Figure(figure, games.Accent)
	leader := slices.MaxFunc(s.view.Standings, func(a, b race.Standing) int { return a.Points - b.Points })
	line := leader.Name + " leads with " + words.Count(leader.Points, "points")
	if own := ownFigures(mode, s.view.Me.Result); own != "" && s.view.Me.Run != nil && p.Wide {
		line += " · you: " + own
	}
	widget.Centre(c, c.H-2, line, games.Muted)
	if !s.cheered {
		s.celebrate(p, c, s.view.Over)
	}
}
