package tui

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

type raceScreen struct {
	*model
	racer *live.Racer
	view  live.RaceView
	field field
	guard resultGuard
}

func (s *raceScreen) shown()  { s.look() }
func (s *raceScreen) hidden() {}

func (s *raceScreen) closed() {
	s.racer.Leave()
	s.Backend.Runs.Publish(s.Visitor, live.Activity{})
}

func (s *raceScreen) look() {
	s.view = s.racer.View()
	if s.field.follow(s.view.Run) && s.view.Run != nil {
		s.guard = resultGuard{}
		s.Backend.Runs.Publish(s.Visitor, live.Activity{Mode: s.racer.Mode, Run: s.view.Run})
	}
}

func (s *raceScreen) racing() bool {
	return s.view.Run != nil && s.view.Run.Snapshot().Phase != live.Over
}

func (s *raceScreen) update(msg tea.Msg) tea.Cmd {
	s.look()
	switch key, pressed := msg.(term.Key); {
	case key.GoesBack():
		s.back()
		return nil
	case s.view.Displaced:
	case s.racing() && (key.Code == 'p' || key.Code == 't'):
		s.complain(errors.New("a race has no pauses and no tips"))
	case s.racing() && key.Code == 'r':
		s.view.Run.GiveUp()
	case s.racing():
		s.field.play(s.model, msg)
	case pressed && s.view.Run != nil && s.guard.blocks(s.now):
	case key.Chooses():
		s.complain(s.racer.Start())
	}
	s.look()
	return nil
}

func (s *raceScreen) paint(p page) {
	mode, code := s.racer.Mode, "join "+s.racer.Code
	title := "Race: " + mode.Title()
	switch {
	case s.view.Displaced:
		dialog(p.header(title, code), "", line{"You have joined this race from another window.", games.Warning})
		p.footer()
	case s.view.Run == nil:
		s.paintGathering(p, p.sheet(title, code))
	case s.racing():
		if !p.wide {
			title = mode.Title()
		}
		_, _, side := s.field.paint(s.model, p, title, code)
		s.paintWatchers(p, title)
		paintStandings(&p, side, mode, s.view.Standings)
		p.footer(playHint(mode.Game), hint{"r", "give up"})
	default:
		c := p.sheet(title, code)
		size := games.Size{W: min(c.W, 44), H: len(s.view.Standings) + 4}
		x, y := c.Middle(size)
		paintOrder(below(panel(c.Sub(x, y, size), "Finishing order", games.Hue(0)), 1), mode, s.view.Standings)
		p.footer(hint{"Enter", "rematch"}.when(s.guard.down(s.model)))
	}
}

func (s *raceScreen) paintGathering(p page, c games.Canvas) {
	invitation := "join " + s.racer.Code
	if s.Connect != "" {
		invitation = strings.Replace(s.Connect, "ssh", "ssh -t", 1) + " " + invitation
	}
	lines := []line{{"Friends join with", games.Muted}, {invitation, games.Accent}, {}}
	for _, racer := range s.view.Standings {
		l := line{racer.Name, games.Plain}
		if racer.Host {
			l.text += " (host)"
		}
		if racer.Mine {
			l.role = games.Good
		}
		lines = append(lines, l)
	}
	status := line{"Waiting for the host", games.Muted}
	ready := s.view.MayStart && len(s.view.Standings) > 1 && s.view.Starts.IsZero()
	switch left := s.view.Starts.Sub(s.now); {
	case !s.view.Starts.IsZero():
		status = line{fmt.Sprintf("  Starting in %d  ", max(1, (left+time.Second-1)/time.Second)), games.Selected}
		if left > 0 {
			s.wakeAt(s.now.Add((left-1)%time.Second + 1))
		}
	case ready:
		status = line{"  Press Enter to start  ", games.Selected}
	case s.view.MayStart:
		status.text = "Waiting for a second player"
	}
	flowMiddle(c, append(lines, line{}, status)...)
	p.footer(hint{"Enter", "start"}.when(ready))
}

// progress says how far a racer has come, or how they ended.
func progress(mode *games.Mode, s live.Standing) string {
	switch {
	case mode.Game.ScoreUnit != "" && s.Phase == live.Over:
		return strconv.Itoa(s.Score) + " out"
	case mode.Game.ScoreUnit != "":
		return strconv.Itoa(s.Score)
	case s.Outcome == games.Won:
		return words.Time(s.Time)
	case s.Phase == live.Over:
		return "gave up"
	default:
		return strconv.Itoa(100*s.Done/max(1, s.Goal)) + "%"
	}
}

func paintOrder(c games.Canvas, mode *games.Mode, standings []live.Standing) {
	for y, s := range standings {
		role, figure := games.Plain, progress(mode, s)
		if s.Mine {
			role = games.Good
		}
		if s.Away && s.Phase != live.Over {
			figure = "away " + figure
		}
		write(c, 0, y, strconv.Itoa(y+1), medal(y+1))
		write(row(c, y, right(c, c.W, y, figure, role)-1), 2, 0, s.Name, role)
	}
}

// paintStandings shows everyone's progress in the side panel, or else on one line.
func paintStandings(p *page, side games.Canvas, mode *games.Mode, standings []live.Standing) {
	if p.wide {
		paintOrder(side, mode, standings)
		return
	}
	share, parts := p.W/max(1, len(standings)), make([]string, len(standings))
	for i, s := range standings {
		name, figure := []rune(s.Name), progress(mode, s)
		if s.Mine {
			name = []rune("you")
		}
		if len(figure)+2 > share {
			figure = figure[:min(len(figure), 3)]
		}
		for len(name) > 1 && term.TextWidth(string(name)) > share-len(figure)-3 {
			name = name[:len(name)-1]
		}
		parts[i] = string(name) + ":" + figure
	}
	p.suggest(strings.Join(parts, " "), games.Strong)
}

func (s *raceScreen) help() topic {
	t := gameTopic(s.racer.Mode)
	t.text += "\n\nEveryone races on one deal. Nothing pauses a race, and it is never ranked. If you leave, join again to carry on."
	t.keys = append(t.keys, hint{"r", "give up"}, hint{"Enter", "start; afterwards, a rematch for all who are done"})
	return t
}
