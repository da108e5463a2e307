package field

import (
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// Progress says how far a racer has come, or how they ended.
func Progress(mode *games.Mode, s race.Standing) string {
	switch {
	case mode.Scored() && s.Phase == live.Over:
		return strconv.Itoa(s.Score) + " out"
	case mode.Scored():
		return strconv.Itoa(s.Score)
	case s.Outcome == games.Won:
		return words.Time(s.Time)
	case s.Outcome == games.Lost:
		return "lost"
	case s.Ending == live.Overdue:
		return "too slow"
	case s.Phase == live.Over:
		return "gave up"
	default:
		return strconv.Itoa(100*s.Done/max(1, s.Goal)) + "%"
	}
}

// PaintOrder draws a line for each racer, with their place, name and progress.
func PaintOrder(c games.Canvas, mode *games.Mode, standings []race.Standing) {
	for y, s := range standings {
		role, figure := games.Plain, Progress(mode, s)
		if s.Mine {
			role = games.Good
		}
		if s.Away && s.Phase != live.Over {
			figure = "away " + figure
		}
		PaintPlace(widget.Strip(c, y, c.W), len(strconv.Itoa(standings[len(standings)-1].Place)), s, figure, role)
	}
}

// PaintPlace draws a racer's line: their place, in a column that is digits wide, their name and a figure.
func PaintPlace(row games.Canvas, digits int, s race.Standing, figure string, role games.Role) {
	widget.Right(row, digits, 0, strconv.Itoa(s.Place), widget.RankRole(s.Place))
	widget.Write(widget.Strip(row, 0, widget.Right(row, row.W, 0, figure, role)-1), digits+1, 0, s.Name, role)
}

// PaintStandings shows the racers' progress in the side panel. The narrow layout shows it on the last line, which has room for three.
func PaintStandings(p *widget.Page, side games.Canvas, mode *games.Mode, standings []race.Standing) {
	if p.Wide {
		PaintOrder(side, mode, standings)
		return
	}
	share, parts := p.W/max(1, len(standings)), make([]string, len(standings))
	for i, s := range standings {
		name, figure := []rune(strings.Replace(s.Name, "guest ", "g", 1)), Progress(mode, s)
		if s.Mine {
			name = []rune("you")
		}
		name = append([]rune(strconv.Itoa(s.Place)+" "), name...)
		if len(standings) > 2 {
			if mode.Scored() {
				figure = strconv.Itoa(s.Score)
			}
			figure = figure[:min(len(figure), 5)]
		}
		for len(name) > 1 && term.TextWidth(string(name)) > share-len(figure)-2 {
			name = append(name[:len(name)-2], '…')
		}
		parts[i] = string(name) + ":" + figure
	}
	p.Standings = strings.Join(parts, " ")
}
