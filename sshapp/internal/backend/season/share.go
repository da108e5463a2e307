package season

import (
	"fmt"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// These squares make up the picture in a shared text. A ranked result fills one square for every 20 points, rounded up, and the colour
// depends on how many are filled.
const (
	squaresInARow           = 5
	emptySquare, lostSquare = "⬜", "⬛"
)

var filledSquares = [...]string{1: "🟧", 2: "🟧", 3: "🟨", 4: "🟩", 5: "🟩"}

// Share returns the card as lines of text for the player to paste elsewhere. They reveal nothing about the deals.
func (c Card) Share(title string, address words.Address) []string {
	lines := []string{title + " " + c.Day.String()}
	for _, try := range c.Tries {
		line := try.squares() + " " + try.Mode.Game.Title + " " + try.Text()
		if try.Rank > 0 {
			line += ", " + try.Place()
		}
		if try.Spare {
			line += ", not counted"
		}
		lines = append(lines, line)
	}
	lines = append(lines, fmt.Sprintf("%s, streak %d", words.Count(c.Points, "points"), c.Streak.Days))
	if cheer := c.Streak.Cheer(); cheer != "" {
		lines = append(lines, cheer)
	}
	return append(lines, address.Invitation(Day(c.Day).Path())...)
}

func (t Try) squares() string {
	switch {
	case t.Rank > 0:
		n := max(1, (t.Points*squaresInARow+99)/100)
		return strings.Repeat(filledSquares[n], n) + strings.Repeat(emptySquare, squaresInARow-n)
	case t.Done():
		return strings.Repeat(lostSquare, squaresInARow)
	default:
		return strings.Repeat(emptySquare, squaresInARow)
	}
}

// PlainSquares turns a shared text's picture into ASCII.
var PlainSquares = strings.NewReplacer("🟧", "#", "🟨", "#", "🟩", "#", lostSquare, "x", emptySquare, ".").Replace

// WithoutSquares drops a shared text's picture. It indents the lines, which marks them as a text to paste.
func WithoutSquares(lines []string) (plain []string) {
	for _, line := range lines {
		plain = append(plain, " "+strings.TrimLeft(line, "🟧🟨🟩"+lostSquare+emptySquare))
	}
	return plain
}
