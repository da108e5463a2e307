package snake

import (
	"slices"
	"time"

	"github.com/arcade/arcade/games"
)

type view struct {
	spare []games.Move // unused room for the moves that Handle returns, so that it seldom allocates
}

func (v *view) Handle(_ games.State, in games.Input) ([]games.Move, error) {
	if in.Kind != games.Arrow {
		return nil, nil
	}
	if len(v.spare) == 0 {
		v.spare = make([]games.Move, 128)
	}
	turn := v.spare[:1:1]
	turn[0], v.spare = games.Move(in.Direction), v.spare[1:]
	return turn, nil
}

func preview(c games.Canvas) {
	cells := []point{{6, 2}, {5, 2}, {4, 2}, {4, 3}, {4, 4}, {4, 5}, {3, 5}, {2, 5}, {1, 5}, {1, 4}, {2, 4}, {2, 3}, {1, 3}}
	new(view).Paint(c, &solo{field: field{11, 7}, snake: body{cells: cells, heading: games.Right}, rabbit: point{9, 2}})
}

func icon(c games.Canvas) {
	c.Text(1, 0, "█▀▀█", games.Body)
	c.Text(0, 1, "▄█  ▀▀", games.Body)
	c.Set(7, 1, '●', games.Prize)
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

func (v *view) Paint(c games.Canvas, state games.State) {
	v.Animate(c, state, impactFrames*impactFrame)
}

const (
	impactFrames = 3
	impactFrame  = 110 * time.Millisecond
)

func (*view) Animate(c games.Canvas, state games.State, since time.Duration) (lasts time.Duration) {
	s := state.(*solo)
	g := fence(c, s.field, s.snake.cells[0])
	if s.outcome != games.Won {
		g.rabbit(s.rabbit)
	}
	if s.outcome != games.Lost {
		g.snake(&s.snake, ownSkin)
		return 0
	}
	g.trunk(&s.snake, ownSkin)
	g.head(&s.snake, deadSkin)
	frame := int(since / impactFrame)
	if frame >= impactFrames {
		return 0
	}
	g.sparks(s.snake.cells[0], frame+1)
	return impactFrame - since%impactFrame
}
