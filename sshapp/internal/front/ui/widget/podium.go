package widget

import (
	"cmp"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Step is one of the three steps of a podium, with whoever stands on it.
type Step struct {
	Rank         int
	Name, Figure string
	Mine         bool
	Colour       games.Role // the zero value gives the colour of the rank's medal
}

// PaintPodium draws the first three steps, with the first in the middle. The names and the figures grow large if all have the room.
func PaintPodium(c games.Canvas, steps []Step) {
	steps = steps[:min(3, len(steps))]
	// height returns how many lines a text of each step can have, given the least height of a podium with large letters.
	height := func(least int, text func(Step) string) int {
		scale := c.H / least
		for _, s := range steps {
			columns, drawable := LargeWidth(c.Look, text(s))
			if scale = min(scale, (c.W/3-4)/max(1, columns)); !drawable {
				return 1
			}
		}
		return max(1, scale*LargeHeight)
	}
	name, figure := height(12, func(s Step) string { return s.Name }), height(14, func(s Step) string { return s.Figure })
	width := min(c.W/3, 17)
	if name > 1 || figure > 1 {
		width = min(c.W/3, 54)
	}
	for i, s := range steps {
		colour := cmp.Or(s.Colour, [...]games.Role{games.Hue(3), games.Muted, games.Hue(2)}[min(s.Rank, 3)-1])
		size := games.Size{W: width, H: max(figure+2, (c.H-name)*(6-s.Rank)/5)}
		x := (c.W-3*width)/2 + width*[...]int{1, 0, 2}[i]
		box := c.Sub(x, c.H-size.H, size)
		box.Outline(colour)
		Centre(box, box.H-1, " "+words.Ordinal(s.Rank)+" ", colour)
		Large(box.Sub(1, (box.H-figure)/2, games.Size{W: width - 2, H: figure}), s.Figure, games.Plain, AlignCentre)
		role := games.Plain
		if s.Mine {
			role = games.Good
		}
		Large(c.Sub(x, c.H-size.H-name, games.Size{W: width, H: name}), s.Name, role, AlignCentre)
	}
}
