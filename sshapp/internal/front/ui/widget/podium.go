package widget

import (
	"strconv"

	"github.com/arcade/arcade/games"
)

// Step is one of the three steps of a podium, with whoever stands on it.
type Step struct {
	Place        int
	Name, Figure string
	Hue          int
}

// PaintPodium draws the first three steps, with the first in the middle.
func PaintPodium(c games.Canvas, steps []Step) {
	width := min(c.W/3, 30)
	for i, s := range steps[:min(3, len(steps))] {
		size := games.Size{W: width, H: max(1, (c.H-2)*(6-s.Place)/5)}
		x := (c.W-3*width)/2 + width*[...]int{1, 0, 2}[i]
		face := c.Sub(x, c.H-size.H, size).Tile(games.Fill(s.Hue))
		face.Sub(1, 0, games.Size{W: face.W - 2, H: min(face.H, 4+face.H/12*3)}).Figure(strconv.Itoa(s.Place), games.Fill(s.Hue))
		label := c.Sub(x, c.H-size.H-2, games.Size{W: width - 1, H: 2})
		Centre(label, 0, s.Name, games.Strong)
		Centre(label, 1, s.Figure, games.Muted)
	}
}
