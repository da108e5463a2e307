package widget

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Button is an action in a row of buttons.
type Button struct {
	Label string
	Press func()
}

// buttonPadding is how many columns a button takes beside its label. The cursor's mark goes in the first.
const buttonPadding = 3

// buttonLines breaks a row of buttons into lines of at most width columns.
func buttonLines(buttons []Button, width int) (lines [][]Button) {
	used := width
	for _, b := range buttons {
		if used += term.TextWidth(b.Label) + buttonPadding; used > width {
			lines, used = append(lines, nil), term.TextWidth(b.Label)+buttonPadding
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], b)
	}
	return lines
}

// Buttons draws a centred row of buttons, which is the given row of the cursor's screen. Buttons that do not fit go on the next line.
func (p *Page) Buttons(c games.Canvas, buttons []Button, row int, cursor Spot) {
	_, p.buttonsTop = c.Corner()
	spot := Spot{Row: row}
	for y, line := range buttonLines(buttons, c.W) {
		spare := c.W
		for _, b := range line {
			spare -= term.TextWidth(b.Label) + buttonPadding
		}
		gap := min(2, spare/len(line))
		x := (spare - gap*(len(line)-1)) / 2
		for _, b := range line {
			box := c.Sub(x, y, games.Size{W: term.TextWidth(b.Label) + buttonPadding, H: 1})
			p.button(box, b.Label, spot.Line(), spot == cursor)
			x, spot.Column = x+box.W+gap, spot.Column+1
		}
	}
}

func (p *Page) button(box games.Canvas, label string, line int, chosen bool) {
	p.Offer(box, line, term.Enter)
	if chosen {
		Write(box, 2, 0, label, games.Selected)
		Point(box, 0)
	} else {
		Write(box, 1, 0, "["+label+"]", games.Wall)
	}
}
