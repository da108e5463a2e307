package play

import (
	"fmt"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

func (s *resultScreen) splitLines() int {
	if s.mode.Stepped() {
		return 1 + len(s.breakdown.Splits)
	}
	return 3 + len(s.breakdown.Splits)
}

// paintSplits shows where the time went, beside the player's usual figures.
func (s *resultScreen) paintSplits(c games.Canvas) {
	if s.usual == nil || c.H == 0 {
		return
	}
	b, usual, y := s.breakdown, s.usual, 0
	size := games.Size{W: min(c.W, 46), H: c.H}
	x, _ := c.Middle(size)
	c = c.Sub(x, 0, size)
	step := (c.W - 12) / 4
	row := func(name string, role games.Role, cells ...string) {
		widget.Write(c, 0, y, name, games.Muted)
		for i, text := range cells {
			widget.Right(c, c.W-[...]int{3 * step, 2 * step, step, 0}[i], y, text, [...]games.Role{role, games.Plain, games.Plain, games.Muted}[i])
		}
		y++
	}
	compare := func(name string, took, usually time.Duration, moves, pace string) {
		role, text := games.Strong, ""
		if usually > 0 {
			text = shortTime(usually)
		}
		if took < usually {
			role = games.Good
		}
		row(name, role, shortTime(took), moves, pace, text)
	}
	heading := ""
	if usual.Runs > 0 {
		heading = "usual"
	}
	row("", games.Muted, "time", results.MoveUnit(s.mode.Game), "pace", heading)
	for x, cell := range c.Row(0) {
		c.Set(x, 0, cell.Rune(), games.Muted)
	}
	if !s.mode.Stepped() {
		compare("First move", b.Wait, usual.Wait, "", "")
	}
	for _, split := range folded(b.Splits, c.H-3) {
		compare(split.Name, split.Time, usual.Splits[split.Name], strconv.Itoa(split.Moves), pace(split.Moves, split.Time))
	}
	if b.Pause > 0 {
		compare("Longest pause", b.Pause, usual.Pause, "", "")
	}
}

// folded returns no more than most splits, by merging the earliest into one.
func folded(splits []timing.Split, most int) []timing.Split {
	extra := len(splits) - max(1, most)
	if extra <= 0 {
		return splits
	}
	first := timing.Split{Name: "At first"}
	for _, split := range splits[:extra+1] {
		first.Time, first.Moves = first.Time+split.Time, first.Moves+split.Moves
	}
	return append([]timing.Split{first}, splits[extra+1:]...)
}

func shortTime(d time.Duration) string {
	if d < time.Minute {
		return fmt.Sprintf("%.2f", d.Seconds())
	}
	return words.Clock(d)
}

// pace writes how many moves were made a second, or "" if the time is too short for the figure to mean anything.
func pace(moves int, d time.Duration) string {
	if d < 10*time.Millisecond*time.Duration(moves) || d == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f", float64(moves)/d.Seconds())
}
