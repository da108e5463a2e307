package tui

import (
	"fmt"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/words"
)

func (s *playScreen) paint(p page) {
	if s.attempt == nil {
		s.paintStart(p)
		return
	}
	if s.attempt.Snapshot().Client != s.Visitor.Client {
		dialog(p.header(s.mode.Title(), ""), "", line{"This run has moved to another window of yours.", games.Warning})
		p.footer(hint{"Enter", "play here"})
		return
	}
	g, area, side := s.field.paint(s.model, p, s.mode.Title(), s.name)
	if g.Phase == live.Over {
		s.paintResult(p, area, g)
		return
	}
	s.paintSide(&p, side, g)
	switch {
	case s.asking != nil:
		dialog(area, s.asking.title, line{s.asking.text, games.Plain})
		p.footerWith(nil, hint{"Enter", "yes"}, hint{"Esc", "no"})
	case g.Phase == live.Paused:
		dialog(area, "", line{"Paused", games.Accent}, line{}, s.pausesLeft(g))
		p.footer(hint{"p", "resume"}, hint{"r", "restart"})
	default:
		if s.suggest(&p, g); s.ghost == nil {
			s.field.allowPatches(s.model, p)
		}
		p.footer(playHint(s.mode.Game), hint{"p", "pause"}.when(s.mode.Stepped()), hint{"t", "tip"}.when(s.hasCoach()),
			hint{"f", "finish"}.when(g.Tips > 0), hint{"r", "restart"})
	}
}

func (s *playScreen) suggest(p *page, g live.Snapshot) {
	switch {
	case g.Phase == live.Resuming:
		p.note = line{"  Ready… " + strconv.Itoa(g.Countdown) + "  ", games.Selected}
	case g.Phase == live.Waiting && s.Visitor.Guest():
		p.suggest(s.guestNotice(p.wide), games.Warning)
	case g.Phase == live.Waiting:
		p.suggest("Press an arrow to start", games.Accent)
	default:
		s.coach.paint(s, p)
	}
}

func (s *playScreen) pausesLeft(g live.Snapshot) line {
	switch left := s.Backend.Runs.Rules().MaxPauses - g.Pauses; {
	case left < 0:
		return line{"Too many pauses: this run will not be ranked.", games.Warning}
	case left == 0:
		return line{"One more pause and this run will not be ranked.", games.Warning}
	default:
		return line{words.Count(left, "more pauses") + " allowed", games.Muted}
	}
}

func (s *playScreen) paintSide(p *page, side games.Canvas, g live.Snapshot) {
	s.paintWatchers(*p, s.mode.Title())
	if s.ghost != nil {
		s.paintGhost(p, side, g)
	}
	if !p.wide {
		return
	}
	if s.ghost != nil {
		return
	}
	s.paintStanding(side)
	advice := []line{{s.mode.Game.Blurb, games.Muted}}
	if why := s.attempt.Unranked(g); why != "" {
		advice = []line{{"Not ranked", games.Warning}, {why, games.Muted}}
	}
	flow(below(side, side.H-1-flow(games.Canvas{}, side.W, advice)), side.W, advice)
}

func (s *playScreen) paintStanding(side games.Canvas) {
	by, best, record := s.mode.Tables[0], "–", "–"
	if mine := s.leaders.Mine; mine.Rank > 0 {
		best = words.Figure(by, mine)
	}
	for _, first := range s.leaders.Rows {
		record = words.Figure(by, first)
		right(side, side.W, 2, first.Name, games.Muted)
	}
	pair(side, 0, "Your best", best, games.Plain)
	pair(side, 1, "Record", record, games.Plain)
}

// paintGhost replays the rival's run up to the moment that the player's has reached.
func (s *playScreen) paintGhost(p *page, side games.Canvas, g live.Snapshot) {
	record := s.rival.Record
	_ = s.ghost.Follow(record, s.mode.Moment(g.Time)) // the lobby has replayed it
	if next := len(s.ghost.Record().Events); next < len(record.Events) && !s.mode.Stepped() {
		s.wakeAt(s.Backend.Clock.Now().Add(max(time.Millisecond, s.mode.Duration(record.Events[next].At)-g.Time)))
	}
	theirs := live.Standing{Name: s.rival.Name, Snapshot: live.Snapshot{Result: s.ghost.Result(), Phase: live.Playing}}
	if s.ghost.Record().End == record.End {
		theirs.Phase = live.Over
	}
	standings := []live.Standing{{Name: "you", Mine: true, Snapshot: g}, theirs}
	if live.Compare(theirs.Result, g.Result) < 0 {
		standings[0], standings[1] = standings[1], standings[0]
	}
	paintStandings(p, side, s.mode, standings)
	if p.wide && s.mode.Game.Miniature != nil {
		s.mode.Game.Miniature(side.Sub(0, 3, games.Size{W: side.W, H: side.H - 3}), s.ghost.State())
	}
}

func (s *playScreen) paintStart(p page) {
	area, side := p.split(p.header(s.mode.Title(), s.name))
	if s.mode.Cover != nil {
		s.mode.Cover(area)
	} else {
		x, y := area.Middle(games.PreviewSize())
		s.mode.Game.Preview(area.Sub(x, y, games.PreviewSize()))
	}
	if p.wide {
		flowMiddle(panel(side, "", games.Wall), s.startLines()...)
	} else {
		dialog(area, "", s.startLines()...)
	}
	p.footer(hint{"Enter", "start"}, hint{"b", "scores"})
}

func (s *playScreen) startLines() []line {
	lines := []line{{s.mode.Game.Blurb, games.Strong}, {}}
	if mine := s.leaders.Mine; mine.Rank > 0 {
		lines = append(lines, line{"Your best: " + words.Figure(s.mode.Tables[0], mine), games.Plain},
			line{fmt.Sprintf("Rank %d of %d", mine.Rank, s.leaders.Total), games.Muted}, line{})
	}
	switch {
	case s.rival != nil:
		lines = append(lines, line{"Ghost: " + s.rival.Name, games.Accent}, line{words.Result(s.mode, s.rival.Run), games.Plain}, line{})
	case s.mode.Daily && s.Visitor.Guest():
		lines = append(lines, line{"Guests get yesterday's deal.", games.Plain}, line{})
	case s.mode.Daily && s.spent:
		lines = append(lines, line{"Today's try is spent: this is practice.", games.Warning}, line{})
	case s.mode.Daily:
		lines = append(lines, line{"Your first try is the ranked one.", games.Warning}, line{})
	}
	if s.Visitor.Guest() {
		lines = append(lines, line{s.guestNotice(true), games.Warning}, line{})
	}
	if s.dealing {
		return append(lines, line{"  Dealing…  ", games.Selected})
	}
	return append(lines, line{"  Press Enter to start  ", games.Selected})
}
