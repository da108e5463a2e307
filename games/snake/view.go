package snake

import "github.com/arcade/arcade/games"

type view struct{}

func (view) Handle(_ games.State, in games.Input) ([]games.Move, error) {
	if in.Kind != games.Arrow {
		return nil, nil
	}
	return []games.Move{games.Move(in.Direction)}, nil
}

func (view) Paint(c games.Canvas, state games.State) {
	s := state.(*solo)
	g := fence(c, s.field)
	if s.outcome != games.Won {
		g.rabbit(s.rabbit)
	}
	g.snake(&s.snake, "██", games.Body, games.Head)
	if s.outcome == games.Lost {
		g.put(s.snake.cells[0], "xx", games.Selected)
	}
}

// ground is a canvas on which a cell of the field is two columns wide, which
// makes it square. Its corner shows the field's cell origin.
type ground struct {
	games.Canvas
	origin point
}

// fence draws a wall in the middle of the canvas and returns the ground inside.
func fence(c games.Canvas, f field) ground {
	outer := games.Size{W: 2*f.w + 2, H: f.h + 2}
	x, y := c.Middle(outer)
	c.Sub(x, y, outer).Outline(games.Wall)
	return ground{Canvas: c.Sub(x+1, y+1, games.Size{W: 2 * f.w, H: f.h})}
}

func (g ground) at(p point) (x, y int) { return 2 * int(p.x-g.origin.x), int(p.y - g.origin.y) }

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
