package twenty48

import (
	"strconv"
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
)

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
		if got := strings.Trim(row.String(), " │┃"); got != want {
			t.Errorf("%s is shown as %s", want, got)
		}
	}
}
