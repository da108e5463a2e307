package together

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

func (s *raceScreen) Paint(p *widget.Page) {
	title, code := roundTitle(&s.view), "join "+s.racer.Code
	if p.Wide {
		code = s.wayBack()
	}
	switch {
	case s.view.Gone != "":
		widget.Dialog(p.Header("Race", ""), "", widget.Warning(s.view.Gone))
		p.Footer()
	case !s.view.UnderWay():
		s.paintRoom(p)
	case !s.view.Starts.IsZero():
		s.paintCountdown(p, p.Header(title, code), s.view.Starts)
		if !s.view.Entered {
			p.Suggest("You missed this round.", games.Warning)
		}
		p.Footer(field.Hints(s.view.Mode.Game)...)
	case s.field.Run == nil:
		c := p.Sheet(title, code)
		c = widget.Below(c, 1+widget.Flow(c, c.W, []widget.Text{widget.Accent(s.lateText())}))
		field.PaintOrder(c, s.view.Mode, s.view.Around(s.view.Players(), c.H))
		p.Footer(reactHint)
	default:
		s.paintRound(p, title, code)
	}
}

// lateText tells someone who is not in a round whether they will be in the next.
func (s *raceScreen) lateText() string {
	if s.view.Me.SitsOut {
		return "You are sitting out."
	}
	return "You are in the next round."
}

func roundTitle(v *race.View) string {
	if v.Rounds >= v.Round {
		return fmt.Sprintf("Round %d of %d: %s", v.Round, v.Rounds, v.Mode.Title())
	}
	return fmt.Sprintf("Round %d: %s", v.Round, v.Mode.Title())
}

func (s *raceScreen) paintRound(p *widget.Page, title, code string) {
	mode, players := s.view.Mode, s.view.Players()
	clock, left := s.timeLeft(p, &s.view)
	switch i := slices.IndexFunc(players, func(who race.Standing) bool { return who.Run == s.field.Run }); {
	case !s.racing() && p.Wide:
		title = "Watching " + players[i].Name
	case !s.racing():
		title = clock + " " + players[i].Name
	case !p.Wide:
		title = left.Text
	}
	shown := s.field.Paint(p, title, code)
	field.PaintWatchers(p, s.Player.Client, title)
	said, rows := s.reactions(p, &s.view), 3
	if p.Wide {
		rows = shown.Side.H - 3
	}
	near := s.view.Around(players, rows)
	widget.FlowMiddle(widget.Below(shown.Side, len(near)), left, widget.Accent(said))
	switch {
	case s.racing() && s.asking:
		p.Note = widget.Selected(" Give up? Enter yes, other keys no ")
	case s.racing():
		s.field.PaintCheer(p)
		field.PaintRoundTrip(p, s.Player.Client, mode, s.Runs.MaxDelay())
	case said != "" && !p.Wide:
		p.Suggest(said, games.Accent)
	case !s.view.Entered:
		p.Suggest(s.lateText(), games.Accent)
	case s.view.Me.Outcome == games.Won && (p.Wide || !s.guard.Down(p, s.Now)):
		rank := 1 + slices.IndexFunc(players, func(who race.Standing) bool { return who.Seat == s.view.Me.Seat })
		p.Suggest(fmt.Sprintf(" You finished %s: %s ", words.Ordinal(rank), field.Progress(mode, s.view.Me)), games.Selected)
	}
	if len(players) > race.Crowd && s.racing() {
		shown.AllowPatches(p)
	}
	field.PaintStandings(p, shown.Side, mode, near)
	if s.racing() {
		p.Footer(field.Hints(mode.Game, widget.Key("r", "give up"), s.roomHint())...)
	} else {
		p.Footer(widget.Key("Tab", "next player"), reactHint, s.roomHint())
	}
}

// secondsTo returns the time until a moment, rounded up to whole seconds, and makes the frame expire when that figure changes.
func (s *Services) secondsTo(p *widget.Page, at time.Time) time.Duration {
	left := at.Sub(s.Now)
	if left > 0 {
		p.ExpireAt(s.Now.Add((left-1)%time.Second + 1))
	}
	return max(time.Second, (left + time.Second - 1).Truncate(time.Second))
}

// timeLeft returns what remains of a round, as a bare clock and as a phrase.
func (s *Services) timeLeft(p *widget.Page, v *race.View) (clock string, phrase widget.Text) {
	timed := p
	if v.Mode.Stepped() { // the game's own clock already brings a frame each second
		timed = new(widget.Page)
	}
	left := s.secondsTo(timed, v.Ends)
	clock = words.Clock(left)
	if v.Hurried || left <= time.Minute {
		return clock, widget.Warning(clock + " left")
	}
	return clock, widget.Muted(clock + " left")
}

const reactionLife, mostReactions = 4 * time.Second, 3

func (s *Services) reactions(p *widget.Page, v *race.View) string {
	var said []string
	for _, who := range v.Standings {
		if ends := who.Reaction.At.Add(reactionLife); s.Now.Before(ends) && len(said) < mostReactions {
			p.ExpireAt(ends)
			said = append(said, who.Name+": "+who.Reaction.Text)
		}
	}
	return strings.Join(said, " · ")
}

func (s *Services) paintCountdown(p *widget.Page, c games.Canvas, to time.Time) {
	seconds := int(s.secondsTo(p, to) / time.Second)
	c.Sub(0, c.H/8, games.Size{W: c.W, H: c.H * 5 / 8}).Figure(strconv.Itoa(seconds), games.Hue(8-2*seconds))
	widget.Centre(c, c.H*7/8, "Starting in "+strconv.Itoa(seconds), games.Strong)
}
