package play

import (
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// paintWins draws the player's wins and streak, in a game that counts them, and returns the rest of the side panel.
func (s *setup) paintWins(side games.Canvas) games.Canvas {
	if !s.mode.Game.Streaks || s.mode.Daily || s.tally.Played == 0 {
		return side
	}
	for y, line := range s.tally.Lines(s.mode) {
		if side.W < widget.SlimPanel-4 {
			line.Text = strings.Replace(line.Text, ", best ", " / ", 1)
		}
		widget.Pair(side, y, words.Sentence(line.Heading), line.Text, games.Plain)
	}
	return widget.Below(side, 3)
}

// paintSitting lists the runs of the sitting, newest first, under their averages.
func paintSitting(c games.Canvas, s *player.Sitting, mode *games.Mode) {
	if s.Count < 2 || mode.Daily || c.H < 2 {
		return
	}
	paintHeading(c, "Session")
	if count := " " + words.Count(s.Count, "runs"); len("Session")+len(count) <= c.W {
		widget.Right(c, c.W, 0, count, games.Plain)
	}
	y := 1
	for label, value := range s.Figures(mode) {
		widget.Pair(c, y, label, value, games.Strong)
		y++
	}
	if c.H > 12 {
		y++
	}
	for i := 0; i < len(s.Runs) && y+i < c.H; i++ {
		run := s.Runs[len(s.Runs)-1-i]
		text, role := results.Figure(mode.Tables[0], persist.Row{Run: run}), games.Plain
		switch {
		case run.Status != persist.Ranked:
			text, role = results.Status(run), games.Muted
		case run.ID == s.Best.ID:
			text, role = "★ "+text, games.Good
		}
		widget.Pair(c, y+i, "#"+strconv.Itoa(s.Count-i), text, role)
	}
}

// sittingLine sums the sitting up on one line, for the narrow layout.
func sittingLine(s *player.Sitting, mode *games.Mode) string {
	if mode.Daily || s.Count < 2 {
		return ""
	}
	parts := []string{"#" + strconv.Itoa(s.Count)}
	for label, value := range s.Figures(mode) {
		if len(parts) < 3 {
			parts = append(parts, label+" "+value)
		}
	}
	return strings.Join(parts, " · ")
}
