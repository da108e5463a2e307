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
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// paintOutcome shows who has won the match, or else the round, and returns when they did.
func paintOutcome(c games.Canvas, v *race.View) time.Time {
	switch {
	case v.Podium != nil && len(v.Podium.Winners()) == 0:
		widget.FlowMiddle(c, widget.Warning("Nobody wins the match"))
		return time.Time{}
	case v.Podium != nil:
		paintMatch(c, v.Podium, v.Me.Name)
		return v.Podium.At
	case v.Winner.Run == nil || len(v.Standings) == 0:
		widget.FlowMiddle(c, widget.Warning(fmt.Sprintf("Nobody wins round %d", v.Round)))
		return time.Time{}
	}
	winner, headline := v.Winner.Name, fmt.Sprintf("★ %s wins round %d ★", v.Winner.Name, v.Round)
	if slices.ContainsFunc(v.Standings, func(who race.Standing) bool {
		return who.Run != nil && who.Seat != v.Winner.Seat && race.Compare(v.Mode, who.Result, v.Winner.Result) == 0
	}) {
		winner, headline = "tie", fmt.Sprintf("★ Round %d is a tie ★", v.Round)
	}
	widget.Centre(c, 0, headline, games.Warning)
	leader := v.Standings[0].Name + " leads with "
	if len(v.Standings) > 1 && v.Standings[1].Place == 1 {
		leader = "The lead is shared, at "
	}
	lines := []widget.Text{widget.Muted(leader + words.Count(v.Standings[0].Earned.Stars, "stars"))}
	if own := results.ResultFigures(v.Mode, v.Me.Result); own != "" && v.Me.Run != nil {
		lines = append(lines, widget.Muted("You: "+own))
	}
	c = widget.Below(c, 1)
	under := widget.Flow(games.Canvas{}, c.W, lines)
	widget.Flow(widget.Below(c, max(0, c.H-under)), c.W, lines)
	c = c.Sub(0, 0, games.Size{W: c.W, H: c.H - under})
	if c = widget.Below(c, max(0, c.H-17)/2); c.H >= 8 {
		widget.Large(c.Sub(0, 1, games.Size{W: c.W, H: min(c.H/2, 6)}), winner, games.Plain, widget.AlignCentre)
		c = widget.Below(c, 1+min(c.H/2, 6))
	}
	c.Sub(0, 0, games.Size{W: c.W, H: min(c.H, 10)}).Figure(results.LargeFigure(v.Mode, v.Winner.Result), games.Accent)
	return v.Over
}

func paintMatch(c games.Canvas, podium *race.Podium, reader string) {
	headline := "★ " + podium.Places[0].Name + " wins the match ★"
	if len(podium.Places) > 1 && podium.Places[1].Rank == 1 {
		headline = "★ The match is a tie ★"
	}
	widget.Centre(c, 0, headline, games.Warning)
	var steps []widget.Step
	for _, p := range podium.Winners() {
		steps = append(steps, widget.Step{Rank: p.Rank, Name: p.Name, Figure: strconv.Itoa(p.Stars), Mine: p.Name == reader})
	}
	widget.PaintPodium(widget.Below(c, 1+c.H/10), steps)
}

// textPlaces is how many places a podium's text lists. That many fit on any screen.
const textPlaces = 10

// podiumText writes the result of a match as lines of text: the leading places, and the reader's place.
func podiumText(title string, podium *race.Podium, reader string) []string {
	lines := []string{fmt.Sprintf("%s: %s, %s", title, words.Count(len(podium.Places), "players"), words.Count(podium.Rounds, "rounds"))}
	for i, p := range podium.Places {
		if i < textPlaces || p.Name == reader {
			lines = append(lines, fmt.Sprintf("%d. %s, %s", p.Rank, p.Name, words.Count(p.Stars, "stars")))
		}
	}
	return lines
}

// lastWordOn returns what someone in a room is told when the server stops: the standings so far, and that the room has ended.
func lastWordOn(v *race.View, podium *race.Podium) string {
	if v.Gone != "" {
		return ""
	}
	lines := podiumText("The standings", podium, v.Me.Name)
	if podium.Rounds == 0 { // no round has finished, so list the progress in the first round
		lines = nil
		for _, who := range v.Around(v.Players(), textPlaces) {
			lines = append(lines, fmt.Sprintf("%d. %s, %s", who.Place, who.Name, field.Progress(v.Mode, who)))
		}
	}
	return strings.Join(append(lines, "Room "+v.Code+" has ended."), "\n")
}

func starsOf(s race.Standing) string { return fmt.Sprintf("%3d ★", s.Earned.Stars) }
