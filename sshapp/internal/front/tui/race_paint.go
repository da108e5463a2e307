package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

func (s *raceScreen) paint(p *widget.Page) {
	title, code := fmt.Sprintf("Round %d: %s", s.view.Round, s.view.Mode.Title()), "join "+s.racer.Code
	switch {
	case s.view.Displaced:
		widget.Dialog(p.Header("Race", code), "", widget.Warning("You have joined this race from another window."))
		p.Footer()
	case !s.underWay():
		s.paintBetween(p)
	case !s.view.Starts.IsZero():
		s.paintCountdown(p, p.Header(title, code))
	case s.field.run == nil:
		c := p.Sheet(title, code)
		paintOrder(widget.Below(c, 1+widget.Flow(c, c.W, []widget.Text{widget.Accent(lateText)})), s.view.Mode, s.players())
		p.Footer(reactHint, menuHint)
	default:
		s.paintRound(p, title, code)
	}
}

const lateText = "You are in the next round."

func (s *raceScreen) players() []race.Standing {
	return slices.DeleteFunc(slices.Clone(s.view.Standings), func(who race.Standing) bool { return who.Run == nil })
}

func (s *raceScreen) paintRound(p *widget.Page, title, code string) {
	mode, players, left := s.view.Mode, s.players(), s.timeLeft(p)
	switch playing := players[slices.IndexFunc(players, func(who race.Standing) bool { return who.Run == s.field.run })]; {
	case !playing.Mine && (p.Wide || left == ""):
		title = "Watching " + playing.Name
	case !playing.Mine:
		title = strings.TrimSuffix(left, " left") + " " + playing.Name
	case !p.Wide:
		title = cmp.Or(left, mode.Title())
	}
	side := s.field.paint(s.session, p, title, code).side
	s.paintWatchers(p, title)
	said := s.reactions(p)
	widget.FlowMiddle(widget.Below(side, len(players)), widget.Warning(left), widget.Blank, widget.Accent(said))
	switch {
	case s.racing() && s.asking:
		p.Note = widget.Selected(" Give up? Enter yes, other keys no ")
	case s.racing():
		s.field.paintCheer(s.session, p)
		s.paintRoundTrip(p, mode)
	case said != "" && !p.Wide:
		p.Suggest(said, games.Accent)
	case !s.view.Entered:
		p.Suggest(lateText, games.Accent)
	}
	paintStandings(p, side, mode, players)
	if s.racing() {
		p.Footer(playHints(mode.Game, widget.Key("r", "give up"))...)
	} else {
		p.Footer(widget.Key("Tab", "next player"), reactHint, menuHint)
	}
}

// secondsTo rounds up, and has the frame expire when the figure changes.
func (s *session) secondsTo(p *widget.Page, at time.Time) time.Duration {
	left := at.Sub(s.now)
	if left > 0 {
		p.ExpireAt(s.now.Add((left-1)%time.Second + 1))
	}
	return max(time.Second, (left + time.Second - 1).Truncate(time.Second))
}

func (s *raceScreen) timeLeft(p *widget.Page) string {
	if s.view.Ends.IsZero() {
		return ""
	}
	return words.Clock(s.secondsTo(p, s.view.Ends)) + " left"
}

const reactionLife = 4 * time.Second

func (s *raceScreen) reactions(p *widget.Page) string {
	var said []string
	for _, who := range s.view.Standings {
		if ends := who.Reaction.At.Add(reactionLife); s.now.Before(ends) {
			p.ExpireAt(ends)
			said = append(said, who.Name+": "+who.Reaction.Text)
		}
	}
	return strings.Join(said, " · ")
}

func (s *raceScreen) paintCountdown(p *widget.Page, c games.Canvas) {
	seconds := int(s.secondsTo(p, s.view.Starts) / time.Second)
	c.Sub(0, c.H/8, games.Size{W: c.W, H: c.H * 5 / 8}).Figure(strconv.Itoa(seconds), games.Hue(8-2*seconds))
	widget.Centre(c, c.H*7/8, "Starting in "+strconv.Itoa(seconds), games.Strong)
	if !s.view.Entered {
		p.Suggest("You missed this round, and are in the next.", games.Warning)
	}
	p.Footer(playHints(s.view.Mode.Game)...)
}
