package hanoi

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
)

type view struct {
	cursor  int
	touched bool // the cursor shows once it has been used
	holding bool
	from    int   // the peg of the ring in the hand
	stand   stand // as last painted
}

func (v *view) Handle(s games.State, in games.Input) ([]games.Move, error) {
	v.touched = true
	switch in.Kind {
	case games.Digit:
		if in.Digit < 1 || in.Digit > pegs {
			return nil, nil
		}
		v.cursor = in.Digit - 1
	case games.Click:
		if in.X < v.stand.left || in.X >= v.stand.left+pegs*v.stand.pegWidth {
			return nil, nil
		}
		v.cursor = (in.X - v.stand.left) / v.stand.pegWidth
	case games.Arrow:
		if dx, _ := in.Direction.Delta(); dx != 0 {
			v.cursor = (v.cursor + pegs + dx) % pegs
			return nil, nil
		}
		if v.holding == (in.Direction == games.Up) {
			return nil, nil
		}
	case games.Choose:
	}
	return v.liftOrDrop(s.(*towers))
}

func (v *view) liftOrDrop(t *towers) ([]games.Move, error) {
	if !v.holding {
		if t.top(v.cursor) == 0 {
			return nil, errEmpty(v.cursor)
		}
		v.holding, v.from = true, v.cursor
		return nil, nil
	}
	v.holding = false
	if v.cursor == v.from {
		return nil, nil
	}
	return []games.Move{move(v.from, v.cursor)}, nil
}

func (v *view) Paint(c games.Canvas, s games.State) {
	t := s.(*towers)
	v.stand = fit(c.Size, len(t.pegOf))
	v.stand.paint(c)
	for ring := 1; ring <= len(t.pegOf); ring++ {
		v.paintRing(c, t, ring, games.Hue(ring-1), games.Fill(ring-1))
	}
	c.Focus(v.stand.middle(v.cursor), v.stand.floor+1)
	if v.touched {
		c.Set(v.stand.middle(v.cursor), v.stand.floor+2, '▲', games.Accent)
	}
}

func (v *view) paintRing(c games.Canvas, t *towers, ring int, edge, fill games.Role) (x, y int) {
	peg := t.pegOf[ring-1]
	x, y = v.stand.middle(int(peg)), v.stand.level(bytes.Count(t.pegOf[ring:], []byte{peg}))
	if v.holding && ring == t.top(v.from) {
		x, y = v.stand.middle(v.cursor), v.stand.top
	}
	v.stand.paintRing(c, x, y, ring, edge, fill)
	return x, y
}

func (*view) Piece(s games.State, m games.Move) int {
	from, _ := ends(m)
	return s.(*towers).top(from)
}

// Light marks the ring with an arrow as well as colour, for a terminal that has no colour.
func (v *view) Light(c games.Canvas, s games.State, ring int) {
	x, y := v.paintRing(c, s.(*towers), ring, games.Plain, games.Lit)
	c.Set(x-v.stand.ringWidth(ring)/2-1, y+v.stand.thickness/2, '▸', games.Strong)
}

// preview shows a tower of which the smallest rings have been moved.
func preview(c games.Canvas, rings int) {
	pegOf := make([]byte, rings)
	pegOf[0], pegOf[1] = 2, 1
	if rings > 5 {
		pegOf[2], pegOf[3] = 1, 2
	}
	if pegs*(rings+2) > c.W+pegs || rings+3 > c.H {
		paintStack(c, rings)
		return
	}
	new(view).Paint(c, &towers{pegOf: pegOf})
}

func icon(c games.Canvas) {
	c.Text(2, 0, "▄██▄", games.Hue(1))
	c.Text(0, 1, "▄██████▄", games.Hue(3))
}

// paintStack draws a single tower, for a canvas that is too small for three pegs.
func paintStack(c games.Canvas, rings int) {
	s := stand{thickness: 1, growth: 2}
	_, top := c.Middle(games.Size{H: rings})
	for ring := 1; ring <= rings; ring++ {
		s.paintRing(c, c.W/2, top+ring-1, ring, games.Hue(ring-1), games.Fill(ring-1))
	}
}

// cover shows the pegs with rings that are all the same size, so that it gives nothing of the deal away.
func cover(c games.Canvas, rings int) {
	s := fit(c.Size, rings)
	s.paint(c)
	for peg := range pegs {
		for level := range 3 {
			size, role := games.Size{W: (s.pegWidth-2)*2/3 | 1, H: s.thickness}, games.Fill(3*peg+level)
			ring := c.Sub(s.middle(peg)-size.W/2, s.level(level), size)
			for y := range ring.H {
				ring.Repeat(0, y, ring.W, ' ', role)
			}
			ring.Figure("?", role)
		}
	}
}

func miniature(c games.Canvas, s games.State) {
	pegOf := s.(*towers).pegOf
	left, top := c.Middle(games.Size{W: 6 * pegs, H: len(pegOf)})
	var heights [pegs]int
	for i, peg := range slices.Backward(pegOf) {
		heights[peg]++
		c.Text(left+6*int(peg), top+len(pegOf)-heights[peg], fmt.Sprintf("%3d  ", i+1), games.Fill(i))
	}
}
