package widget

import (
	"testing"

	"github.com/arcade/arcade/games"
)

func TestColumnsDropWhatDoesNotFitButKeepTheMedal(t *testing.T) {
	row := Columns{
		Rank: "12", Name: "a-rather-long-name", Medal: MedalMark(2), Figure: "9.5s", Others: []string{"31", "7"}, Date: "2026-12-25",
	}
	for width, want := range map[int]string{
		34: "  12 a-rather-… ★2 9.5s        31",
		64: "  12 a-rather-long-name ★2 9.5s        31         7  2026-12-25",
	} {
		p := blankPage(width, 1)
		row.Paint(p.Canvas, games.Muted, games.Plain)
		expectLines(t, p, want)
	}
}
