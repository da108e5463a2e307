package widget

import (
	"cmp"
	"slices"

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
	allFit := func(text func(Step) string) bool {
		return !slices.ContainsFunc(steps, func(s Step) bool {
			columns, drawable := LargeWidth(c.Look, text(s))
			return !drawable || columns > c.W/3-4
		})
	}
	width, name, figure := min(c.W/3, 17), 1, 1
	if c.H >= 14 && allFit(func(s Step) string { return s.Figure }) {
		width, figure = min(c.W/3, 40), LargeHeight
	}
	if c.H >= 12 && allFit(func(s Step) string { return s.Name }) {
		width, name = min(c.W/3, 40), LargeHeight
	}
	for i, s := range steps {
		colour := cmp.Or(s.Colour, MedalMark(min(s.Rank, 3)).Role)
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
