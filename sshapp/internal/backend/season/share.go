package season

import (
	"fmt"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// squares are the colours of the dailies in a shared text, in turn.
var squares = []string{"🟥", "🟧", "🟩", "🟦", "🟪", "🟨", "🟫"}

const emptySquare, squaresInARow = "⬜", 5

// Share returns a player's day as lines to paste. The squares show points, so they give nothing of a deal away.
func (k *Keeper) Share(title string, player persist.PlayerID, day time.Time) (lines []string, err error) {
	lines = []string{title + " " + day.Format(time.DateOnly)}
	err = k.o.Store.View(func(tx *persist.Tx) error {
		total := 0
		for _, mode := range k.o.Catalogue.Dailies {
			table, points, result := scores.MainTable(mode, day).Table(), 0, "-"
			if row, ranked := tx.Standing(table, player); ranked {
				points = Points(row.Rank, tx.Total(table))
				result = fmt.Sprintf("%s, #%d of %d", words.Figure(mode.Tables[0], row), row.Rank, tx.Total(table))
			} else if run, tried := tx.Attempt(player, mode.ID, day); tried {
				result = words.Status(run)
			}
			filled := (points*squaresInARow + 99) / 100
			picture := strings.Repeat(squares[(len(lines)-1)%len(squares)], filled) + strings.Repeat(emptySquare, squaresInARow-filled)
			lines, total = append(lines, picture+" "+mode.Game.Title+" "+result), total+points
		}
		lines = append(lines, fmt.Sprintf("%s, streak %d", words.Count(total, "points"), tx.Streak(player, day)))
		return nil
	})
	return lines, err
}

// PlainSquares turns a shared text's picture into ASCII.
func PlainSquares(line string) string {
	for _, square := range squares {
		line = strings.ReplaceAll(line, square, "#")
	}
	return strings.ReplaceAll(line, emptySquare, ".")
}
