package twenty48

import (
	"strconv"
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
)

func TestEveryTileUpTo2048HasAFillOfItsOwn(t *testing.T) {
	seen := map[games.Role]bool{games.Plain: true}
	for each := tile(1); each <= 11; each++ {
		size := games.Size{W: 13, H: 3}
		face := games.NewCanvas(make([]games.Cell, size.W*size.H), size, games.Look{})
		each.paint(face, each)
		role := face.Row(0)[3].Role() // This cell lies beside a single digit.
		if seen[role] {
			t.Errorf("%d has no fill, or that of a smaller tile", each.value())
		}
		seen[role] = true
	}
}

func TestNoValueIsCutShort(t *testing.T) {
	for best := tile(1); best <= maxTile; best++ {
		size := games.PreviewSize()
		c := games.NewCanvas(make([]games.Cell, size.W*size.H), size, games.Look{})
		view{}.Paint(c, &board{tiles: [cells]tile{best}})
		var row strings.Builder
		for _, cell := range c.Row(1) {
			row.WriteRune(cell.Rune())
		}
		want := strconv.Itoa(best.value())
		if len(want) > 4 {
			want = strconv.Itoa(best.value()/1024) + "k"
		}
		if got := strings.Trim(row.String(), " │┃·"); got != want {
			t.Errorf("%s is shown as %s", want, got)
		}
	}
}
