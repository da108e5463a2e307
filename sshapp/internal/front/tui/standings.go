package tui

import (
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// progress says how far a racer has come, or how they ended.
func progress(mode *games.Mode, s race.Standing) string {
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

func paintOrder(c games.Canvas, mode *games.Mode, standings []race.Standing) {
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
func paintStandings(p *widget.Page, side games.Canvas, mode *games.Mode, standings []race.Standing) {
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
