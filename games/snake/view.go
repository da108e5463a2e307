package snake

import (
	"slices"

	"github.com/arcade/arcade/games"
)

type view struct{}

func (view) Handle(_ games.State, in games.Input) ([]games.Move, error) {
	if in.Kind != games.Arrow {
		return nil, nil
	}
	return []games.Move{games.Move(in.Direction)}, nil
}

func (view) Paint(c games.Canvas, state games.State) {
	s := state.(*solo)
	g := fence(c, s.field, s.snake.cells[0])
	if s.outcome != games.Won {
		g.rabbit(s.rabbit)
	}
	g.snake(&s.snake, "██", games.Body, games.Head)
	if s.outcome == games.Lost {
		g.put(s.snake.cells[0], "xx", games.Selected)
	}
}

// ground is a canvas on which a cell of the field is two columns wide, which
// makes it square. The field's corner may lie off the canvas.
type ground struct {
	games.Canvas
	left, top int
}

// fence draws the wall and returns the ground inside it: in the middle of the
// canvas if it fits, and else with the focus as near the middle as can be.
func fence(c games.Canvas, f field, focus point) ground {
	place := func(room, size, focus int) int {
		if size <= room {
			return (room - size) / 2
		}
		return max(room-size, min(0, room/2-focus))
	}
	w, h := 2*f.w+2, f.h+2
	x, y := place(c.W, w, 2*int(focus.x)+1), place(c.H, h, int(focus.y)+1)
	c.OutlineAt(x, y, games.Size{W: w, H: h}, games.Wall)
	return ground{Canvas: c, left: x + 1, top: y + 1}
}

func (g ground) at(p point) (x, y int) { return g.left + 2*int(p.x), g.top + int(p.y) }

func (g ground) put(p point, text string, role games.Role) {
	x, y := g.at(p)
	g.Text(x, y, text, role)
}

func (g ground) rabbit(p point) {
	if !g.Emoji {
		g.put(p, "()", games.Prize)
		return
	}
	x, y := g.at(p)
	g.SetWide(x, y, '🐰', games.Prize)
}

func (g ground) snake(b *body, skin string, bodyRole, headRole games.Role) {
	for _, p := range b.cells[1:] {
		g.put(p, skin, bodyRole)
	}
	eyes := [...]string{games.Up: "''", games.Right: " :", games.Down: "..", games.Left: ": "}
	g.put(b.cells[0], eyes[b.heading], headRole)
}

func preview(c games.Canvas) {
	cells := []point{{6, 2}, {5, 2}, {4, 2}, {4, 3}, {4, 4}, {4, 5}, {3, 5}, {2, 5}, {1, 5}, {1, 4}, {1, 3}}
	view{}.Paint(c, &solo{field: field{11, 7}, snake: body{cells: cells, heading: games.Right}, rabbit: point{9, 2}})
}

// miniature packs two of the field's rows into each line.
func miniature(c games.Canvas, state games.State) {
	s := state.(*solo)
	size := games.Size{W: s.w + 2, H: s.h/2 + 2}
	left, top := c.Middle(size)
	c.OutlineAt(left, top, size, games.Muted)
	for _, p := range s.snake.cells {
		block := [...]rune{'▀', '▄'}[p.y%2]
		if slices.Contains(s.snake.cells, point{p.x, p.y ^ 1}) {
			block = '█'
		}
		c.Set(left+1+int(p.x), top+1+int(p.y)/2, block, games.Hue(6))
	}
	c.Set(left+1+int(s.rabbit.x), top+1+int(s.rabbit.y)/2, '●', games.Prize)
}
