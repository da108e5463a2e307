package widget

import (
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Columns is one row of a table that ranks people, or the headings of such a table.
type Columns struct {
	Rank, Name string
	Medal      Text     // follows the name
	Figure     string   // what the table is ranked by
	Others     []string // further figures, of which as many are shown as fit
	Date       string   // shown only on a wide line
}

// Paint draws the row on the first line of a canvas: the rank in rankRole, and the name and the figure in role.
func (row Columns) Paint(c games.Canvas, rankRole, role games.Role) {
	end := c.W - 1
	if c.W >= 60 && row.Date != "" {
		Right(c, end, 0, row.Date, games.Muted)
		end -= 12
	}
	const otherWidth, rest = 10, 28
	for _, other := range slices.Backward(row.Others[:min(len(row.Others), max(1, (end-rest)/otherWidth))]) {
		Right(c, end, 0, other, games.Muted)
		end -= otherWidth
	}
	end = Right(c, end, 0, row.Figure, role)
	start := Write(c, max(2, 4-len(row.Rank)), 0, row.Rank, rankRole) + 1
	PaintName(c.Sub(start, 0, games.Size{W: end - 1 - start, H: 1}), row.Name, role, row.Medal)
}

// PaintName draws a player's name with their medal after it. If both do not fit, the name is cut short.
func PaintName(c games.Canvas, name string, role games.Role, medal Text) {
	room := c.W
	if medal.Text != "" {
		room -= 1 + term.TextWidth(medal.Text)
	}
	Write(c, Write(Strip(c, 0, room), 0, 0, name, role)+1, 0, medal.Text, medal.Role)
}

// MedalMark returns the mark of a medal for place 1, 2 or 3, and Blank for place 0.
// The digit in the mark tells the medals apart on a terminal without colour.
func MedalMark(place int) Text {
	if place == 0 {
		return Blank
	}
	return Text{Text: "★" + strconv.Itoa(place), Role: [...]games.Role{1: games.Warning, 2: games.Muted, 3: games.Hue(1)}[place]}
}
