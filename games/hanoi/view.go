package hanoi

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
)

type view struct {
	cursor   int
	touched  bool // the cursor shows once it has been used
	holding  bool
	from     int // the peg of the ring in the hand
	left     int
	pegWidth int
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
		if in.X < v.left || in.X >= v.left+pegs*v.pegWidth {
			return nil, nil
		}
		v.cursor = (in.X - v.left) / v.pegWidth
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

// ringWidth returns a ring's width in columns when each is growth wider than the last.
func ringWidth(ring, growth int) int { return 3 + (ring-1)*growth }

func (v *view) Paint(c games.Canvas, s games.State) {
	t := s.(*towers)
	rings := len(t.pegOf)
	growth := 4
	for growth > 1 && pegs*(ringWidth(rings, growth)+1) > c.W {
		growth /= 2
	}
	v.pegWidth = max(ringWidth(rings, growth)|1, min(c.W/pegs, ringWidth(rings, growth)+4))
	// Above the rings: the hand and the peg's tip. Below: the floor, numbers and cursor.
	height := rings + 5
	left, top := c.Middle(games.Size{W: pegs * v.pegWidth, H: height})
	v.left = left
	floor := top + rings + 2

	held := 0
	if v.holding {
		held = t.top(v.from)
	}
	c.Repeat(left, floor, pegs*v.pegWidth, '━', games.Wall)
	for peg := range pegs {
		x := left + peg*v.pegWidth + v.pegWidth/2
		for y := top + 1; y < floor; y++ {
			c.Set(x, y, '┃', games.Wall)
		}
		c.Set(x, floor, '┻', games.Wall)
		c.Set(x, floor+1, rune('1'+peg), games.Strong)
		y := floor - 1
		for i, on := range slices.Backward(t.pegOf) {
			if int(on) == peg && i+1 != held {
				paintRing(c, x, y, i+1, growth)
				y--
			}
		}
		if peg == v.cursor && v.touched {
			c.Set(x, floor+2, '▲', games.Accent)
			if held != 0 {
				paintRing(c, x, top, held, growth)
			}
		}
	}
}

// paintRing centres a numbered ring on column x. An even width ends in two
// half cells, which is how ten sizes fit into a third of 40 columns.
func paintRing(c games.Canvas, x, y, ring, growth int) {
	width, hue := ringWidth(ring, growth), ring-1
	reach := (width - 1) / 2
	if c.ASCII {
		c.Repeat(x-reach, y, width, '=', games.Fill(hue))
	} else {
		c.Repeat(x-reach, y, 2*reach+1, ' ', games.Fill(hue))
		if width%2 == 0 {
			c.Set(x-reach-1, y, '▐', games.Hue(hue))
			c.Set(x+reach+1, y, '▌', games.Hue(hue))
		}
	}
	label := strconv.Itoa(ring)
	c.Text(x+1-len(label), y, label, games.Fill(hue))
}

func preview(c games.Canvas) {
	v := view{holding: true, touched: true, from: 2, cursor: 1}
	v.Paint(c, &towers{pegOf: []byte{2, 2, 0, 0}})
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
