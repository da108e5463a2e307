package together

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

var reactHint = widget.Key("1-4", "react")

func (s *raceScreen) stage() stage {
	room, picture := s.room.Room(s.Layout), 0
	room.H -= widget.Flow(games.Canvas{}, room.W, s.advice())
	switch {
	case s.view.Podium != nil:
		picture = min(8, room.H-5)
	case s.view.Round > 0:
		picture = 1
	}
	return newStage(s.Layout, room, picture)
}

func (s *raceScreen) paintRoom(p *widget.Page) {
	v, stage := &s.view, s.stage()
	c := s.room.Frame(p, roomTitle(v), "join "+s.racer.Code)
	title := "Next"
	if v.Round > 0 {
		title = "Round " + strconv.Itoa(v.Round)
	}
	picture, line, people := stage.paint(c, title, words.Count(len(v.Standings), "players"))
	if v.Round == 0 {
		paintPicture(picture, v.Next)
	} else if since := paintOutcome(picture, v); !s.celebrationOver {
		field.Celebrate(p, picture, s.Player.Settings, s.Now, since)
	}
	if v.Me.Host {
		s.room.PaintFilters(p, line, gameFilter, modeFilter)
	} else {
		widget.Centre(line, 0, "Next: "+v.Next.Title(), games.Strong)
	}
	s.paintPeople(p, people)
	widget.Flow(widget.Below(c, c.H-widget.Flow(games.Canvas{}, c.W, s.advice())), c.W, s.advice())
	p.Suggest(s.reactions(p, v), games.Accent)
	if !v.Me.Host && s.Now.Before(v.AnyoneStarts) {
		p.ExpireAt(v.AnyoneStarts)
	}
	enter, arrows := s.room.Hints("replay")
	p.Footer(enter, arrows, reactHint)
	if len(v.Standings) == 1 {
		p.Mouse = term.NoMouse // so that the host can select and copy the line for their friends
	}
}

// roomTitle says how far a match has come between two rounds.
func roomTitle(v *race.View) string {
	switch {
	case v.Podium != nil:
		return "The match is over"
	case v.Rounds > v.Round:
		return fmt.Sprintf("Race · round %d of %d", v.Round+1, v.Rounds)
	default:
		return fmt.Sprintf("Race · round %d", v.Round+1)
	}
}

// advice returns the lines under the people: what happens next, and how to get in.
func (s *raceScreen) advice() []widget.Text {
	v, command := &s.view, s.Address.WithTerminal("join "+s.racer.Code)
	lines := []widget.Text{s.status()}
	invitation := "Friends join with"
	if v.Club != nil {
		invitation = "The club joins with"
	}
	switch {
	case v.Locked:
		lines = append(lines, widget.Muted("The door is locked."))
	case s.Layout.Wide:
		lines = append(lines, widget.Plain(invitation+"  "+command))
	case v.Round == 0:
		lines = append(lines, widget.Muted(invitation), widget.Plain(command))
	}
	if v.Secret != "" {
		lines = append(lines, widget.Muted("To return: "+s.wayBack()))
	}
	return lines
}

// status says whether the player is in the next round. It tells the host who would miss that round.
func (s *raceScreen) status() widget.Text {
	v := &s.view
	var host string
	var missing []string
	for _, who := range v.Standings {
		if who.Host {
			host = who.Name
		} else if !who.Ready {
			missing = append(missing, who.Name)
		}
	}
	switch {
	case v.Me.Host && len(v.Standings) == 1:
		return widget.Accent("Waiting for someone to join.")
	case v.Me.Host && v.Me.SitsOut && missing == nil:
		return widget.Accent("The others are ready. Start, and you are in.")
	case v.Me.Host && len(missing) > 3:
		return widget.Warning(fmt.Sprintf("%d players would miss this round.", len(missing)))
	case v.Me.Host && missing != nil:
		return widget.Warning(strings.Join(missing, ", ") + " would miss this round.")
	case v.Me.Host:
		return widget.Good("Everyone is ready.")
	case v.Me.SitsOut:
		return widget.Warning("You are sitting out. Enter joins in.")
	case v.Podium != nil && s.Now.Before(v.AnyoneStarts):
		return widget.Good(host + " can start a new match.")
	case s.Now.Before(v.AnyoneStarts):
		return widget.Good("You are in. " + host + " starts the round.")
	default:
		return widget.Good("You are in. The host is idle, so anyone can start.")
	}
}

// paintPeople draws the leaders and those around the player. While the cursor is on a person, the rows scroll instead.
func (s *raceScreen) paintPeople(p *widget.Page, c games.Canvas) {
	all := s.view.Standings
	shown := s.view.Around(all, c.H)
	if _, onRow := s.room.Row(); onRow {
		shown = all[s.room.First():][:len(shown)]
	}
	rule, step := []widget.Text{widget.Muted(race.StarsRule)}, 1
	ruleTop := c.H - widget.Flow(games.Canvas{}, c.W-2, rule)
	if ruleTop >= 3*len(all) {
		step = 2
	}
	for y, who := range shown {
		line := widget.Strip(c, y*step, c.W-1)
		s.paintPerson(line, who)
		s.room.MarkRow(p, line, slices.IndexFunc(all, func(other race.Standing) bool { return other.Seat == who.Seat }))
	}
	if len(all) <= ruleTop {
		widget.Flow(widget.Below(c, ruleTop), c.W-2, rule)
	}
	widget.MarkMore(c, false, len(shown) > 0 && shown[len(shown)-1].Seat != all[len(all)-1].Seat)
}

func (s *raceScreen) paintPerson(line games.Canvas, who race.Standing) {
	v, end, start := &s.view, line.W, 2
	if v.Round > 0 {
		end = widget.Right(line, end, 0, starsOf(who), games.Plain) - 2
		widget.Right(line, 4, 0, strconv.Itoa(who.Place), widget.RankRole(who.Place))
		start = 5
	}
	if who.Run != nil && (who.Ready || line.W >= 56) {
		widget.Right(line, end, 0, field.Progress(v.Mode, who), games.Muted)
		end -= 9
	}
	if state := presence(who); who.Run == nil || !who.Ready || line.W >= 56 {
		end = widget.Right(line, end, 0, state.Text, state.Role) - 1
	}
	role, mark := games.Plain, widget.Muted("host").When(who.Host)
	if who.Seat == v.Me.Seat {
		role, mark = games.Good, cmp.Or(mark, widget.Muted("you"))
	}
	widget.PaintName(line.Sub(start, 0, games.Size{W: end - start, H: 1}), who.Name, role, mark.When(term.TextWidth(who.Name)+5 <= end-start))
}

// presence says whether someone would be in a round that began now.
func presence(who race.Standing) widget.Text {
	switch {
	case who.Ready:
		return widget.Muted("ready")
	case who.Away:
		return widget.Warning("away")
	case who.SitsOut:
		return widget.Warning("sitting out")
	default:
		return widget.Warning("in a menu")
	}
}
