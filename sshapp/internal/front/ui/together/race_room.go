package together

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// lines returns the menu that a race shows between rounds.
func (s *raceScreen) lines() (lines []widget.Line) {
	v := &s.view
	start := widget.Opens("Start round "+strconv.Itoa(v.Round+1), "", func() { s.Complain(s.racer.Start()) })
	if v.Podium != nil {
		start.Label = "Start a new match"
		lines = append(lines, widget.Opens("Copy the podium", "", s.copyPodium))
	}
	switch {
	case v.Me.Host:
		lines = append(lines, start, s.pickLine(player.GameLine), s.pickLine(player.ModeLine), widget.Opens("Room", s.roomSummary(), s.openRoom))
	case !v.Me.Ready:
		lines = append(lines, widget.Opens("Not ready", "Enter to join in", s.racer.ToggleReady))
	case s.Now.Before(v.AnyoneStarts):
		lines = append(lines, widget.Opens("Ready", "the host starts", s.racer.ToggleReady))
	default:
		start.Value = "the host is idle"
		lines = append(lines, start, widget.Opens("Ready", "", s.racer.ToggleReady))
	}
	last := []widget.Line{
		widget.Opens("Invite someone", "", func() { s.Push(newInviteScreen(s.Services, s.racer)) }),
		widget.Opens("Leave", "", s.Back),
	}
	if s.Player.Unnamed() && v.Me.Name == s.Player.Name {
		ask := func() { s.Dialogs.AskName(func() { s.racer.Rename(s.Player.Name) }) }
		last = slices.Insert(last, 0, widget.Opens("Choose a name", "", ask))
	}
	if v.Club != nil {
		last = slices.Insert(last, 0, widget.Opens("Call the whole club", s.Keys.Label(string(callKey)), func() { s.callClub(s.racer) }))
	}
	room := max(4, s.Layout.SheetSize().H-s.bannerLines()-len(lines)-len(last))
	if len(v.Standings) > room {
		room--
		last = slices.Insert(last, 0, widget.Opens(fmt.Sprint("All ", len(v.Standings), " players"), "", func() { s.openPeople(s.replay) }))
	}
	return slices.Concat(lines, s.peopleLines(v.Around(v.Standings, room), s.replay), last)
}

func (s *raceScreen) pickLine(which int) widget.Line {
	item := player.ModeItems(s.view.Next)[which]
	return s.setting(item.Label, item.Value, func(to *race.Settings, step int) { to.Next = s.Modes.Turn(to.Next, which, step, raceable) })
}

func (s *raceScreen) peopleLines(people []race.Standing, choose func(race.Standing)) (lines []widget.Line) {
	for _, who := range people {
		lines = append(lines, widget.Line{Item: s.personItem(who), Open: func() { choose(who) }})
	}
	return lines
}

func (s *raceScreen) openPeople(choose func(race.Standing)) {
	s.Dialogs.List(screen.Topic{Title: "Players", Text: "Everyone who has a seat in the room."}, func() (string, []widget.Line) {
		s.view = s.racer.View()
		return words.Count(len(s.view.Standings), "players"), s.peopleLines(s.view.Standings, choose)
	})
}

func (s *raceScreen) personItem(who race.Standing) widget.Item {
	mark, wide := "-", s.Layout.Wide
	if who.Ready {
		mark = "●"
	}
	item := widget.Item{Label: mark + " " + who.Name}
	if who.Run != nil {
		item.Value = field.Progress(s.view.Mode, who)
		switch mode := s.view.Mode; {
		case mode.Scored() && wide:
			item.Value = words.Count(who.Score, results.ScoreUnit(mode.Game)) + ", " + words.Count(who.Moves, results.MoveUnit(mode.Game))
		case mode.Scored():
			item.Value = strconv.Itoa(who.Score)
		case wide:
			item.Value += ", " + words.Count(who.Moves, results.MoveUnit(mode.Game))
		}
	}
	if s.view.Round > 0 {
		item.Label, item.Value = fmt.Sprint(mark, " ", who.Place, " ", who.Name), item.Value+" "+starsOf(who)
	}
	switch {
	case who.Mine && len(s.view.Standings) > race.Crowd:
		item.Label += " (you)"
	case who.Host && (wide || s.view.Round == 0):
		item.Label += " (host)"
	case who.Away && wide:
		item.Label += " (away)"
	case !who.Ready && wide:
		item.Label += " (not ready)"
	}
	return item
}

func (s *raceScreen) replay(who race.Standing) {
	if who.Run == nil || s.view.UnderWay() {
		s.Complain(errors.New("there is no run to replay yet"))
		return
	}
	if record, g := who.Run.Record(); g.Ending != live.Broken {
		s.Send(screen.OpenReplay{Replay: &scores.Replay{Name: who.Name, Mode: who.Run.Mode, Record: record}})
	}
}

func (s *raceScreen) copyPodium() {
	s.Dialogs.CopyText("The podium", "\n", podiumText(s.Title, s.view.Podium, s.view.Me.Name)...)
}

// bannerLines returns the least number of lines to keep free above the menu.
func (s *raceScreen) bannerLines() int {
	if s.view.Podium != nil {
		return 8
	}
	return 4
}

func (s *raceScreen) menuHeight(lines int) int {
	return min(lines, s.Layout.SheetSize().H-s.bannerLines())
}

func (s *raceScreen) paintBetween(p *widget.Page) {
	c := p.Sheet("Next: "+s.view.Next.Title(), "join "+s.racer.Code)
	height := s.menuHeight(s.menu.Len())
	banner := c.Sub(0, 0, games.Size{W: c.W, H: min(c.H-height, max(9, c.H/2))})
	s.menu.Paint(p, c.Sub(0, banner.H, games.Size{W: c.W, H: height}))
	if s.view.Round == 0 {
		widget.FlowMiddle(banner, widget.Muted("Friends join with"), widget.Accent(s.Address.WithTerminal("join "+s.racer.Code)))
		p.Mouse = term.NoMouse // so that the command can be selected and copied
	} else if since := paintOutcome(banner, &s.view); !s.celebrationOver {
		field.Celebrate(p, banner, s.Player.Settings, s.Now, since)
	}
	if s.view.Secret != "" {
		widget.Centre(p.Canvas, p.FieldTop(), "To return: "+s.wayBack(), games.Muted)
	}
	if said := s.reactions(p, &s.view); said != "" {
		p.Suggest(said, games.Accent)
	}
	if !s.view.Me.Host && s.Now.Before(s.view.AnyoneStarts) {
		p.ExpireAt(s.view.AnyoneStarts)
	}
	p.Footer(widget.Key("Enter", "choose"), reactHint, widget.Key("↑↓", "move"))
}

var reactHint = widget.Key("1-4", "react")
