package tui

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/tui/widget"
	"github.com/arcade/arcade/sshapp/internal/words"
)

type raceScreen struct {
	*session
	noHooks
	racer *live.Racer
	view  live.RaceView
	field field
	guard resultGuard
}

func (s *raceScreen) closed() {
	s.racer.Leave()
	s.runs.Publish(s.visitor, live.Activity{})
}

func (s *raceScreen) refresh() {
	s.view = s.racer.View()
	if s.field.follow(s.view.Run) && s.view.Run != nil {
		s.guard = resultGuard{}
		s.runs.Publish(s.visitor, live.Activity{Mode: s.racer.Mode, Run: s.view.Run, Race: true})
	}
	if s.view.Run != nil && !s.racing() {
		s.guard.raise(s.now)
	}
}

func (s *raceScreen) racing() bool {
	return s.view.Run != nil && s.view.Run.Snapshot().Phase != live.Over
}

func (s *raceScreen) handle(e term.Event) {
	s.refresh()
	switch key, pressed := e.(term.Key); {
	case key.GoesBack():
		s.back()
	case s.view.Displaced && key.Chooses():
		s.back()
	case s.view.Displaced:
	case s.racing() && (key.Code == 'p' || key.Code == 't'):
		s.complain(errors.New("a race has no pauses and no tips"))
	case s.racing() && key.Code == 'r':
		s.view.Run.GiveUp()
	case s.racing():
		if s.asksForMenu(key, len(s.field.play(s.session, e)) > 0) {
			s.openMenu("Race", playOn, widget.Key("r", "give up"))
		}
	case pressed && s.view.Run != nil && s.guard.blocks(s.now):
	case key.Chooses():
		s.complain(s.racer.Start())
	case key.Code == term.Down && s.view.Starts.IsZero():
		s.openMenu("Race", widget.Key("Enter", "start"))
	}
}

func (s *raceScreen) paint(p *widget.Page) {
	mode, code := s.racer.Mode, "join "+s.racer.Code
	title := "Race: " + mode.Title()
	switch {
	case s.view.Displaced:
		widget.Dialog(p.Header(title, code), "", widget.Warning("You have joined this race from another window."))
		p.Footer()
	case !s.view.Starts.IsZero():
		s.paintCountdown(p, p.Header(title, code))
	case s.view.Run == nil:
		s.paintGathering(p, p.Sheet(title, code))
	case s.racing():
		if !p.Wide {
			title = mode.Title()
		}
		side := s.field.paint(s.session, p, title, code).side
		s.paintWatchers(p, title)
		paintStandings(p, side, mode, s.view.Standings)
		s.paintRoundTrip(p, mode)
		p.Footer(playHints(mode.Game, widget.Key("r", "give up"))...)
	default:
		c := p.Sheet(title, code)
		size := games.Size{W: min(c.W, 44), H: len(s.view.Standings) + 4}
		x, y := c.Middle(size)
		paintOrder(widget.Below(widget.Panel(c.Sub(x, y, size), "Finishing order", games.Hue(0)), 1), mode, s.view.Standings)
		p.Footer(widget.Key("Enter", "rematch").When(s.guard.down(p, s.now)), menuHint)
	}
}

func (s *raceScreen) paintGathering(p *widget.Page, c games.Canvas) {
	invitation := "join " + s.racer.Code
	if s.connect != "" {
		invitation = strings.Replace(s.connect, "ssh", "ssh -t", 1) + " " + invitation
	}
	lines := []widget.Text{widget.Muted("Friends join with"), widget.Accent(invitation), widget.Blank}
	for _, racer := range s.view.Standings {
		l := widget.Plain(racer.Name)
		if racer.Host {
			l.Text += " (host)"
		}
		if racer.Mine {
			l.Role = games.Good
		}
		lines = append(lines, l)
	}
	status := widget.Muted("Waiting for the host")
	ready := s.view.MayStart && len(s.view.Standings) > 1
	switch {
	case ready:
		status = widget.Selected("  Press Enter to start  ")
	case s.view.MayStart:
		status.Text = "Waiting for a second player"
	}
	widget.FlowMiddle(c, append(lines, widget.Blank, status)...)
	p.Footer(widget.Key("Enter", "start").When(ready), menuHint)
}

func (s *raceScreen) paintCountdown(p *widget.Page, c games.Canvas) {
	left := s.view.Starts.Sub(s.now)
	seconds := max(1, int((left+time.Second-1)/time.Second))
	if left > 0 {
		p.ExpireAt(s.now.Add((left-1)%time.Second + 1))
	}
	c.Sub(0, c.H/8, games.Size{W: c.W, H: c.H * 5 / 8}).Figure(strconv.Itoa(seconds), games.Hue(8-2*seconds))
	widget.Centre(c, c.H*7/8, "Starting in "+strconv.Itoa(seconds), games.Strong)
	p.Footer(playHints(s.racer.Mode.Game)...)
}

// progress says how far a racer has come, or how they ended.
func progress(mode *games.Mode, s live.Standing) string {
	switch {
	case mode.Scored() && s.Phase == live.Over:
		return strconv.Itoa(s.Score) + " out"
	case mode.Scored():
		return strconv.Itoa(s.Score)
	case s.Outcome == games.Won:
		return words.Time(s.Time)
	case s.Outcome == games.Lost:
		return "lost"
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
		widget.Write(c, 0, y, strconv.Itoa(y+1), widget.Medal(y+1))
		widget.Write(widget.Row(c, y, widget.Right(c, c.W, y, figure, role)-1), 2, 0, s.Name, role)
	}
}

// paintStandings shows everyone's progress in the side panel, or else on one line.
func paintStandings(p *widget.Page, side games.Canvas, mode *games.Mode, standings []live.Standing) {
	if p.Wide {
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
	p.Suggest(strings.Join(parts, " "), games.Strong)
}

func (s *raceScreen) help() topic {
	t := gameTopic(s.racer.Mode)
	t.text += "\n\nEveryone races on one deal. Nothing pauses a race, and it is never ranked. If you leave, join again to carry on."
	t.keys = append(t.keys, widget.Key("r", "give up"), widget.Key("Enter", "start; afterwards, a rematch for all who are done"))
	return t
}
